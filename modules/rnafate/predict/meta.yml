name: rnafate_predict
description: Say where in the cell each RNA goes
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
  - - model:
        type: file
        description: "A model file, or [] for the bundled one"
output:
  - predictions:
      type: file
      description: The location, probabilities and calls of each transcript
      pattern: "*.predictions.tsv"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
