name: rnafate_intron_correct
description: Move misplaced junctions, and flip the transcripts that are on the wrong strand
keywords:
  - introns
  - splicing
  - annotation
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
        description: GTF, GFF3 or BED12
        ontologies: []
    - scores:
        type: file
        description: What intron-score wrote for it
        ontologies: []
  - - genome:
        type: file
        description: The genome as FASTA, by which each CDS is checked, or []
        ontologies: []
    - fai:
        type: file
        description: The genome's .fai index, or []
        ontologies: []
output:
  annotation:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.corrected.${extension}:
          type: file
          description: The corrected annotation, in the input's format
          pattern: '*.corrected.*'
          ontologies: []
  changes:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.changes.tsv:
          type: file
          description: Every change that was made
          pattern: '*.changes.tsv'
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
