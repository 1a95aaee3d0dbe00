name: rnafate_train
description: Train a localization model on your own labels, with cross-validation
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
        description: FASTA, or an annotation (GTF, GFF3, BED12), or a table from featurize
    - annotation:
        type: file
        description: "The exons and CDS of the transcripts in a FASTA file, or []"
    - genome:
        type: file
        description: "The genome of an annotation, or []"
    - fai:
        type: file
        description: "The genome's .fai index, or []"
    - labels:
        type: file
        description: A table of labels
output:
  - model:
      type: file
      description: The model file
      pattern: "*.model"
  - metrics:
      type: file
      description: Its cross-validated metrics
      pattern: "*.cross_validation.tsv"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
