class: GalaxyWorkflow
label: "rnafate: clean my assembly, and localize it"
doc: Scores an assembly's introns, mends misplaced junctions, removes the transcripts that cannot be mended, and predicts where the rest go.
license: MIT
creator:
  - class: Organization
    name: The rnafate developers
tags: [rnafate]
inputs:
  Assembly:
    type: data
    position: {left: 0, top: 0}
    format: [gtf, gff, gff3, bed]
    doc: The transcripts from StringTie, FLAIR, Iso-Seq or the like, as GTF, GFF3 or BED12. In the test data this is assembly.gtf.
  Genome:
    type: data
    position: {left: 0, top: 130}
    format: [fasta, fasta.gz]
    doc: The chromosomes that the reads were aligned to, as FASTA. In the test data this is genome.fa.gz.
  Reference annotation:
    type: data
    position: {left: 0, top: 260}
    format: [gtf, gtf.gz, gff, gff3, gff3.gz, bed]
    optional: true
    doc: An annotation such as GENCODE. No transcript is removed for an intron that it holds. In the test data this is annotation.gff3.gz.
  Read support:
    type: data
    position: {left: 0, top: 390}
    format: [interval, tabular, tabular.gz, tsv, csv, unsorted.bam, cram, paf, paf.gz]
    optional: true
    doc: Alignments (BAM, CRAM, SAM or PAF), or a junction table such as STAR's. In the test data this is junctions.SJ.out.tab.
outputs:
  Intron scores: {outputSource: score/scores}
  Intron track: {outputSource: score/track}
  Cleaned assembly: {outputSource: filter/cleaned}
  Changes: {outputSource: correct/changes}
  Removed transcripts: {outputSource: filter/removed}
  Predictions: {outputSource: predict/predictions}
  Findings: {outputSource: report/findings}
  Plots: {outputSource: report/plots}
  Report: {outputSource: report/report}
# Each step states every field, defaults included, or Galaxy warns that the tool may have changed.
steps:
  score:
    tool_id: rnafate_intron_score
    tool_version: 0.1.0+galaxy0
    doc: Which introns are real.
    position: {left: 320, top: 0}
    state:
      input: {$link: Assembly}
      genome: {source: history, fasta: {$link: Genome}}
      mode: standard
      annotation: {$link: Reference annotation}
      junctions: {$link: Read support}
      evidence: {compendium: null, repeats: null, soft_masked: false, phylop: null, phastcons: null}
      advanced: {samples: null, model: null, no_adapt: false, keep_model: false, accepted: false, features: false, allow_noncanonical: false}
    out:
      scores: {rename: Intron scores}
      track: {rename: Intron track}
  correct:
    tool_id: rnafate_intron_correct
    tool_version: 0.1.0+galaxy0
    doc: The assembly with its misplaced junctions moved.
    position: {left: 640, top: 0}
    state:
      annotation: {$link: Assembly}
      scores: {$link: score/scores}
      genome: {source: history, fasta: {$link: Genome}}
    out:
      corrected: {rename: Corrected assembly}
      changes: {rename: Changes}
  filter:
    tool_id: rnafate_intron_filter
    tool_version: 0.1.0+galaxy0
    doc: The assembly without the transcripts that have a rejected intron.
    position: {left: 960, top: 0}
    state:
      annotation: {$link: correct/corrected}
      scores: {$link: score/scores}
      genome: {source: none}
      advanced: {strict: false, drop_known: false, drop_unscored: false}
    out:
      cleaned: {rename: Cleaned assembly}
      removed: {rename: Removed transcripts}
  predict:
    tool_id: rnafate_predict
    tool_version: 0.1.0+galaxy0
    doc: Where each remaining RNA goes.
    position: {left: 1280, top: 300}
    state:
      input:
        kind: annotation
        transcripts: {$link: filter/cleaned}
        genome: {source: history, fasta: {$link: Genome}}
      model: null
      by: transcript
      assays: false
      advanced: {rna_type: auto, allow_noncanonical: false}
    out:
      predictions: {rename: Predictions}
  report:
    tool_id: rnafate_report
    tool_version: 0.1.0+galaxy0
    doc: All of that on one page.
    position: {left: 1600, top: 0}
    state:
      plot_format: png
      tables: [{$link: score/scores}, {$link: correct/changes}, {$link: filter/removed}, {$link: filter/cleaned}, {$link: predict/predictions}]
      title: rnafate report
    out:
      report: {rename: Report}
      summary: {rename: Summary}
      findings: {rename: Findings}
      plots: {rename: Plots}
