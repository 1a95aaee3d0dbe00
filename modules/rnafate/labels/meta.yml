name: rnafate_labels
description: Turn your experiment's tables into labels for train and evaluate
tools:
  - rnafate:
      description: Which introns are real, where each RNA goes in the cell, and why
      licence: [MIT]
input:
  - - meta:
        type: map
        description: Describes the sample; its id names the outputs. With has_sheet, the first table names the fraction of each counted sample
    - tables:
        type: file
        description: Experiment tables
  - - annotation:
        type: file
        description: "An annotation by which to choose one transcript a gene, or []"
    - abundances:
        type: file
        description: Any number of tables of transcript abundances
output:
  - labels:
      type: file
      description: An id column and one 0/1 column for each label
      pattern: "*.labels.tsv"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
