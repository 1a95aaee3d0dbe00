// What the modules share. An optional input is [] when it is left out.

// process.container, or null. A module's own container directive would otherwise override it.
def configuredImage() {
    return workflow.container instanceof Map ? workflow.container['default'] : workflow.container
}

// The extension of an annotation or of alignments, without that of any compression.
def formatOf(path) {
    return path.name.toLowerCase().find(/(?<=\.)(gtf|gff3?|bed(12)?|bam|sam|cram)(?=(\.(b?gz|bz2|xz|zst))?$)/) ?: 'txt'
}

def listed(value) {
    return value instanceof java.nio.file.Path || value instanceof CharSequence ? [value] : value.collect()
}

// One shell word for each file or text.
def quoted(value) {
    return listed(value).collect { item -> "'" + item.toString().replace("'", "'\\''") + "'" }.join(' ')
}

// The option once for each file, so not at all for none.
def option(name, value) {
    return listed(value).collect { item -> "${name} ${quoted(item)}" }.join(' ')
}
