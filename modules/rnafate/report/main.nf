include { configuredImage ; quoted } from '../shell'

process RNAFATE_REPORT {
    tag "${meta.id}"
    label 'process_single'

    conda "${moduleDir}/environment.yml"
    container "${configuredImage() ?: 'localhost/rnafate:0.1.0'}"

    input:
    tuple val(meta), path(results, stageAs: 'result?/*')

    output:
    tuple val(meta), path("${prefix}.report.html", glob: false), emit: html
    tuple val(meta), path("${prefix}.plots", glob: false), emit: plots
    tuple val(meta), path("${prefix}.rnafate_mqc.tsv", glob: false), emit: summary
    tuple val(meta), path("${prefix}.findings.txt", glob: false), emit: findings
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    rnafate report \\
        ${quoted(results)} \\
        --title ${quoted(meta.id.toString())} \\
        -o ${quoted("${prefix}.report.html")} \\
        --plots ${quoted("${prefix}.plots")} \\
        --summary ${quoted("${prefix}.rnafate_mqc.tsv")} \\
        --findings ${quoted("${prefix}.findings.txt")} \\
        --threads ${task.cpus} \\
        ${args}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """

    stub:
    prefix = task.ext.prefix ?: "${meta.id}"
    """
    touch ${quoted("${prefix}.report.html")} ${quoted("${prefix}.rnafate_mqc.tsv")} ${quoted("${prefix}.findings.txt")}
    mkdir ${quoted("${prefix}.plots")}

    printf '"%s":\\n    rnafate: %s\\n' '${task.process}' "\$(rnafate --version | cut -d' ' -f2)" > versions.yml
    """
}
