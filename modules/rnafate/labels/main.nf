include { configuredImage ; option ; quoted } from '../shell'

process RNAFATE_LABELS {
    tag "${meta.id}"
    label 'process_single'

    conda "${moduleDir}/environment.yml"
    container "${configuredImage() ?: 'localhost/rnafate:0.1.0'}"

    input:
    tuple val(meta), path(tables, stageAs: 'table?/*'), path(fractions, stageAs: 'fractions/*')
    tuple path(annotation, stageAs: 'annotation/*'), path(abundances, stageAs: 'abundances?/*')

    output:
    tuple val(meta), path("${prefix}.labels.tsv", glob: false), emit: labels
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    rnafate labels \\
        ${quoted(tables)} \\
        ${option('--samples', fractions)} \\
        ${option('--annotation', annotation)} \\
        ${option('--abundances', abundances)} \\
        -o ${quoted("${prefix}.labels.tsv")} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    touch ${quoted("${prefix}.labels.tsv")}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
