name: rnafate_index
description: Write a plain, indexed copy of a genome, so that many jobs need not each read all of it
keywords:
  - genome
  - FASTA
  - index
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
    - genome:
        type: file
        description: The genome as FASTA, gzipped or not
        ontologies: []
output:
  fasta:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.fa:
          type: file
          description: The plain copy
          pattern: '*.fa'
          ontologies: []
  fai:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.fa.fai:
          type: file
          description: Its index
          pattern: '*.fa.fai'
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
