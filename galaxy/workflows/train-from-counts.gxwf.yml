class: GalaxyWorkflow
label: "rnafate: from my fractionation counts to my own model"
doc: Normalizes the counts of nuclear and cytoplasmic samples, learns their calls and ratios, and reports how good the model is.
license: MIT
creator:
  - class: Organization
    name: The rnafate developers
tags: [rnafate]
inputs:
  Counts:
    type: data
    position: {left: 0, top: 0}
    format: [tabular, tabular.gz, tsv, csv, xlsx]
    doc: Raw counts with a column for each sample, as from featureCounts.
  Sample sheet:
    type: data
    position: {left: 0, top: 130}
    format: [tabular, tsv, csv, xlsx]
    optional: true
    doc: A table with the columns sample and fraction. You do not need it if the headers of the counts say nucleus and cytoplasm.
  Transcripts:
    type: data
    position: {left: 0, top: 260}
    format: [fasta, fasta.gz]
    doc: The transcripts' sequences.
  Annotation:
    type: data
    position: {left: 0, top: 390}
    format: [gtf, gtf.gz, gff, gff3, gff3.gz]
    optional: true
    doc: The annotation that the reads were counted with. You need it if the counts are of genes.
outputs:
  Labels: {outputSource: labels/labels}
  Model: {outputSource: train/model}
  Cross-validated metrics: {outputSource: train/metrics}
  Predictions: {outputSource: predict/predictions}
  Report: {outputSource: report/report}
# Each step states every field, defaults included, or Galaxy warns that the tool may have changed.
steps:
  labels:
    tool_id: rnafate_labels
    tool_version: 0.1.0+galaxy0
    doc: Each RNA's log ratio, and its call.
    position: {left: 320, top: 0}
    state:
      experiments: [{table: {$link: Counts}, compartment: null, rule: auto}]
      samples: {$link: Sample sheet}
      annotation: {$link: Annotation}
      collapse: false
      enrichment: {min_log2fc: null, max_padj: null, keep_unenriched: false}
      rci: {nuclear_rci: -2, cytoplasmic_rci: 0, cell_lines: []}
      ratio: {nuclear_ratio: 0.4, cytoplasmic_ratio: 0.6, min_fpkm: 1}
      advanced: {abundances: null, nuclear_places: [], cytoplasmic_places: []}
    out:
      labels: {rename: Labels}
  train:
    tool_id: rnafate_train
    tool_version: 0.1.0+galaxy0
    doc: The model, and how well it does in cross-validation.
    position: {left: 640, top: 0}
    state:
      input:
        kind: fasta
        transcripts: {$link: Transcripts}
        annotation: {$link: Annotation}
      labels: {$link: labels/labels}
      advanced:
        label_columns: [{label_column: nuclear}, {label_column: nuclear_ratio}]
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
    doc: Its predictions, for the unmeasured transcripts too.
    position: {left: 960, top: 0}
    state:
      input: {kind: fasta, transcripts: {$link: Transcripts}, annotation: {$link: Annotation}}
      model: {$link: train/model}
      by: transcript
      assays: false
      advanced: {rna_type: auto, allow_noncanonical: false}
    out:
      predictions: {rename: Predictions}
  report:
    tool_id: rnafate_report
    tool_version: 0.1.0+galaxy0
    doc: The predictions and the cross-validation on one page.
    position: {left: 1280, top: 0}
    state:
      plot_format: png
      tables: [{$link: predict/predictions}, {$link: train/metrics}]
      title: rnafate report
    out:
      report: {rename: Report}
      summary: {rename: Summary}
      findings: {rename: Findings}
      plots: {rename: Plots}
