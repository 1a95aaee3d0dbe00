include { configuredImage ; option ; quoted } from '../shell'

process RNAFATE_MOTIFS {
    tag "${meta.id}"
    label 'process_low'

    conda "${moduleDir}/environment.yml"
    container "${configuredImage() ?: 'localhost/rnafate:0.1.0'}"

    input:
    tuple val(meta), path(transcripts, stageAs: 'input/*'), path(annotation, stageAs: 'annotation/*'), path(genome, stageAs: 'genome/*'), path(fai, stageAs: 'genome/*'), path(features, stageAs: 'features/*'), path(labels, stageAs: 'labels/*')
    tuple path(database, stageAs: 'database/*'), path(gene_sets, stageAs: 'gene_sets/*')

    output:
    tuple val(meta), path("${prefix}.motifs", glob: false), emit: folder
    tuple val(meta), path("${prefix}.motifs/motifs.tsv", glob: false), emit: motifs
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    rnafate motifs \\
        ${quoted(transcripts)} \\
        ${option('--annotation', annotation)} \\
        ${option('--genome', genome)} \\
        ${option('--features', features)} \\
        ${option('--labels', labels)} \\
        ${option('--database', database)} \\
        ${option('--gene-sets', gene_sets)} \\
        -o ${quoted("${prefix}.motifs")} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    mkdir ${quoted("${prefix}.motifs")}
    touch ${quoted("${prefix}.motifs/motifs.tsv")}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
