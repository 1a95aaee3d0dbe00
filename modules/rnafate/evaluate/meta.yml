name: rnafate_evaluate
description: Score predictions or intron scores against known labels
tools:
  - rnafate:
      description: Which introns are real, where each RNA goes in the cell, and why
      licence: [MIT]
input:
  - - meta:
        type: map
        description: Describes the sample; its id names the outputs
    - predictions:
        type: file
        description: A table from predict or intron-score
    - labels:
        type: file
        description: A table of labels
    - against:
        type: file
        description: "Other predictions to compare with, or []"
    - annotation:
        type: file
        description: "Each transcript's gene, for labels listed by gene, or []"
output:
  - metrics:
      type: file
      description: Metrics for each label, with intervals
      pattern: "*.metrics.tsv"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
