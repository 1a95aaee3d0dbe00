name: rnafate_train
description: Train a localization model on your own labels, with cross-validation
keywords:
  - localization
  - training
  - cross-validation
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
        description: FASTA, or an annotation (GTF, GFF3, BED12), or a table from featurize
        ontologies: []
    - annotation:
        type: file
        description: The exons and CDS of the transcripts in a FASTA file, or []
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
        description: A table of labels
        ontologies: []
output:
  model:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.model:
          type: file
          description: The model file
          pattern: '*.model'
          ontologies: []
  metrics:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.cross_validation.tsv:
          type: file
          description: Its cross-validated metrics
          pattern: '*.cross_validation.tsv'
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
