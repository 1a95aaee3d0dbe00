include { listed ; option ; quoted } from '../shell'

process RNAFATE_INTRON_SCORE {
    tag "${meta.id}"
    label 'process_low'

    input:
    tuple val(meta), path(introns, stageAs: 'input?/*'), path(junctions, stageAs: 'junctions?/*')
    tuple path(genome, stageAs: 'genome/*'), path(fai, stageAs: 'genome/*')
    tuple path(reference, stageAs: 'reference/*'),
        path(repeats, stageAs: 'repeats/*'),
        path(phylop, stageAs: 'phylop/*'),
        path(phastcons, stageAs: 'phastcons/*'),
        path(maxentscan, stageAs: 'maxentscan/*')
    path model, stageAs: 'model/*'

    output:
    tuple val(meta), path("${prefix}.intron_scores.tsv", glob: false), emit: scores, optional: true
    tuple val(meta), path("${prefix}.model", glob: false), emit: model, optional: true
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    def compendia = meta.compendia ?: 0
    prefix = task.ext.prefix ?: "${meta.id}"
    result = meta.model_only ? "--model-only --save-model ${quoted(prefix + '.model')}" : "-o ${quoted(prefix + '.intron_scores.tsv')}"
    """
    rnafate intron-score \\
        ${quoted(introns)} \\
        ${option('--genome', genome)} \\
        ${option('--compendium', listed(junctions).take(compendia))} \\
        ${option('--junctions', listed(junctions).drop(compendia))} \\
        ${option('--annotation', reference)} \\
        ${option('--repeats', repeats)} \\
        ${option('--phylop', phylop)} \\
        ${option('--phastcons', phastcons)} \\
        ${option('--maxentscan', maxentscan)} \\
        ${option('--model', model)} \\
        ${result} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    touch ${quoted(prefix + (meta.model_only ? '.model' : '.intron_scores.tsv'))}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
