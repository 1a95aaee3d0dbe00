- doc: A transcript with a moved splice site is mended, and all are localized.
  job:
    Assembly: {class: File, path: ../tools/test-data/assembly.gtf, filetype: gtf}
    Genome: {class: File, path: ../tools/test-data/genome.fa.gz, filetype: fasta.gz}
    Reference annotation: {class: File, path: ../tools/test-data/annotation.gff3.gz, filetype: gff3.gz}
    Read support: {class: File, path: ../tools/test-data/junctions.SJ.out.tab, filetype: tabular}
  outputs:
    Intron scores:
      asserts:
        has_n_lines: {n: 306}
        has_line_matching: {expression: 'chr19_slice\t15525\t15702\t.*\tGT-AG\t1\tok\treal\t.*'}
    Changes:
      asserts:
        has_line_matching: {expression: 'STRG\.19\.7\tSTRG\.19\tmoved\tchr19_slice\t149989\t150171\t-\t.*'}
    Cleaned assembly:
      asserts:
        has_text: {text: 'transcript_id "STRG.1.1"'}
        not_has_text: {text: 'transcript_id "STRG.19.7"'}
    Predictions:
      asserts:
        has_line_matching: {expression: 'STRG\.1\.1\tok\t\w+\t585\t0\.\d+\t.*'}
    Findings:
      asserts:
        has_text_matching: {expression: '\b305\b'}
    Report:
      asserts:
        has_text: {text: shifted splice site}
