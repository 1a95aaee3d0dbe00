name: rnafate_motifs
description: Assemble important k-mers into motifs, test them and match them to RNA-binding proteins
keywords:
  - localization
  - motifs
  - RNA-binding proteins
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
    - transcripts:
        type: file
        description: FASTA, or an annotation (GTF, GFF3, BED12)
        ontologies: []
    - annotation:
        type: file
        description: The exons and CDS of the transcripts in a FASTA file, or []
        ontologies: []
    - genome:
        type: file
        description: The genome of an annotation, or []
        ontologies: []
    - fai:
        type: file
        description: The genome's .fai index, or []
        ontologies: []
    - features:
        type: file
        description: features.tsv from explain
        ontologies: []
    - labels:
        type: file
        description: A table of labels, or []
        ontologies: []
  - - database:
        type: file
        description: MEME, CISBP-RNA or ATtRACT motifs, or [] for the bundled ones
        ontologies: []
    - gene_sets:
        type: file
        description: Gene sets as GMT, or []
        ontologies: []
output:
  folder:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.motifs:
          type: directory
          description: All tables and logos
          pattern: '*.motifs'
  motifs:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.motifs/motifs.tsv:
          type: file
          description: The motifs
          pattern: '*.motifs/motifs.tsv'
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
