class: GalaxyWorkflow
label: "rnafate: train and evaluate my own model"
doc: Learns localization from your labels, and measures the model on transcripts that it has not seen.
license: MIT
creator:
  - class: Organization
    name: The rnafate developers
tags: [rnafate]
inputs:
  Training transcripts:
    type: data
    format: [fasta, fasta.gz]
    doc: The sequences to learn from.
  Test transcripts:
    type: data
    format: [fasta, fasta.gz]
    doc: Sequences of other genes, to measure the model on. Any gene in both sets makes it look better than it is.
  Labels:
    type: data
    format: [tabular, tabular.gz, tsv, csv]
    doc: For both sets, an id column and a 0/1 column for each label, as from rnafate labels.
  Annotation:
    type: data
    format: [gtf, gtf.gz, gff3, gff3.gz, bed]
    optional: true
    doc: Exons, coding regions and genes of both sets, matched by transcript id.
outputs:
  Model: {outputSource: train/model}
  Cross-validated metrics: {outputSource: train/metrics}
  Test predictions: {outputSource: predict/predictions}
  Test metrics: {outputSource: evaluate/metrics}
steps:
  train:
    tool_id: rnafate_train
    tool_version: 0.1.0+galaxy0
    doc: The model, and how well it does in cross-validation.
    in:
      input|transcripts: Training transcripts
      input|annotation: Annotation
      labels: Labels
    state:
      input: {kind: fasta}
    out:
      model: {rename: Model}
      metrics: {rename: Cross-validated metrics}
  predict:
    tool_id: rnafate_predict
    tool_version: 0.1.0+galaxy0
    doc: Its predictions for the test transcripts.
    in:
      input|transcripts: Test transcripts
      input|annotation: Annotation
      model: train/model
    state:
      input: {kind: fasta}
    out:
      predictions: {rename: Test predictions}
  evaluate:
    tool_id: rnafate_evaluate
    tool_version: 0.1.0+galaxy0
    doc: How well those agree with the labels.
    in:
      predictions: predict/predictions
      labels: Labels
      advanced|annotation: Annotation
    out:
      metrics: {rename: Test metrics}
