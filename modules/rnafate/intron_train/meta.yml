name: rnafate_intron_train
description: Train an intron model for another species or other evidence
tools:
  - rnafate:
      description: Which introns are real, where each RNA goes in the cell, and why
      licence: [MIT]
input:
  - - meta:
        type: map
        description: Describes the sample; its id names the outputs
    - real:
        type: file
        description: Real introns as an annotation, BED or junctions
    - artifacts:
        type: file
        description: Any number of files of false introns
    - junctions:
        type: file
        description: Any number of files of read support; the first meta.compendia of them are compendia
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
output:
  - model:
      type: file
      description: The model file
      pattern: "*.model"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
