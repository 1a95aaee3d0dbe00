// Train a localization model on --labels or --experiments, and evaluate it on --test_labels.

include { RNAFATE_EVALUATE } from '../modules/rnafate/evaluate/main'
include { RNAFATE_LABELS } from '../modules/rnafate/labels/main'
include { RNAFATE_PREDICT } from '../modules/rnafate/predict/main'
include { RNAFATE_TRAIN } from '../modules/rnafate/train/main'
include { kindByName } from './samples'

workflow TRAINING {
    take:
    genome // value: [fasta, fai]
    given  // the checked parameters

    main:
    about = [id: 'localization', folder: 'models']
    source = given.train_transcripts ?: given.reference
    annotated = !given.train_transcripts || kindByName(source, '--train_transcripts') != 'fasta'
    if (annotated && !given.genome) {
        error("--genome is missing. Training needs it to get the sequences of the transcripts in ${source.name}.")
    }
    transcripts = annotated ? genome.map { fasta, fai -> [about, source, [], fasta, fai] } : channel.of([about, source, [], [], []])
    genes = annotated ? source : given.reference

    RNAFATE_LABELS(given.experiments ? channel.of([about, given.experiments, given.fractions]) : channel.empty(), [genes, given.abundances])
    labels = given.labels ? channel.of(given.labels) : RNAFATE_LABELS.out.labels.map { _meta, table -> table }
    RNAFATE_TRAIN(transcripts.join(labels.map { table -> [[id: 'localization', folder: 'models'], table] }))
    trained = RNAFATE_TRAIN.out.model.map { _meta, path -> path }.first()

    RNAFATE_PREDICT(given.test_labels ? transcripts : channel.empty(), trained)
    RNAFATE_EVALUATE(RNAFATE_PREDICT.out.predictions.map { meta, table -> [meta, table, given.test_labels, [], genes] })

    emit:
    model = trained
    metrics = (given.test_labels ? RNAFATE_EVALUATE.out.metrics : RNAFATE_TRAIN.out.metrics).map { _meta, table -> table }
    versions = RNAFATE_LABELS.out.versions.mix(RNAFATE_TRAIN.out.versions, RNAFATE_PREDICT.out.versions, RNAFATE_EVALUATE.out.versions)
}
