- doc: The bundled model explains the nuclear label of real transcripts.
  job:
    Transcripts: {class: File, path: ../tools/test-data/transcripts.fa, filetype: fasta}
  outputs:
    Predictions:
      asserts:
        has_n_lines: {n: 192}
        has_line_matching: {expression: 'ENST00000418543\tok\tmrna\t1457\t0\.\d+\t.*'}
    Important features:
      asserts:
        has_line_matching: {expression: 'nuclear\t(rna|utr5|cds|utr3):[ACGT]+\t.*'}
        has_text_matching: {expression: '\nnucleolus\t', negate: true}
    Motifs:
      asserts:
        has_line_matching: {expression: 'nuclear\t\S+\t[ACGTRYSWKMBDHVN]{7,}\t.*'}
    Findings:
      asserts:
        has_text_matching: {expression: 'By location: .*nucleus \d+'}
    Report:
      asserts:
        has_text: {text: ENST00000418543}
