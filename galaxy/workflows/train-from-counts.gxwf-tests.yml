- doc: The nuclear libraries are three times as deep, and a motif that only the nuclear RNAs hold is learned.
  job:
    Counts: {class: File, path: ../tools/test-data/counts.tsv, filetype: tabular}
    Transcripts: {class: File, path: ../tools/test-data/training.fa, filetype: fasta}
  outputs:
    Labels:
      asserts:
        has_line_matching: {expression: 'rna_2\t0\t-[12]\.\d+'}
    Cross-validated metrics:
      asserts:
        has_line_matching: {expression: 'sequence\tnuclear\t40\t40\t(1|0\.9\d*)\t.*'}
    Predictions:
      asserts:
        has_text: {text: nuclear_ratio_low}
