include { configuredImage ; option ; quoted } from '../shell'

process RNAFATE_TRAIN {
    tag "${meta.id}"
    label 'process_medium'

    conda "${moduleDir}/environment.yml"
    container "${configuredImage() ?: 'localhost/rnafate:0.1.0'}"

    input:
    tuple val(meta), path(transcripts, stageAs: 'input/*'), path(annotation, stageAs: 'annotation/*'), path(genome, stageAs: 'genome/*'), path(fai, stageAs: 'genome/*'), path(labels, stageAs: 'labels/*')

    output:
    tuple val(meta), path("${prefix}.model", glob: false), emit: model
    tuple val(meta), path("${prefix}.cross_validation.tsv", glob: false), emit: metrics
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    rnafate train \\
        ${quoted(transcripts)} \\
        ${option('--annotation', annotation)} \\
        ${option('--genome', genome)} \\
        ${option('--labels', labels)} \\
        -o ${quoted("${prefix}.model")} \\
        --metrics ${quoted("${prefix}.cross_validation.tsv")} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    touch ${quoted("${prefix}.model")}
    touch ${quoted("${prefix}.cross_validation.tsv")}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
