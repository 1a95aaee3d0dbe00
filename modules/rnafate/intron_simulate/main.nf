include { configuredImage ; option ; quoted } from '../shell'

process RNAFATE_INTRON_SIMULATE {
    tag "${meta.id}"
    label 'process_medium'

    conda "${moduleDir}/environment.yml"
    container "${configuredImage() ?: 'localhost/rnafate:0.1.0'}"

    input:
    tuple val(meta), path(annotation, stageAs: 'input/*')
    tuple path(genome, stageAs: 'genome/*'), path(fai, stageAs: 'genome/*')

    output:
    tuple val(meta), path("${prefix}.false_introns.bed", glob: false), emit: bed
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    rnafate intron-simulate \\
        ${quoted(annotation)} \\
        ${option('--genome', genome)} \\
        -o ${quoted("${prefix}.false_introns.bed")} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    touch ${quoted("${prefix}.false_introns.bed")}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
