name: rnafate_intron_score
description: Give each intron the probability that it is real, and call it real or artifact
tools:
  - rnafate:
      description: Which introns are real, where each RNA goes in the cell, and why
      licence: [MIT]
input:
  - - meta:
        type: map
        description: Describes the sample; its id names the outputs
    - introns:
        type: file
        description: GTF, GFF3, BED, BAM or a junction table
    - junctions:
        type: file
        description: Any number of files of read support
  - - genome:
        type: file
        description: The genome as FASTA, gzipped or not
    - fai:
        type: file
        description: "The genome's .fai index, or []"
  - - reference:
        type: file
        description: "The reference annotation, or []"
    - repeats:
        type: file
        description: "Repeats, or []"
    - phylop:
        type: file
        description: "phyloP conservation as bigWig, or []"
    - phastcons:
        type: file
        description: "phastCons conservation as bigWig, or []"
    - maxentscan:
        type: file
        description: "The folder of MaxEntScan tables, or []"
  - - model:
        type: file
        description: "A model file, or [] for the bundled one"
output:
  - scores:
      type: file
      description: A score and a call for each intron
      pattern: "*.intron_scores.tsv"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
