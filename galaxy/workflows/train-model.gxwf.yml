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
    position: {left: 0, top: 0}
    format: [fasta, fasta.gz]
    doc: The sequences to learn from.
  Test transcripts:
    type: data
    position: {left: 0, top: 130}
    format: [fasta, fasta.gz]
    doc: Sequences of other genes, to measure the model on. Those that the model learned from are left out of the test.
  Labels:
    type: data
    position: {left: 0, top: 260}
    format: [tabular, tabular.gz, tsv, csv, xlsx]
    doc: One table for both sets, with a column of ids and a column of 0 and 1 for each label. rnafate labels makes such a table.
  Annotation:
    type: data
    position: {left: 0, top: 390}
    format: [gtf, gtf.gz, gff, gff3, gff3.gz, bed]
    optional: true
    doc: It gives the transcripts of both sets their exons, coding regions and genes.
outputs:
  Model: {outputSource: train/model}
  Cross-validated metrics: {outputSource: train/metrics}
  Test predictions: {outputSource: predict/predictions}
  Test metrics: {outputSource: evaluate/metrics}
# Each step states every field, defaults included, or Galaxy warns that the tool may have changed.
steps:
  train:
    tool_id: rnafate_train
    tool_version: 0.1.0+galaxy0
    doc: The model, and how well it does in cross-validation.
    position: {left: 320, top: 0}
    state:
      input:
        kind: fasta
        transcripts: {$link: Training transcripts}
        annotation: {$link: Annotation}
      labels: {$link: Labels}
      advanced:
        label_columns: []
        as_numbers: false
        from_scratch: false
        recipe: null
        extras: null
        learner: null
        search: 0
        folds: 5
        rna_type: auto
        allow_noncanonical: false
        seed: 0
    out:
      model: {rename: Model}
      metrics: {rename: Cross-validated metrics}
  predict:
    tool_id: rnafate_predict
    tool_version: 0.1.0+galaxy0
    doc: Its predictions for the test transcripts.
    position: {left: 640, top: 0}
    state:
      input: {kind: fasta, transcripts: {$link: Test transcripts}, annotation: {$link: Annotation}}
      model: {$link: train/model}
      by: transcript
      assays: false
      advanced: {rna_type: auto, allow_noncanonical: false}
    out:
      predictions: {rename: Test predictions}
  evaluate:
    tool_id: rnafate_evaluate
    tool_version: 0.1.0+galaxy0
    doc: How well those agree with the labels.
    position: {left: 960, top: 0}
    state:
      predictions: {$link: predict/predictions}
      labels: {$link: Labels}
      against: null
      advanced:
        label_columns: []
        annotation: {$link: Annotation}
        by_length: false
        length_breaks: null
        trees: false
        bootstrap: 1000
        confidence: 0.95
        seed: 0
    out:
      metrics: {rename: Test metrics}
