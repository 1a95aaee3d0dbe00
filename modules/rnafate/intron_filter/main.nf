include { configuredImage ; formatOf ; option ; quoted } from '../shell'

process RNAFATE_INTRON_FILTER {
    tag "${meta.id}"
    label 'process_single'

    conda "${moduleDir}/environment.yml"
    container "${configuredImage() ?: 'localhost/rnafate:0.1.0'}"

    input:
    tuple val(meta), path(annotation, stageAs: 'input/*'), path(scores, stageAs: 'scores/*')
    tuple path(genome, stageAs: 'genome/*'), path(fai, stageAs: 'genome/*')
    val compress

    output:
    tuple val(meta), path("${prefix}.clean.${extension}", glob: false), emit: annotation
    tuple val(meta), path("${prefix}.removed.tsv", glob: false), emit: removed
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    extension = formatOf(annotation) + (compress && formatOf(annotation) ==~ /gtf|gff3?|bed(12)?/ ? '.gz' : '')
    """
    rnafate intron-filter \\
        ${quoted(annotation)} \\
        ${option('--scores', scores)} \\
        ${option('--genome', genome)} \\
        -o ${quoted("${prefix}.clean.${extension}")} \\
        --removed ${quoted("${prefix}.removed.tsv")} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    extension = formatOf(annotation) + (compress && formatOf(annotation) ==~ /gtf|gff3?|bed(12)?/ ? '.gz' : '')
    """
    touch ${quoted("${prefix}.clean.${extension}")}
    touch ${quoted("${prefix}.removed.tsv")}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
