class: GalaxyWorkflow
label: "rnafate: where do my transcripts go, and why?"
doc: Predicts where each RNA goes in the cell, and finds the features, motifs and RNA-binding proteins behind that.
license: MIT
creator:
  - class: Organization
    name: The rnafate developers
tags: [rnafate]
inputs:
  Transcripts:
    type: data
    format: [fasta, fasta.gz]
    doc: Spliced RNA or cDNA sequences.
  Annotation:
    type: data
    format: [gtf, gtf.gz, gff3, gff3.gz, bed]
    optional: true
    doc: Their exons and coding regions, matched by transcript id. Predictions are better with it.
  Label to explain:
    type: string
    default: nuclear
    doc: >-
      nuclear, cytosol, er_membrane, mito_matrix, outer_mito_membrane, nucleoplasm, nucleolus, lamina or
      nuclear_pore; or a label of your own model.
  Your own model:
    type: data
    format: [zip]
    optional: true
    doc: From rnafate train. Leave this empty to use the bundled human model.
outputs:
  Predictions: {outputSource: predict/predictions}
  Important features: {outputSource: explain/features}
  Plots of the features: {outputSource: explain/pictures}
  Motifs: {outputSource: motifs/motifs}
  Logos: {outputSource: motifs/logo_pictures}
  Findings: {outputSource: report/findings}
  Plots: {outputSource: report/plots}
  Report: {outputSource: report/report}
steps:
  predict:
    tool_id: rnafate_predict
    tool_version: 0.1.0+galaxy0
    doc: Where each RNA goes.
    in:
      input|transcripts: Transcripts
      input|annotation: Annotation
      model: Your own model
    state:
      input: {kind: fasta}
    out:
      predictions: {rename: Predictions}
  explain:
    tool_id: rnafate_explain
    tool_version: 0.1.0+galaxy0
    doc: The features behind one label.
    in:
      input|transcripts: Transcripts
      input|annotation: Annotation
      model: Your own model
      wanted_0|label: Label to explain
    state:
      input: {kind: fasta}
      wanted:
        - label: nuclear
    out:
      features: {rename: Important features}
      records: {hide: true}
      contributions: {rename: Contributions to each prediction}
      pictures: {rename: Plots of the features}
      plot_data: {hide: true}
  motifs:
    tool_id: rnafate_motifs
    tool_version: 0.1.0+galaxy0
    doc: The motifs that its important k-mers form, and the proteins with similar ones.
    in:
      input|transcripts: Transcripts
      input|annotation: Annotation
      features: explain/features
    state:
      input: {kind: fasta}
    out:
      motifs: {rename: Motifs}
      matches: {rename: Matches to proteins}
      matrices: {rename: Motif matrices (MEME)}
      logo_pictures: {rename: Logos}
  report:
    tool_id: rnafate_report
    tool_version: 0.1.0+galaxy0
    doc: All of that on one page.
    in:
      tables:
        source: [predict/predictions, explain/features, motifs/motifs, motifs/matches]
    out:
      report: {rename: Report}
      findings: {rename: Findings}
      plots: {rename: Plots}
