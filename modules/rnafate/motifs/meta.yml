name: rnafate_motifs
description: Assemble important k-mers into motifs, test them and match them to RNA-binding proteins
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
    - features:
        type: file
        description: features.tsv from explain
    - labels:
        type: file
        description: "A table of labels, or []"
  - - database:
        type: file
        description: "MEME, CISBP-RNA or ATtRACT motifs, or [] for the bundled ones"
    - gene_sets:
        type: file
        description: "Gene sets as GMT, or []"
output:
  - folder:
      type: directory
      description: All tables and logos
      pattern: "*.motifs"
  - motifs:
      type: file
      description: The motifs
      pattern: "*.motifs/motifs.tsv"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
