name: rnafate_intron_score
description: Give each intron the probability that it is real, and say whether to keep, correct or remove it
keywords:
  - introns
  - splicing
  - long reads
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
    - introns:
        type: file
        description: GTF, GFF3, BED, BAM, CRAM or a junction table; several are samples
        ontologies: []
    - junctions:
        type: file
        description: Any number of files of read support
        ontologies: []
    - compendia:
        type: file
        description: Any number of files of read support so deep that absence counts against an intron
        ontologies: []
  - - genome:
        type: file
        description: The genome as FASTA, gzipped or not
        ontologies: []
    - fai:
        type: file
        description: The genome's .fai index, or []
        ontologies: []
  - - reference:
        type: file
        description: The reference annotation, or []
        ontologies: []
    - repeats:
        type: file
        description: Repeats, or []
        ontologies: []
    - phylop:
        type: file
        description: phyloP conservation as bigWig, or []
        ontologies: []
    - phastcons:
        type: file
        description: phastCons conservation as bigWig, or []
        ontologies: []
    - maxentscan:
        type: directory
        description: The folder of MaxEntScan tables, or []
  - model:
      type: file
      description: A model file, or [] for the bundled one
      ontologies: []
  - model_only:
      type: boolean
      description: Write the model that fits the genome in place of the scores
output:
  scores:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.intron_scores.tsv:
          type: file
          description: A score, a call and an action for each intron
          pattern: '*.intron_scores.tsv'
          ontologies: []
  track:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.intron_track.bed:
          type: file
          description: The calls, for a genome browser
          pattern: '*.intron_track.bed'
          ontologies: []
  junc_bed:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.accepted_junctions.bed:
          type: file
          description: The accepted junctions, for minimap2's --junc-bed
          pattern: '*.accepted_junctions.bed'
          ontologies: []
  model:
    - - meta:
          type: map
          description: Describes the sample; its id names the outputs
      - ${prefix}.model:
          type: file
          description: The model that fits the genome
          pattern: '*.model'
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
