name: rnafate_merge
description: Join the tables made from the parts of split into the table of the whole input
keywords:
  - tables
  - merge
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
    - tables:
        type: file
        description: One table for every part, in the parts' order
        ontologies: []
output:
  table:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.tsv:
          type: file
          description: The table of the whole input
          pattern: '*.tsv'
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
