name: rnafate_evaluate
description: Score predictions or intron scores against known labels
keywords:
  - metrics
  - AUROC
  - localization
  - introns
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
    - predictions:
        type: file
        description: A table from predict or intron-score
        ontologies: []
    - labels:
        type: file
        description: A table of labels
        ontologies: []
    - against:
        type: file
        description: Other predictions to compare with, or []
        ontologies: []
    - annotation:
        type: file
        description: Each transcript's gene, for labels listed by gene, or []
        ontologies: []
output:
  metrics:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.metrics.tsv:
          type: file
          description: Metrics for each label, with intervals
          pattern: '*.metrics.tsv'
          ontologies: []
  clustering:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.clustering.tsv:
          type: file
          description: The co-localization trees, if ext.args gives this name to --clustering
          pattern: '*.clustering.tsv'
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
