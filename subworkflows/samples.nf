// Read --input into one [meta, file, junctions] for each sample. meta.kind is annotation, bam or fasta.

include { checkedPath ; checkedPaths ; needsAnnotation } from './parameters'

def extensions() {
    return [annotation: /gtf|gff3?|bed(12)?/, bam: /bam|sam|cram/, fasta: /fa|fasta|fna|fas/, samplesheet: /csv|tsv|txt/]
}

def kindByName(path, place) {
    def kind = extensions().find { _kind, form -> path.name ==~ '(?i).*[.](' + form + ')([.](b?gz|bz2|xz|zst))?' }?.key
    return kind ?: error("${place}: the name ${path.name} does not say what kind of file this is. Rename it to end in .csv, .gtf, .gff3, .bed, .bam, .cram or .fa.")
}

def sampleMeta(id, kind) {
    return [id: id, kind: kind, folder: "samples/${id}".toString()]
}

// splitCsv would lose the line numbers.
def cellsOf(line, separator) {
    return line.split(separator + '(?=(?:[^"]*"[^"]*")*[^"]*$)', -1).collect { cell ->
        cell.trim().replaceAll(/^"(.*)"$/, '$1').replace('""', '"').trim()
    }
}

def sampleOfRow(row, folder, place) {
    if (!(row['sample'] ==~ /[A-Za-z0-9][A-Za-z0-9._+-]{0,99}/)) {
        error("${place}: the sample name '${row['sample'] ?: ''}' must begin with a letter or digit, and may hold up to 100 letters, digits and the signs ._+- in all.")
    }
    def filled = row.findAll { _column, cell -> cell && cell != 'NA' }
    def kinds = ['annotation', 'bam', 'fasta'].findAll { column -> filled[column] }
    if (kinds.size() != 1) {
        error("${place}: sample ${row['sample']} must fill just one of the columns annotation, bam and fasta. A BAM file that supports an annotation goes under junctions.")
    }
    if (kinds[0] == 'fasta' && filled.junctions) {
        error("${place}: sample ${row['sample']} is FASTA, which has no introns for junctions to support. Leave its junctions cell empty.")
    }
    def source = checkedPath(row[kinds[0]], folder, place, false)
    return [sampleMeta(row['sample'], kinds[0]), source, checkedPaths(filled.junctions ?: '', folder, place)]
}

def readSamplesheet(sheet) {
    def lines = sheet.getText('UTF-8').replaceFirst('^\\uFEFF', '').readLines().withIndex().findAll { pair ->
        pair[0] =~ /[^\s,;"]/ && !pair[0].startsWith('#')
    }
    if (lines.size() < 2) {
        error("${sheet}: there is no sample under the header. Add one row for each sample.")
    }
    def separator = lines[0][0].find(/[\t,;]/) ?: ','
    def header = cellsOf(lines[0][0], separator).collect { name -> name.toLowerCase() }
    def columns = ['sample', 'annotation', 'bam', 'fasta', 'junctions']
    def odd = header.find { name -> name && (!columns.contains(name) || header.count(name) > 1) }
    if (odd || !header.contains('sample')) {
        error("${sheet}: the column '${odd ?: 'sample'}' is ${odd ? 'unknown or repeated' : 'missing'}. A samplesheet may have the columns ${columns.join(', ')}.")
    }
    def seen = [] as Set
    return lines.tail().collect { pair ->
        def place = "${sheet}, line ${pair[1] + 1}"
        def cells = cellsOf(pair[0], separator)
        if (cells.withIndex().any { cell -> cell[0] && !header[cell[1]] }) {
            error("${place}: there are more cells than named columns. If a sample has several junction files, separate them with semicolons.")
        }
        def entry = sampleOfRow([header, cells].transpose().collectEntries(), sheet.parent, place)
        // Some file systems would give both names one folder.
        seen.add(entry[0].id.toLowerCase()) ? entry : error("${place}: the sample name ${entry[0].id} is taken by an earlier row. Give each sample its own name.")
    }
}

def readSamples(given) {
    def kind = kindByName(given.input, '--input')
    def stem = given.input.name.replaceFirst(/(?i)\.[^.]+(\.(b?gz|bz2|xz|zst))?$/, '')
    def id = stem.replaceAll(/[^A-Za-z0-9._+-]+/, '_').replaceFirst(/^[._+-]+/, '') ?: 'sample'
    def samples = kind == 'samplesheet' ? readSamplesheet(given.input) : [[sampleMeta(id, kind), given.input, []]]
    def placed = samples.find { entry -> entry[0].kind != 'fasta' }
    if (placed && !given.genome) {
        error("--genome is missing, and sample ${placed[0].id} needs it. Give the FASTA file of the genome that its reads were aligned to.")
    }
    def unused = samples.find { entry -> entry[0].kind == 'bam' && given.skip_introns }
    if (unused) {
        log.warn("--skip_introns leaves nothing to do for alignments, such as those of sample ${unused[0].id}.")
    }
    def unplaced = samples.find { entry -> entry[0].kind == 'fasta' && needsAnnotation(given.ablate) }
    if (unplaced) {
        log.warn("--ablate ${given.ablate} needs an annotation, so it passes over FASTA samples such as ${unplaced[0].id}.")
    }
    return samples.collect { entry -> [entry[0], entry[1], (entry[2] + given.junctions).unique { path -> path.toRealPath() }] }
}
