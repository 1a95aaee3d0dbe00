include { configuredImage ; quoted } from '../shell'

process RNAFATE_MERGE {
    tag "${meta.id}"
    label 'process_single'

    conda "${moduleDir}/environment.yml"
    container "${configuredImage() ?: 'localhost/rnafate:0.1.0'}"

    input:
    tuple val(meta), path(tables, stageAs: 'part?/*')

    output:
    tuple val(meta), path("${prefix}.tsv", glob: false), emit: table
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    rnafate merge \\
        ${quoted(tables)} \\
        -o ${quoted("${prefix}.tsv")} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    touch ${quoted("${prefix}.tsv")}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
