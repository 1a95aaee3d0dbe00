name: rnafate_ablate
description: Mask part of each RNA, or retain an intron, and see how the prediction changes
keywords:
  - localization
  - masking
  - variants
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
    - labels:
        type: file
        description: A table of labels, or []
        ontologies: []
    - changes:
        type: file
        description: The file that the kind of change takes (motifs.tsv, PWMs, an rMATS table or VCF), or []
        ontologies: []
  - model:
      type: file
      description: A model file, or [] for the bundled one
      ontologies: []
  - change:
      type: string
      description: One of segments, motifs, pwms, windows, retained-introns and variants
output:
  folder:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.ablate:
          type: directory
          description: All tables and plots
          pattern: '*.ablate'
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
