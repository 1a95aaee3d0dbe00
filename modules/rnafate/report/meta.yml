name: rnafate_report
description: Gather results into one self-contained HTML page that leads with the findings
keywords:
  - report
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
    - results:
        type: file
        description: Tables and output folders of the other commands, and an annotation to draw
        ontologies: []
output:
  html:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.report.html:
          type: file
          description: One self-contained page
          pattern: '*.report.html'
          ontologies: []
  plots:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.plots:
          type: directory
          description: Every plot as PNG
          pattern: '*.plots'
  summary:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.rnafate_mqc.tsv:
          type: file
          description: The main figures, for MultiQC or a report across samples
          pattern: '*.rnafate_mqc.tsv'
          ontologies: []
  findings:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.findings.txt:
          type: file
          description: The findings as plain text
          pattern: '*.findings.txt'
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
