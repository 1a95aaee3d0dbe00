name: rnafate_featurize
description: Turn transcripts into a table of features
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
        description: FASTA, or an annotation (GTF, GFF3, BED12)
    - annotation:
        type: file
        description: "The exons and CDS of the transcripts in a FASTA file, or []"
    - genome:
        type: file
        description: "The genome of an annotation, or []"
    - fai:
        type: file
        description: "The genome's .fai index, or []"
output:
  - features:
      type: file
      description: The features, as Parquet unless ext.suffix is tsv
      pattern: "*.features.*"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
