- doc: A motif that only the nuclear RNAs hold is learned.
  job:
    Training transcripts: {class: File, path: ../tools/test-data/training.fa, filetype: fasta}
    Test transcripts: {class: File, path: ../tools/test-data/held_out.fa, filetype: fasta}
    Labels: {class: File, path: ../tools/test-data/labels.tsv, filetype: tabular}
  outputs:
    Cross-validated metrics:
      asserts:
        has_line_matching: {expression: 'sequence\tnuclear\t.*'}
    Test predictions:
      asserts:
        has_n_lines: {n: 21}
        not_has_text: {text: p_cytosol}
    Test metrics:
      asserts:
        has_line_matching: {expression: 'nuclear\tauroc\t(1|0\.9\d*)\t.*'}
