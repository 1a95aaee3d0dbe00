def test_the_track_is_bed6_named_by_call_with_0_for_no_score(rnafate, test_data, tmp_path):
    introns, track = tmp_path / "introns.bed", tmp_path / "track.bed"
    introns.write_text("chr19_slice\t15525\t15702\ta\t0\t-\nelsewhere\t10\t500\tb\t0\t+\n")
    table = rnafate("intron-score", introns, "--genome", test_data / "genome.fa.gz", "--track", track).out
    score = round(1000 * float(table.splitlines()[1].split("\t")[4]))
    assert track.read_text() == f"chr19_slice\t15525\t15702\treal\t{score}\t-\nelsewhere\t10\t500\tNA\t0\t+\n"
