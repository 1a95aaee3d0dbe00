name: rnafate_intron_correct
description: Move misplaced junctions, and flip the transcripts that are on the wrong strand
tools:
  - rnafate:
      description: Which introns are real, where each RNA goes in the cell, and why
      licence: [MIT]
input:
  - - meta:
        type: map
        description: Describes the sample; its id names the outputs
    - annotation:
        type: file
        description: GTF, GFF3 or BED12
    - scores:
        type: file
        description: What intron-score wrote for it
  - - genome:
        type: file
        description: "The genome as FASTA, by which each CDS is checked, or []"
    - fai:
        type: file
        description: "The genome's .fai index, or []"
output:
  - annotation:
      type: file
      description: The corrected annotation, in the input's format
      pattern: "*.corrected.*"
  - changes:
      type: file
      description: Every change that was made
      pattern: "*.changes.tsv"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
