name: rnafate_index
description: Write a plain, indexed copy of a genome, so that many jobs need not each read all of it
tools:
  - rnafate:
      description: Which introns are real, where each RNA goes in the cell, and why
      licence: [MIT]
input:
  - - meta:
        type: map
        description: Describes the sample; its id names the outputs
    - genome:
        type: file
        description: The genome as FASTA, gzipped or not
output:
  - fasta:
      type: file
      description: The plain copy
      pattern: "*.fa"
  - fai:
      type: file
      description: Its index
      pattern: "*.fa.fai"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
