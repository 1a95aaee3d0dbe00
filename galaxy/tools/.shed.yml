name: rnafate
owner: rnafate
description: Which introns are real, where each RNA goes in the cell, and why
long_description: |
  rnafate scores the introns of a transcript assembly and removes the transcripts that have a
  misaligned one. It predicts whether each RNA is nuclear and which of eight compartments it is
  found in, and shows the features, motifs and RNA-binding proteins behind that. It also trains and
  evaluates models on a lab's own labels.
type: unrestricted
categories:
  - RNA
  - Transcriptomics
auto_tool_repositories:
  name_template: "{{ tool_id }}"
  description_template: "Wrapper for {{ tool_name }}"
suite:
  name: suite_rnafate
  description: Which introns are real, where each RNA goes in the cell, and why
