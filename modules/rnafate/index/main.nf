include { configuredImage ; quoted } from '../shell'

process RNAFATE_INDEX {
    tag "${meta.id}"
    label 'process_single'

    conda "${moduleDir}/environment.yml"
    container "${configuredImage() ?: 'localhost/rnafate:0.1.0'}"

    input:
    tuple val(meta), path(genome, stageAs: 'input/*')

    output:
    tuple val(meta), path("${prefix}.fa", glob: false), emit: fasta
    tuple val(meta), path("${prefix}.fa.fai", glob: false), emit: fai
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    rnafate index \\
        ${quoted(genome)} \\
        -o ${quoted("${prefix}.fa")} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    touch ${quoted("${prefix}.fa")}
    touch ${quoted("${prefix}.fa.fai")}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
