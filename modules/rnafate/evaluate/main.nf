include { configuredImage ; option ; quoted } from '../shell'

process RNAFATE_EVALUATE {
    tag "${meta.id}"
    label 'process_single'

    conda "${moduleDir}/environment.yml"
    container "${configuredImage() ?: 'localhost/rnafate:0.1.0'}"

    input:
    tuple val(meta), path(predictions, stageAs: 'input/*'), path(labels, stageAs: 'labels/*'), path(against, stageAs: 'against/*'), path(annotation, stageAs: 'annotation/*')

    output:
    tuple val(meta), path("${prefix}.metrics.tsv", glob: false), emit: metrics
    tuple val(meta), path("${prefix}.clustering.tsv", glob: false), emit: clustering, optional: true
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    rnafate evaluate \\
        ${quoted(predictions)} \\
        ${option('--labels', labels)} \\
        ${option('--against', against)} \\
        ${option('--annotation', annotation)} \\
        -o ${quoted("${prefix}.metrics.tsv")} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    touch ${quoted("${prefix}.metrics.tsv")}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
