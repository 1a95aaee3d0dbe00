name: rnafate_split
description: Deal transcripts or introns into parts, for featurize, predict or intron-score
keywords:
  - transcripts
  - split
  - parts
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
    - records:
        type: file
        description: FASTA, GTF, GFF3, BED12, or the BED of intron-extract
        ontologies: []
  - size:
      type: integer
      description: The most records in a part
output:
  parts:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.parts/part-*:
          type: file
          description: The parts, numbered in their names
          pattern: '*.parts/*'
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
