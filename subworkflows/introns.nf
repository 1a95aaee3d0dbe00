// Which introns are real: train or adapt one model for all samples, then score, correct and filter each.

include { RNAFATE_INTRON_CORRECT } from '../modules/rnafate/intron_correct/main'
include { RNAFATE_INTRON_EXTRACT } from '../modules/rnafate/intron_extract/main'
include { RNAFATE_INTRON_FILTER } from '../modules/rnafate/intron_filter/main'
include { RNAFATE_INTRON_SCORE ; RNAFATE_INTRON_SCORE as RNAFATE_INTRON_ADAPT } from '../modules/rnafate/intron_score/main'
include { RNAFATE_INTRON_SIMULATE } from '../modules/rnafate/intron_simulate/main'
include { RNAFATE_INTRON_TRAIN } from '../modules/rnafate/intron_train/main'

workflow INTRONS {
    take:
    samples // [meta, annotation or alignments, junctions]
    genome  // value: [fasta, fai]
    given   // the checked parameters

    main:
    evidence = [given.reference, given.repeats, given.phylop, given.phastcons, given.maxentscan]
    shared = [id: 'introns', folder: 'models']

    RNAFATE_INTRON_SIMULATE(given.train_introns ? channel.of([shared, given.reference]) : channel.empty(), genome)
    RNAFATE_INTRON_TRAIN(
        RNAFATE_INTRON_SIMULATE.out.bed.map { meta, bed -> [meta, given.reference, [bed] + given.false_introns, given.junctions, given.compendium] },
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
            .map { beds -> [shared, beds.take(10), [], []] },
        genome,
        [given.reference, [], [], [], []],
        [],
        true,
    )
    model = given.intron_model ?: RNAFATE_INTRON_TRAIN.out.model.mix(RNAFATE_INTRON_ADAPT.out.model).map { _meta, path -> path }.first()

    // A sample's introns are judged together, so they are not split.
    RNAFATE_INTRON_SCORE(
        RNAFATE_INTRON_EXTRACT.out.bed
            .join(samples)
            .map { meta, bed, _source, junctions -> [meta, bed, junctions, given.compendium] },
        genome,
        evidence,
        model,
        false,
    )
    scores = RNAFATE_INTRON_SCORE.out.scores

    // Alignments cannot be corrected, so they go straight to the filter.
    sources = samples.filter { _sample -> !given.skip_filter }.map { meta, source, _junctions -> [meta, source] }
    correctable = given.skip_correct ? [] : ['annotation']
    RNAFATE_INTRON_CORRECT(sources.filter { meta, _source -> meta.kind in correctable }.join(scores), genome)
    RNAFATE_INTRON_FILTER(
        sources.filter { meta, _source -> !(meta.kind in correctable) }.mix(RNAFATE_INTRON_CORRECT.out.annotation).join(scores),
        genome,
        !given.plain_annotation,
    )

    emit:
    cleaned = RNAFATE_INTRON_FILTER.out.annotation.filter { meta, _cleaned -> meta.kind == 'annotation' }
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
