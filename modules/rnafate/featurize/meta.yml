name: rnafate_featurize
description: Turn transcripts into a table of features
keywords:
  - features
  - k-mers
  - transcripts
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
        description: FASTA, or an annotation (GTF, GFF3, BED12)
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
output:
  features:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.features.${extension}:
          type: file
          description: The features, as Parquet unless ext.suffix is tsv
          pattern: '*.features.*'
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
