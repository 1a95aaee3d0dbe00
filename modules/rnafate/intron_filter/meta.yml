name: rnafate_intron_filter
description: Remove the transcripts, or the alignments, that have a rejected intron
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
        description: GTF, GFF3, BED12 or BAM
    - scores:
        type: file
        description: What intron-score wrote for it
output:
  - annotation:
      type: file
      description: The cleaned annotation, in the input's format
      pattern: "*.clean.*"
  - removed:
      type: file
      description: Which transcripts went, and why
      pattern: "*.removed.tsv"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
