name: rnafate_split
description: Deal transcripts or introns into parts, for featurize, predict or intron-score
tools:
  - rnafate:
      description: Which introns are real, where each RNA goes in the cell, and why
      licence: [MIT]
input:
  - - meta:
        type: map
        description: Describes the sample; its id names the outputs
    - records:
        type: file
        description: FASTA, GTF, GFF3, BED12, or the BED of intron-extract
  - - size:
        type: integer
        description: The most records in a part
output:
  - parts:
      type: file
      description: The parts, numbered in their names
      pattern: "*.parts/*"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
