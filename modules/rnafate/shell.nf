// Quoting for the modules' scripts. An optional input is [] when it is left out.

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
