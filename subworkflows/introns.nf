// Which introns are real: train or adapt one model for all samples, then score, correct and filter each.

include { RNAFATE_INTRON_CORRECT } from '../modules/rnafate/intron_correct/main'
include { RNAFATE_INTRON_EXTRACT } from '../modules/rnafate/intron_extract/main'
include { RNAFATE_INTRON_FILTER } from '../modules/rnafate/intron_filter/main'
include { RNAFATE_INTRON_SCORE ; RNAFATE_INTRON_SCORE as RNAFATE_INTRON_ADAPT } from '../modules/rnafate/intron_score/main'
include { RNAFATE_INTRON_SIMULATE } from '../modules/rnafate/intron_simulate/main'
include { RNAFATE_INTRON_TRAIN } from '../modules/rnafate/intron_train/main'

workflow INTRONS {
    take:
    samples // [meta, annotation or BAM, junctions]
    genome  // value: [fasta, fai]
    given   // the checked parameters

    main:
    evidence = [given.reference, given.repeats, given.phylop, given.phastcons, given.maxentscan]
    compendia = [compendia: given.compendium.size()]
    shared = [id: 'introns', folder: 'models']

    RNAFATE_INTRON_SIMULATE(given.train_introns ? channel.of([shared, given.reference]) : channel.empty(), genome)
    RNAFATE_INTRON_TRAIN(
        RNAFATE_INTRON_SIMULATE.out.bed.map { meta, bed -> [meta + compendia, given.reference, bed, given.compendium + given.junctions] },
        genome,
        evidence,
    )
    RNAFATE_INTRON_EXTRACT(samples.map { meta, source, _junctions -> [meta, source] }, genome)

    // Ten samples hold more introns than adapting uses.
    RNAFATE_INTRON_ADAPT(
        RNAFATE_INTRON_EXTRACT.out.bed
            .map { _meta, bed -> bed }
            .toSortedList { one, other -> one.name <=> other.name }
            .filter { beds -> beds && !given.train_introns && !given.intron_model }
            .map { beds -> [shared + [model_only: true], beds.take(10), []] },
        genome,
        [given.reference, [], [], [], []],
        [],
    )
    model = given.intron_model ?: RNAFATE_INTRON_TRAIN.out.model.mix(RNAFATE_INTRON_ADAPT.out.model).map { _meta, path -> path }.first()

    // A sample's introns are judged together, so they are not split.
    RNAFATE_INTRON_SCORE(
        RNAFATE_INTRON_EXTRACT.out.bed
            .join(samples)
            .map { meta, bed, _source, junctions -> [meta + compendia, bed, given.compendium + junctions] },
        genome,
        evidence,
        model,
    )
    scores = RNAFATE_INTRON_SCORE.out.scores.map { meta, table -> [meta.findAll { key, _value -> key != 'compendia' }, table] }

    annotations = samples
        .filter { meta, _source, _junctions -> meta.kind == 'annotation' && !given.skip_filter }
        .map { meta, source, _junctions -> [meta, source] }
    RNAFATE_INTRON_CORRECT(annotations.filter { _sample -> !given.skip_correct }.join(scores), genome)
    RNAFATE_INTRON_FILTER((given.skip_correct ? annotations : RNAFATE_INTRON_CORRECT.out.annotation).join(scores))

    emit:
    cleaned = RNAFATE_INTRON_FILTER.out.annotation
    results = scores.mix(RNAFATE_INTRON_CORRECT.out.changes, RNAFATE_INTRON_FILTER.out.removed)
    versions = RNAFATE_INTRON_SIMULATE.out.versions.mix(
        RNAFATE_INTRON_TRAIN.out.versions,
        RNAFATE_INTRON_EXTRACT.out.versions,
        RNAFATE_INTRON_ADAPT.out.versions,
        RNAFATE_INTRON_SCORE.out.versions,
        RNAFATE_INTRON_CORRECT.out.versions,
        RNAFATE_INTRON_FILTER.out.versions,
    )
}
