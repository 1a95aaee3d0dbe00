include { configuredImage ; option ; quoted } from '../shell'

process RNAFATE_PREDICT {
    tag "${meta.id}"
    label 'process_low'

    conda "${moduleDir}/environment.yml"
    container "${configuredImage() ?: 'localhost/rnafate:0.1.0'}"

    input:
    tuple val(meta), path(transcripts, stageAs: 'input/*'), path(annotation, stageAs: 'annotation/*'), path(genome, stageAs: 'genome/*'), path(fai, stageAs: 'genome/*')
    path model, stageAs: 'model/*'

    output:
    tuple val(meta), path("${prefix}.predictions.tsv", glob: false), emit: predictions
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    rnafate predict \\
        ${quoted(transcripts)} \\
        ${option('--annotation', annotation)} \\
        ${option('--genome', genome)} \\
        ${option('--model', model)} \\
        -o ${quoted("${prefix}.predictions.tsv")} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    touch ${quoted("${prefix}.predictions.tsv")}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
