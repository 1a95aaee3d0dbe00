import re
from itertools import pairwise

import pandas as pd

from rnafate.formats.annotation.read import read_structures
from rnafate.formats.junctions.read import read_introns
from rnafate.introns.extract import extract_introns

HEADER = "#chrom\tstart\tend\tname\tscore\tstrand\tsupport\ttranscript_ids\tgene_ids\n"


def test_each_intron_lists_its_transcripts_and_genes(test_data):
    expected = {}
    for one in read_structures(test_data / "annotation.gff3.gz"):
        for left, right in pairwise(one.exons):
            expected.setdefault((left[1], right[0], one.strand), []).append(one)
    table = extract_introns(test_data / "annotation.gff3.gz")
    assert list(zip(table.start, table.end, table.strand, strict=True)) == sorted(expected)
    for row in table.itertuples():
        holders = expected[row.start, row.end, row.strand]
        assert (row.support, row.transcript_ids.split(",")) == (len(holders), [one.id for one in holders])
        assert sorted(row.gene_ids.split(",")) == sorted({one.gene_id for one in holders})


def test_repeated_junctions_are_summed_and_the_bed_score_is_capped(rnafate, tmp_path):
    (tmp_path / "in").write_text("2\t5\t90\t.\t1234567\t+\n10\t7\t80\tj\t2\t-\n2\t5\t90\t.\t1\t+\n")
    rows = "10\t7\t80\tj\t2\t-\t2\tNA\tNA\n2\t5\t90\t2:6-90:+\t1000\t+\t1234568\tNA\tNA\n"
    assert rnafate("intron-extract", tmp_path / "in").out == HEADER + rows


def test_its_own_output_reads_back_and_transcripts_are_not_taken_for_reads(rnafate, test_data, tmp_path):
    for name, has_reads in (("assembly.gtf", False), ("junctions.SJ.out.tab", True)):
        rnafate("intron-extract", test_data / name, "-o", tmp_path / "out.bed.gz")
        pd.testing.assert_frame_equal(
            extract_introns(tmp_path / "out.bed.gz"), extract_introns(test_data / name)
        )
        assert (read_introns(tmp_path / "out.bed.gz").support is not None) == has_reads


def test_a_genome_supplies_unknown_strands(test_data, tmp_path):
    (tmp_path / "in").write_text(re.sub(r"\t[+-]\t", "\t.\t", (test_data / "assembly.gtf").read_text()))
    found = extract_introns(tmp_path / "in", test_data / "genome.fa.gz")
    known = found[found.strand != "."]
    assert len(known) > 0.95 * len(found)
    assert set(known.name) <= set(extract_introns(test_data / "assembly.gtf").name)


def test_one_based_starts_in_bed_are_named_as_the_cause(rnafate, test_data, tmp_path):
    table = extract_introns(test_data / "assembly.gtf").query("end - start > 9")
    table.assign(start=table.start + 1).iloc[:, :6].to_csv(tmp_path / "in", sep="\t", index=False)
    arguments = (
        "intron-extract",
        tmp_path / "in",
        "--genome",
        test_data / "genome.fa.gz",
        "-o",
        tmp_path / "out",
    )
    assert "starts look 1-based" in rnafate(*arguments, code=1).err
    assert not (tmp_path / "out").exists()
    rnafate(*arguments, "--allow-noncanonical")


def test_an_empty_input_gives_only_the_header(rnafate, test_data, tmp_path):
    for text in ("", HEADER, '1\tx\texon\t1\t9\t.\t+\t.\ttranscript_id "t";\n'):
        (tmp_path / "in").write_text(text.replace("1\tx", "chr19_slice\tx"))
        assert (
            rnafate("intron-extract", tmp_path / "in", "--genome", test_data / "genome.fa.gz").out == HEADER
        )


def test_gencode_v30_has_its_known_number_of_introns(shared_data):
    assert (
        len(read_introns(shared_data / "introns/human/gencode.v30.GRCh38.all_chromosomes.bed12.gz"))
        == 364_419
    )
