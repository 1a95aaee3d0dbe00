name: rnafate_report
description: Gather results into one self-contained HTML page that leads with the findings
tools:
  - rnafate:
      description: Which introns are real, where each RNA goes in the cell, and why
      licence: [MIT]
input:
  - - meta:
        type: map
        description: Describes the sample; its id names the outputs
    - results:
        type: file
        description: Tables and output folders of the other commands, and an annotation to draw
output:
  - html:
      type: file
      description: One self-contained page
      pattern: "*.report.html"
  - plots:
      type: directory
      description: Every plot as PNG
      pattern: "*.plots"
  - summary:
      type: file
      description: The main figures, for MultiQC or a report across samples
      pattern: "*.rnafate_mqc.tsv"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
