name: rnafate_intron_score
description: Give each intron the probability that it is real, and say whether to keep, correct or remove it
tools:
  - rnafate:
      description: Which introns are real, where each RNA goes in the cell, and why
      licence: [MIT]
input:
  - - meta:
        type: map
        description: Describes the sample; its id names the outputs. With model_only, the model is written in place of the scores
    - introns:
        type: file
        description: GTF, GFF3, BED, BAM or a junction table; several are samples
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
  - - model:
        type: file
        description: "A model file, or [] for the bundled one"
output:
  - scores:
      type: file
      description: A score, a call and an action for each intron
      pattern: "*.intron_scores.tsv"
  - model:
      type: file
      description: The model that fits the genome
      pattern: "*.model"
  - versions:
      type: file
      description: The version of rnafate
      pattern: versions.yml
