name: rnafate_explain
description: Show which features decide a model's predictions, for a set and for each transcript or intron
keywords:
  - localization
  - SHAP
  - feature importance
tools:
  - rnafate:
      description: Which introns are real, where each RNA goes in the cell, and why
      licence:
        - MIT
      doi: ''
      identifier: ''
input:
  - - meta:
        type: map
        description: Describes the sample; its id names the outputs
    - transcripts:
        type: file
        description: Transcripts in any form that predict takes, or introns
        ontologies: []
    - annotation:
        type: file
        description: The exons and CDS of a FASTA file, the reference of introns, or []
        ontologies: []
    - genome:
        type: file
        description: The genome of an annotation, or []
        ontologies: []
    - fai:
        type: file
        description: The genome's .fai index, or []
        ontologies: []
    - labels:
        type: file
        description: A table of labels, or []
        ontologies: []
  - model:
      type: file
      description: A model file, or [] for the bundled one
      ontologies: []
  - - junctions:
        type: file
        description: For introns, any number of files of read support
        ontologies: []
    - compendia:
        type: file
        description: Any number of files of read support so deep that absence counts against an intron
        ontologies: []
    - repeats:
        type: file
        description: Repeats, or []
        ontologies: []
    - phylop:
        type: file
        description: phyloP conservation as bigWig, or []
        ontologies: []
    - phastcons:
        type: file
        description: phastCons conservation as bigWig, or []
        ontologies: []
    - maxentscan:
        type: directory
        description: The folder of MaxEntScan tables, or []
output:
  folder:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.explain:
          type: directory
          description: All tables and plots
          pattern: '*.explain'
  features:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.explain/features.tsv:
          type: file
          description: The importance of each feature
          pattern: '*.explain/features.tsv'
          ontologies: []
  versions:
    - versions.yml:
        type: file
        description: The version of rnafate
        pattern: versions.yml
        ontologies: []
authors:
  - The rnafate developers
maintainers:
  - The rnafate developers
