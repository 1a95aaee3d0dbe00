name: rnafate_intron_extract
description: List the distinct introns of an annotation, alignments or junctions, as BED
tools:
  - rnafate:
      description: Which introns are real, where each RNA goes in the cell, and why
      licence: [MIT]
input:
  - - meta:
        type: map
        description: Describes the sample; its id names the outputs
    - source:
        type: file
        description: GTF, GFF3, BED, BAM or a junction table
  - - genome:
        type: file
        description: "A genome from which to take unknown strands, or []"
    - fai:
        type: file
        description: "The genome's .fai index, or []"
output:
  - bed:
      type: file
      description: The distinct introns
      pattern: "*.introns.bed"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
