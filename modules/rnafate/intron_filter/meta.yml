name: rnafate_intron_filter
description: Remove the transcripts, or the alignments, that have a rejected intron
keywords:
  - introns
  - annotation
  - alignments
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
        description: GTF, GFF3 or BED12; or alignments, as BAM, SAM or CRAM
        ontologies: []
    - scores:
        type: file
        description: What intron-score wrote for it
        ontologies: []
  - - genome:
        type: file
        description: The genome as FASTA, which only CRAM needs, or []
        ontologies: []
    - fai:
        type: file
        description: The genome's .fai index, or []
        ontologies: []
  - compress:
      type: boolean
      description: Gzip the cleaned file if it is an annotation
output:
  annotation:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.clean.${extension}:
          type: file
          description: The cleaned annotation or alignments, in the input's format
          pattern: '*.clean.*'
          ontologies: []
  removed:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.removed.tsv:
          type: file
          description: Which transcripts went, and why
          pattern: '*.removed.tsv'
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
