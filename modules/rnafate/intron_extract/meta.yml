name: rnafate_intron_extract
description: List the distinct introns of an annotation, alignments or junctions, as BED
keywords:
  - introns
  - splicing
  - BED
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
    - source:
        type: file
        description: GTF, GFF3, BED, BAM, CRAM or a junction table
        ontologies: []
  - - genome:
        type: file
        description: A genome from which to take unknown strands, or []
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
      - ${prefix}.introns.bed:
          type: file
          description: The distinct introns
          pattern: '*.introns.bed'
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
