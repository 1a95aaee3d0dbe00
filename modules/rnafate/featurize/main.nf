include { configuredImage ; option ; quoted } from '../shell'

process RNAFATE_FEATURIZE {
    tag "${meta.id}"
    label 'process_low'

    conda "${moduleDir}/environment.yml"
    container "${configuredImage() ?: 'localhost/rnafate:0.1.0'}"

    input:
    tuple val(meta), path(transcripts, stageAs: 'input/*'), path(annotation, stageAs: 'annotation/*'), path(genome, stageAs: 'genome/*'), path(fai, stageAs: 'genome/*')

    output:
    tuple val(meta), path("${prefix}.features.${extension}", glob: false), emit: features
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    extension = task.ext.suffix ?: 'parquet'
    """
    rnafate featurize \\
        ${quoted(transcripts)} \\
        ${option('--annotation', annotation)} \\
        ${option('--genome', genome)} \\
        -o ${quoted("${prefix}.features.${extension}")} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    extension = task.ext.suffix ?: 'parquet'
    """
    touch ${quoted("${prefix}.features.${extension}")}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
