name: rnafate_ablate
description: Mask part of each RNA, or retain an intron, and see how the prediction changes
tools:
  - rnafate:
      description: Which introns are real, where each RNA goes in the cell, and why
      licence: [MIT]
input:
  - - meta:
        type: map
        description: Describes the sample; its id names the outputs
    - transcripts:
        type: file
        description: FASTA, or an annotation (GTF, GFF3, BED12)
    - annotation:
        type: file
        description: "The exons and CDS of the transcripts in a FASTA file, or []"
    - genome:
        type: file
        description: "The genome of an annotation, or []"
    - fai:
        type: file
        description: "The genome's .fai index, or []"
    - labels:
        type: file
        description: "A table of labels, or []"
    - changes:
        type: file
        description: "The file that the kind of change takes (motifs.tsv, PWMs or an rMATS table), or []"
  - - model:
        type: file
        description: "A model file, or [] for the bundled one"
  - - change:
        type: string
        description: One of segments, motifs, pwms, windows, retained-introns and variants
output:
  - folder:
      type: directory
      description: All tables and plots
      pattern: "*.ablate"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
