include { configuredImage ; option ; quoted } from '../shell'

process RNAFATE_INTRON_SCORE {
    tag "${meta.id}"
    label 'process_low'

    conda "${moduleDir}/environment.yml"
    container "${configuredImage() ?: 'localhost/rnafate:0.1.0'}"

    input:
    tuple val(meta), path(introns, stageAs: 'input?/*'), path(junctions, stageAs: 'junctions?/*'), path(compendia, stageAs: 'compendium?/*')
    tuple path(genome, stageAs: 'genome/*'), path(fai, stageAs: 'genome/*')
    tuple path(reference, stageAs: 'reference/*'), path(repeats, stageAs: 'repeats/*'), path(phylop, stageAs: 'phylop/*'), path(phastcons, stageAs: 'phastcons/*'), path(maxentscan, stageAs: 'maxentscan/*')
    path model, stageAs: 'model/*'
    val model_only

    output:
    tuple val(meta), path("${prefix}.intron_scores.tsv", glob: false), emit: scores, optional: true
    tuple val(meta), path("${prefix}.intron_track.bed", glob: false), emit: track, optional: true
    tuple val(meta), path("${prefix}.accepted_junctions.bed", glob: false), emit: junc_bed, optional: true
    tuple val(meta), path("${prefix}.model", glob: false), emit: model, optional: true
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    results = model_only
        ? ['--model-only', option('--save-model', "${prefix}.model")]
        : [
            option('-o', "${prefix}.intron_scores.tsv"),
            option('--track', "${prefix}.intron_track.bed"),
            option('--junc-bed', "${prefix}.accepted_junctions.bed"),
        ]
    """
    rnafate intron-score \\
        ${quoted(introns)} \\
        ${option('--genome', genome)} \\
        ${option('--compendium', compendia)} \\
        ${option('--junctions', junctions)} \\
        ${option('--annotation', reference)} \\
        ${option('--repeats', repeats)} \\
        ${option('--phylop', phylop)} \\
        ${option('--phastcons', phastcons)} \\
        ${option('--maxentscan', maxentscan)} \\
        ${option('--model', model)} \\
        ${results.join(' ')} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    def endings = model_only ? ['model'] : ['intron_scores.tsv', 'intron_track.bed', 'accepted_junctions.bed']
    """
    touch ${quoted(endings.collect { ending -> "${prefix}.${ending}" })}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
