include { configuredImage ; option ; quoted } from '../shell'

process RNAFATE_EXPLAIN {
    tag "${meta.id}"
    label 'process_low'

    conda "${moduleDir}/environment.yml"
    container "${configuredImage() ?: 'localhost/rnafate:0.1.0'}"

    input:
    tuple val(meta), path(transcripts, stageAs: 'input/*'), path(annotation, stageAs: 'annotation/*'), path(genome, stageAs: 'genome/*'), path(fai, stageAs: 'genome/*'), path(labels, stageAs: 'labels/*')
    path model, stageAs: 'model/*'
    tuple path(junctions, stageAs: 'junctions?/*'), path(compendia, stageAs: 'compendium?/*'), path(repeats, stageAs: 'repeats/*'), path(phylop, stageAs: 'phylop/*'), path(phastcons, stageAs: 'phastcons/*'), path(maxentscan, stageAs: 'maxentscan/*')

    output:
    tuple val(meta), path("${prefix}.explain", glob: false), emit: folder
    tuple val(meta), path("${prefix}.explain/features.tsv", glob: false), emit: features
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    rnafate explain \\
        ${quoted(transcripts)} \\
        ${option('--annotation', annotation)} \\
        ${option('--genome', genome)} \\
        ${option('--labels', labels)} \\
        ${option('--model', model)} \\
        ${option('--junctions', junctions)} \\
        ${option('--compendium', compendia)} \\
        ${option('--repeats', repeats)} \\
        ${option('--phylop', phylop)} \\
        ${option('--phastcons', phastcons)} \\
        ${option('--maxentscan', maxentscan)} \\
        -o ${quoted("${prefix}.explain")} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    mkdir ${quoted("${prefix}.explain")}
    touch ${quoted("${prefix}.explain/features.tsv")}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
