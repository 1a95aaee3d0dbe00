include { configuredImage ; quoted } from '../shell'

process RNAFATE_SPLIT {
    tag "${meta.id}"
    label 'process_single'

    conda "${moduleDir}/environment.yml"
    container "${configuredImage() ?: 'localhost/rnafate:0.1.0'}"

    input:
    tuple val(meta), path(records, stageAs: 'input/*')
    val size

    output:
    tuple val(meta), path("${prefix}.parts/part-*"), emit: parts
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    rnafate split \\
        ${quoted(records)} \\
        --size ${size as Integer} \\
        -o ${quoted("${prefix}.parts")} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    mkdir ${quoted("${prefix}.parts")}
    touch ${quoted("${prefix}.parts/part-001.txt")}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
