name: rnafate_labels
description: Turn your experiment's tables into labels for train and evaluate
keywords:
  - localization
  - fractionation
  - labels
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
    - tables:
        type: file
        description: Experiment tables
        ontologies: []
    - fractions:
        type: file
        description: For counts, a table with the columns sample and fraction, or []
        ontologies: []
  - - annotation:
        type: file
        description: An annotation by which to choose one transcript a gene, or []
        ontologies: []
    - abundances:
        type: file
        description: Any number of tables of transcript abundances
        ontologies: []
output:
  labels:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.labels.tsv:
          type: file
          description: An id column and one 0/1 column for each label
          pattern: '*.labels.tsv'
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
