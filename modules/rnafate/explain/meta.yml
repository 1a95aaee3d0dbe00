name: rnafate_explain
description: Show which features decide a model's predictions, for a set and for each transcript or intron
tools:
  - rnafate:
      description: Which introns are real, where each RNA goes in the cell, and why
      licence: [MIT]
input:
  - - meta:
        type: map
        description: Describes the sample; its id names the outputs
    - transcripts:
        type: file
        description: Transcripts in any form that predict takes, or introns
    - annotation:
        type: file
        description: "The exons and CDS of a FASTA file, the reference of introns, or []"
    - genome:
        type: file
        description: "The genome of an annotation, or []"
    - fai:
        type: file
        description: "The genome's .fai index, or []"
    - labels:
        type: file
        description: "A table of labels, or []"
  - - model:
        type: file
        description: "A model file, or [] for the bundled one"
  - - junctions:
        type: file
        description: For introns, any number of files of read support
    - repeats:
        type: file
        description: "Repeats, or []"
    - phylop:
        type: file
        description: "phyloP conservation as bigWig, or []"
    - phastcons:
        type: file
        description: "phastCons conservation as bigWig, or []"
    - maxentscan:
        type: file
        description: "The folder of MaxEntScan tables, or []"
output:
  - folder:
      type: directory
      description: All tables and plots
      pattern: "*.explain"
  - features:
      type: file
      description: The importance of each feature
      pattern: "*.explain/features.tsv"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
