#!/usr/bin/env nextflow
// nextflow run . --input samples.csv --genome genome.fa; see --help and docs/pipeline.md.

include { RNAFATE_INDEX } from './modules/rnafate/index/main'
include { RNAFATE_REPORT ; RNAFATE_REPORT as RNAFATE_OVERVIEW } from './modules/rnafate/report/main'
include { INTRONS } from './subworkflows/introns'
include { LOCALIZATION } from './subworkflows/localization'
include { checkedParameters ; helpText ; parametersAsJson } from './subworkflows/parameters'
include { readSamples } from './subworkflows/samples'
include { TRAINING } from './subworkflows/training'

workflow {
    if (params.help.toString().toBoolean()) {
        log.info(helpText())
    }
    else {
        RNAFATE(checkedParameters(params))
    }
}

workflow RNAFATE {
    take:
    given

    main:
    def samples = channel.fromList(readSamples(given))

    RNAFATE_INDEX(given.genome ? channel.of([[id: 'genome'], given.genome]) : channel.empty())
    def indexed = RNAFATE_INDEX.out.fasta.join(RNAFATE_INDEX.out.fai).map { _meta, fasta, fai -> [fasta, fai] }
    def genome = given.genome ? indexed.first() : channel.value([[], []])

    def model = given.model
    def metrics = channel.empty()
    def versions = RNAFATE_INDEX.out.versions
    if (given.labels || given.experiments) {
        TRAINING(genome, given)
        model = TRAINING.out.model
        metrics = TRAINING.out.metrics
        versions = versions.mix(TRAINING.out.versions)
    }

    INTRONS(samples.filter { meta, _source, _junctions -> meta.kind != 'fasta' && !given.skip_introns }, genome, given)

    def unfiltered = given.skip_introns || given.skip_filter ? ['fasta', 'annotation'] : ['fasta']
    def transcripts = samples
        .filter { meta, _source, _junctions -> meta.kind in unfiltered }
        .map { meta, source, _junctions -> [meta, source] }
        .mix(INTRONS.out.cleaned)
    LOCALIZATION(transcripts, genome, model, given)

    // publishDir takes a folder whole or not at all, so the motifs' tables are copied here when their logos are not wanted.
    LOCALIZATION.out.motifs
        .filter { _motifs -> !(given.save_details || given.skip_report || given.plot_format != 'png') }
        .subscribe { meta, folder ->
            def target = file("${given.outdir}/${meta.folder}/${folder.name}", glob: false)
            target.deleteDir()
            target.mkdirs()
            folder.listFiles().findAll { path -> path.isFile() }.each { table -> table.copyTo(target.resolve(table.name)) }
        }

    // Sorted, since -resume would take another order for another task.
    RNAFATE_REPORT(
        INTRONS.out.results
            .mix(LOCALIZATION.out.results, transcripts.map { meta, _source -> [meta] }.combine(metrics))
            .mix(transcripts.filter { meta, _source -> meta.kind == 'annotation' })
            .filter { _result -> !given.skip_report }
            .groupTuple()
            .map { meta, results -> [meta, results.toSorted { path -> path.name }] }
    )

    RNAFATE_OVERVIEW(
        RNAFATE_REPORT.out.summary
            .map { _meta, summary -> summary }
            .toSortedList { one, other -> one.name <=> other.name }
            .filter { summaries -> summaries.size() > 1 }
            .map { summaries -> [[id: 'all_samples', folder: '.'], summaries] }
    )

    def info = "${given.outdir}/pipeline_info"
    versions
        .mix(INTRONS.out.versions, LOCALIZATION.out.versions, RNAFATE_REPORT.out.versions)
        .map { path -> path.text }
        .unique()
        .mix(channel.of("Workflow:\n    rnafate: ${workflow.manifest.version}\n    Nextflow: ${nextflow.version}\n".toString()))
        .collectFile(name: 'versions.yml', storeDir: info, sort: true, cache: false)
    channel.of(parametersAsJson(given)).collectFile(name: 'params.json', storeDir: info, newLine: true, cache: false)
}
