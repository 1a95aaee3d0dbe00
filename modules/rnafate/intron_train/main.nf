include { configuredImage ; option ; quoted } from '../shell'

process RNAFATE_INTRON_TRAIN {
    tag "${meta.id}"
    label 'process_medium'

    conda "${moduleDir}/environment.yml"
    container "${configuredImage() ?: 'localhost/rnafate:0.1.0'}"

    input:
    tuple val(meta), path(real, stageAs: 'input/*'), path(artifacts, stageAs: 'false?/*'), path(junctions, stageAs: 'junctions?/*'), path(compendia, stageAs: 'compendium?/*')
    tuple path(genome, stageAs: 'genome/*'), path(fai, stageAs: 'genome/*')
    tuple path(reference, stageAs: 'reference/*'), path(repeats, stageAs: 'repeats/*'), path(phylop, stageAs: 'phylop/*'), path(phastcons, stageAs: 'phastcons/*'), path(maxentscan, stageAs: 'maxentscan/*')

    output:
    tuple val(meta), path("${prefix}.model", glob: false), emit: model
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    rnafate intron-train \\
        ${quoted(real)} \\
        ${option('--false', artifacts)} \\
        ${option('--genome', genome)} \\
        ${option('--compendium', compendia)} \\
        ${option('--junctions', junctions)} \\
        ${option('--annotation', reference)} \\
        ${option('--repeats', repeats)} \\
        ${option('--phylop', phylop)} \\
        ${option('--phastcons', phastcons)} \\
        ${option('--maxentscan', maxentscan)} \\
        -o ${quoted("${prefix}.model")} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    touch ${quoted("${prefix}.model")}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
