name: rnafate_predict
description: Say where in the cell each RNA goes
keywords:
  - localization
  - RNA
  - prediction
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
  - model:
      type: file
      description: A model file, or [] for the bundled one
      ontologies: []
output:
  predictions:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.predictions.tsv:
          type: file
          description: The location, probabilities and calls of each transcript
          pattern: '*.predictions.tsv'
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
