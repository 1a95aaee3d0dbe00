name: rnafate_intron_simulate
description: Make false introns by aligning simulated long reads with minimap2
keywords:
  - introns
  - simulation
  - long reads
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
    - annotation:
        type: file
        description: The true transcripts as GTF, GFF3 or BED12
        ontologies: []
  - - genome:
        type: file
        description: The genome as FASTA, gzipped or not
        ontologies: []
    - fai:
        type: file
        description: The genome's .fai index, or []
        ontologies: []
output:
  bed:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.false_introns.bed:
          type: file
          description: The false introns
          pattern: '*.false_introns.bed'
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
