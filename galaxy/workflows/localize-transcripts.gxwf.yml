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
    position: {left: 0, top: 0}
    format: [fasta, fasta.gz]
    doc: The sequences of spliced RNAs or cDNAs, not a genome. In the test data this is transcripts.fa.
  Annotation:
    type: data
    position: {left: 0, top: 130}
    format: [gtf, gtf.gz, gff, gff3, gff3.gz, bed]
    optional: true
    doc: It gives the transcripts their exons and coding regions, which makes the predictions better. In the test data this is annotation.gff3.gz.
  Label to explain:
    type: string
    position: {left: 0, top: 260}
    default: nuclear
    doc: >-
      Type nuclear, cytosol, er_membrane, mito_matrix, outer_mito_membrane, nucleoplasm, nucleolus, lamina or
      nuclear_pore, or a label of your own model.
  Your own model:
    type: data
    position: {left: 0, top: 390}
    format: [zip]
    optional: true
    doc: Choose a model from rnafate train, or leave this empty to use the bundled human model.
outputs:
  Predictions: {outputSource: predict/predictions}
  Important features: {outputSource: explain/features}
  Plots of the features: {outputSource: explain/pictures}
  Motifs: {outputSource: motifs/motifs}
  Logos: {outputSource: motifs/logo_pictures}
  Findings: {outputSource: report/findings}
  Plots: {outputSource: report/plots}
  Report: {outputSource: report/report}
# Each step states every field, defaults included, or Galaxy warns that the tool may have changed.
steps:
  predict:
    tool_id: rnafate_predict
    tool_version: 0.1.0+galaxy0
    doc: Where each RNA goes.
    position: {left: 320, top: 0}
    state:
      input: {kind: fasta, transcripts: {$link: Transcripts}, annotation: {$link: Annotation}}
      model: {$link: Your own model}
      by: transcript
      assays: false
      advanced: {rna_type: auto, allow_noncanonical: false}
    out:
      predictions: {rename: Predictions}
  explain:
    tool_id: rnafate_explain
    tool_version: 0.1.0+galaxy0
    doc: The features behind one label.
    position: {left: 320, top: 300}
    state:
      plot_format: png
      input: {kind: fasta, transcripts: {$link: Transcripts}, annotation: {$link: Annotation}}
      model: {$link: Your own model}
      wanted: [{label: {$link: Label to explain}}]
      advanced:
        how: {method: shap, drawn: [], top: 10, min_z: 1.96}
        min_pcc: 0.5
        rna_type: auto
        allow_noncanonical: false
        seed: 0
    out:
      features: {rename: Important features}
      causes: {rename: Causes of each prediction}
      isoforms: {rename: Isoforms that differ}
      records: {hide: true}
      contributions: {rename: Contributions to each prediction}
      pictures: {rename: Plots of the features}
      plot_data: {hide: true}
  motifs:
    tool_id: rnafate_motifs
    tool_version: 0.1.0+galaxy0
    doc: The motifs that its important k-mers form, and the proteins with similar ones.
    position: {left: 640, top: 300}
    state:
      plot_format: png
      input: {kind: fasta, transcripts: {$link: Transcripts}, annotation: {$link: Annotation}}
      features: {$link: explain/features}
      labels: null
      proteins: {database: null, species: null, match_fdr: 0.1, min_overlap: 5, gene_sets: null}
      advanced:
        max_gap: 1
        min_support: 3
        min_length: 7
        no_flanks: false
        held_out: false
        fdr: 0.05
        logos: 10
        max_mb: 30.0
        rna_type: auto
        allow_noncanonical: false
    out:
      motifs: {rename: Motifs}
      matches: {rename: Matches to proteins}
      matrices: {rename: Motif matrices (MEME)}
      logo_pictures: {rename: Logos}
  report:
    tool_id: rnafate_report
    tool_version: 0.1.0+galaxy0
    doc: All of that on one page.
    position: {left: 960, top: 0}
    state:
      plot_format: png
      tables:
        - {$link: predict/predictions}
        - {$link: explain/causes}
        - {$link: explain/isoforms}
        - {$link: explain/features}
        - {$link: motifs/motifs}
        - {$link: motifs/matches}
      title: rnafate report
    out:
      report: {rename: Report}
      summary: {rename: Summary}
      findings: {rename: Findings}
      plots: {rename: Plots}
