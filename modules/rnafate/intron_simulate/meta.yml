name: rnafate_intron_simulate
description: Make false introns by aligning simulated long reads with minimap2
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
        description: The true transcripts as GTF, GFF3 or BED12
  - - genome:
        type: file
        description: The genome as FASTA, gzipped or not
    - fai:
        type: file
        description: "The genome's .fai index, or []"
output:
  - bed:
      type: file
      description: The false introns
      pattern: "*.false_introns.bed"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
