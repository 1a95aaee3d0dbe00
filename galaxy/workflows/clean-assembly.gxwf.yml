class: GalaxyWorkflow
label: "rnafate: clean my assembly, and localize it"
doc: Scores an assembly's introns, removes the transcripts that have a misaligned one, and predicts where the rest go.
license: MIT
creator:
  - class: Organization
    name: The rnafate developers
tags: [rnafate]
inputs:
  Assembly:
    type: data
    format: [gtf, gff3, bed]
    doc: Transcripts from StringTie, FLAIR, Iso-Seq or the like.
  Genome:
    type: data
    format: [fasta, fasta.gz]
    doc: The genome that the reads were aligned to.
  Reference annotation:
    type: data
    format: [gtf, gtf.gz, gff3, gff3.gz, bed]
    optional: true
    doc: Such as GENCODE. Its introns are never a reason to remove a transcript.
  Read support:
    type: data
    format: [interval, tabular, tabular.gz, unsorted.bam]
    optional: true
    doc: STAR's SJ.out.tab, junctions from regtools or recount3, or BAM.
outputs:
  Intron scores: {outputSource: score/scores}
  Intron track: {outputSource: score/track}
  Cleaned assembly: {outputSource: filter/cleaned}
  Removed transcripts: {outputSource: filter/removed}
  Predictions: {outputSource: predict/predictions}
  Findings: {outputSource: report/findings}
  Plots: {outputSource: report/plots}
  Report: {outputSource: report/report}
steps:
  score:
    tool_id: rnafate_intron_score
    tool_version: 0.1.0+galaxy0
    doc: Which introns are real.
    in:
      input: Assembly
      genome|fasta: Genome
      annotation: Reference annotation
      junctions: Read support
    state:
      genome: {source: history}
    out:
      scores: {rename: Intron scores}
      track: {rename: Intron track}
  filter:
    tool_id: rnafate_intron_filter
    tool_version: 0.1.0+galaxy0
    doc: The assembly without the transcripts that have a rejected intron.
    in:
      annotation: Assembly
      scores: score/scores
    out:
      cleaned: {rename: Cleaned assembly}
      removed: {rename: Removed transcripts}
  predict:
    tool_id: rnafate_predict
    tool_version: 0.1.0+galaxy0
    doc: Where each remaining RNA goes.
    in:
      input|transcripts: filter/cleaned
      input|genome|fasta: Genome
    state:
      input:
        kind: annotation
        genome: {source: history}
    out:
      predictions: {rename: Predictions}
  report:
    tool_id: rnafate_report
    tool_version: 0.1.0+galaxy0
    doc: All of that on one page.
    in:
      tables:
        source: [score/scores, filter/removed, predict/predictions]
    out:
      report: {rename: Report}
      findings: {rename: Findings}
      plots: {rename: Plots}
