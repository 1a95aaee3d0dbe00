include { configuredImage ; formatOf ; option ; quoted } from '../shell'

process RNAFATE_INTRON_CORRECT {
    tag "${meta.id}"
    label 'process_single'

    conda "${moduleDir}/environment.yml"
    container "${configuredImage() ?: 'localhost/rnafate:0.1.0'}"

    input:
    tuple val(meta), path(annotation, stageAs: 'input/*'), path(scores, stageAs: 'scores/*')
    tuple path(genome, stageAs: 'genome/*'), path(fai, stageAs: 'genome/*')

    output:
    tuple val(meta), path("${prefix}.corrected.${extension}", glob: false), emit: annotation
    tuple val(meta), path("${prefix}.changes.tsv", glob: false), emit: changes
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    extension = formatOf(annotation)
    """
    rnafate intron-correct \\
        ${quoted(annotation)} \\
        ${option('--scores', scores)} \\
        ${option('--genome', genome)} \\
        -o ${quoted("${prefix}.corrected.${extension}")} \\
        --changes ${quoted("${prefix}.changes.tsv")} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    extension = formatOf(annotation)
    """
    touch ${quoted("${prefix}.corrected.${extension}")}
    touch ${quoted("${prefix}.changes.tsv")}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
