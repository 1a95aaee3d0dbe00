include { configuredImage ; option ; quoted } from '../shell'

process RNAFATE_ABLATE {
    tag "${meta.id}"
    label 'process_low'

    conda "${moduleDir}/environment.yml"
    container "${configuredImage() ?: 'localhost/rnafate:0.1.0'}"

    input:
    tuple val(meta), path(transcripts, stageAs: 'input/*'), path(annotation, stageAs: 'annotation/*'), path(genome, stageAs: 'genome/*'), path(fai, stageAs: 'genome/*'), path(labels, stageAs: 'labels/*'), path(changes, stageAs: 'changes/*')
    path model, stageAs: 'model/*'
    val change

    output:
    tuple val(meta), path("${prefix}.ablate", glob: false), emit: folder
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    rnafate ablate \\
        ${quoted(transcripts)} \\
        ${option('--annotation', annotation)} \\
        ${option('--genome', genome)} \\
        ${option('--labels', labels)} \\
        ${option('--model', model)} \\
        ${quoted("--${change}")} ${quoted(changes)} \\
        -o ${quoted("${prefix}.ablate")} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    mkdir ${quoted("${prefix}.ablate")}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
