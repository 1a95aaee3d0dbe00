name: rnafate_intron_train
description: Train an intron model for another species or other evidence
keywords:
  - introns
  - splicing
  - training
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
    - real:
        type: file
        description: Real introns as an annotation, BED or junctions
        ontologies: []
    - artifacts:
        type: file
        description: Any number of files of false introns
        ontologies: []
    - junctions:
        type: file
        description: Any number of files of read support
        ontologies: []
    - compendia:
        type: file
        description: Any number of files of read support so deep that absence counts against an intron
        ontologies: []
  - - genome:
        type: file
        description: The genome as FASTA, gzipped or not
        ontologies: []
    - fai:
        type: file
        description: The genome's .fai index, or []
        ontologies: []
  - - reference:
        type: file
        description: The reference annotation, or []
        ontologies: []
    - repeats:
        type: file
        description: Repeats, or []
        ontologies: []
    - phylop:
        type: file
        description: phyloP conservation as bigWig, or []
        ontologies: []
    - phastcons:
        type: file
        description: phastCons conservation as bigWig, or []
        ontologies: []
    - maxentscan:
        type: directory
        description: The folder of MaxEntScan tables, or []
output:
  model:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.model:
          type: file
          description: The model file
          pattern: '*.model'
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
