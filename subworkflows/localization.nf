// Where each RNA goes (featurize and predict, in parts) and why (explain, motifs and ablate, on the whole).

include { RNAFATE_ABLATE } from '../modules/rnafate/ablate/main'
include { RNAFATE_EXPLAIN } from '../modules/rnafate/explain/main'
include { RNAFATE_FEATURIZE } from '../modules/rnafate/featurize/main'
include { RNAFATE_MERGE } from '../modules/rnafate/merge/main'
include { RNAFATE_MOTIFS } from '../modules/rnafate/motifs/main'
include { RNAFATE_PREDICT ; RNAFATE_PREDICT as RNAFATE_GENES } from '../modules/rnafate/predict/main'
include { RNAFATE_SPLIT } from '../modules/rnafate/split/main'
include { needsAnnotation } from './parameters'
include { gathered ; merged ; scattered } from './parts'

// [meta, transcripts] as the modules take it: with no --annotation, and the genome only for an annotation.
def withGenome(transcripts, genome) {
    return transcripts.combine(genome).map { meta, path, fasta, fai ->
        meta.kind == 'fasta' ? [meta, path, [], [], []] : [meta, path, [], fasta, fai]
    }
}

def unless(skip, items) {
    return skip ? channel.empty() : items
}

workflow LOCALIZATION {
    take:
    samples // [meta, annotation or FASTA]
    genome  // value: [fasta, fai]
    model   // value: a model file, or []
    given   // the checked parameters

    main:
    // Only predict can tell which features a user's model needs.
    featuresFit = !given.skip_featurize && !given.model && !given.skip_predict

    RNAFATE_SPLIT(unless(given.skip_predict && !given.save_features, samples), given.transcripts_per_task)
    parts = withGenome(scattered(RNAFATE_SPLIT.out.parts), genome)
    RNAFATE_FEATURIZE(featuresFit || given.save_features ? parts : channel.empty())
    features = RNAFATE_FEATURIZE.out.features
    RNAFATE_PREDICT(
        featuresFit ? features.map { meta, table -> [meta, table, [], [], []] } : unless(given.skip_predict, parts),
        model,
    )
    RNAFATE_MERGE(
        gathered(RNAFATE_PREDICT.out.predictions, 'predictions').mix(gathered(unless(!given.save_features, features), 'features'))
    )
    predictions = merged(RNAFATE_MERGE.out.table.filter { meta, _table -> meta.table == 'predictions' })

    // A gene's isoforms may lie in different parts, so its row needs the whole sample.
    whole = withGenome(samples, genome)
    RNAFATE_GENES(unless(!given.by_gene, whole), model)

    // The labels belong to the training RNAs, so these three get none.
    RNAFATE_EXPLAIN(unless(given.skip_explain, whole).map { item -> item + [[]] }, model, [[], [], [], [], [], []])
    RNAFATE_MOTIFS(
        unless(given.skip_motifs, whole.join(RNAFATE_EXPLAIN.out.features)).map { item -> item + [[]] },
        [given.motif_database, given.gene_sets],
    )
    unlabelled = whole
        .filter { item -> given.ablate && (!needsAnnotation(given.ablate) || item[0].kind == 'annotation') }
        .map { item -> item + [[]] }
    changes = ['pwms': given.motif_database, 'retained-introns': given.rmats, 'variants': given.variants]
    RNAFATE_ABLATE(
        given.ablate == 'motifs'
            ? unlabelled.join(RNAFATE_MOTIFS.out.motifs)
            : unlabelled.map { item -> item + [changes[given.ablate] ?: []] },
        model,
        given.ablate ?: '',
    )

    emit:
    results = predictions.mix(RNAFATE_EXPLAIN.out.folder, RNAFATE_MOTIFS.out.folder, RNAFATE_ABLATE.out.folder)
    motifs = RNAFATE_MOTIFS.out.folder
    versions = RNAFATE_SPLIT.out.versions.mix(
        RNAFATE_FEATURIZE.out.versions,
        RNAFATE_PREDICT.out.versions,
        RNAFATE_MERGE.out.versions,
        RNAFATE_GENES.out.versions,
        RNAFATE_EXPLAIN.out.versions,
        RNAFATE_MOTIFS.out.versions,
        RNAFATE_ABLATE.out.versions,
    )
}
