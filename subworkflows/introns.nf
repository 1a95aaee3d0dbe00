// Which introns are real: train a model if asked to, then extract, score and filter.

include { RNAFATE_INTRON_EXTRACT } from '../modules/rnafate/intron_extract/main'
include { RNAFATE_INTRON_FILTER } from '../modules/rnafate/intron_filter/main'
include { RNAFATE_INTRON_SCORE } from '../modules/rnafate/intron_score/main'
include { RNAFATE_INTRON_SIMULATE } from '../modules/rnafate/intron_simulate/main'
include { RNAFATE_INTRON_TRAIN } from '../modules/rnafate/intron_train/main'
include { RNAFATE_MERGE } from '../modules/rnafate/merge/main'
include { RNAFATE_SPLIT } from '../modules/rnafate/split/main'
include { gathered ; merged ; scattered } from './parts'

workflow INTRONS {
    take:
    samples // [meta, annotation or BAM, junctions]
    genome  // value: [fasta, fai]
    given   // the checked parameters

    main:
    evidence = [given.reference, given.repeats, given.phylop, given.phastcons, given.maxentscan]

    RNAFATE_INTRON_SIMULATE(
        given.train_introns ? channel.of([[id: 'introns', folder: 'models'], given.reference]) : channel.empty(),
        genome,
    )
    RNAFATE_INTRON_TRAIN(
        RNAFATE_INTRON_SIMULATE.out.bed.map { meta, bed -> [meta, given.reference, bed, given.junctions] },
        genome,
        evidence,
    )
    model = given.train_introns ? RNAFATE_INTRON_TRAIN.out.model.map { _meta, path -> path }.first() : given.intron_model

    RNAFATE_INTRON_EXTRACT(samples.map { meta, source, _junctions -> [meta, source] }, genome)
    RNAFATE_SPLIT(RNAFATE_INTRON_EXTRACT.out.bed, given.introns_per_task)
    RNAFATE_INTRON_SCORE(
        scattered(RNAFATE_SPLIT.out.parts)
            .map { meta, part -> [meta.id, meta, part] }
            .combine(samples.map { meta, _source, junctions -> [meta.id, junctions] }, by: 0)
            .map { _id, meta, part, junctions -> [meta, part, junctions] },
        genome,
        evidence,
        model,
    )
    RNAFATE_MERGE(gathered(RNAFATE_INTRON_SCORE.out.scores, 'intron_scores'))
    scores = merged(RNAFATE_MERGE.out.table)

    RNAFATE_INTRON_FILTER(
        samples
            .filter { meta, _source, _junctions -> meta.kind == 'annotation' && !given.skip_filter }
            .map { meta, source, _junctions -> [meta, source] }
            .join(scores)
    )

    emit:
    cleaned = RNAFATE_INTRON_FILTER.out.annotation
    results = scores.mix(RNAFATE_INTRON_FILTER.out.removed)
    versions = RNAFATE_INTRON_SIMULATE.out.versions.mix(
        RNAFATE_INTRON_TRAIN.out.versions,
        RNAFATE_INTRON_EXTRACT.out.versions,
        RNAFATE_SPLIT.out.versions,
        RNAFATE_INTRON_SCORE.out.versions,
        RNAFATE_MERGE.out.versions,
        RNAFATE_INTRON_FILTER.out.versions,
    )
}
