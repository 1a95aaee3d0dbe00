import io
import sys
from itertools import pairwise

import pytest

from rnafate.formats.annotation.read import read_structures
from rnafate.introns.extract import extract_introns
from rnafate.introns.repair.filter import filter_annotation

HEADER = "#chrom\tstart\tend\tname\tscore\tstrand\tmotif\tknown\tstatus\tcall\treason\n"
GOOD = "chr1\t20\t30\tn\t0.9\t+\tGT-AG\t0\tok\treal\tNA\n"
BAD = "chr1\t20\t35\tn\t0.1\t+\tGT-AA\t0\tok\tartifact\tweak acceptor\n"


def row(kind, start, end, attributes, strand="+", contig="1"):
    return f"{contig}\tsrc\t{kind}\t{start}\t{end}\t.\t{strand}\t.\t{attributes}\r\n"


def gtf(name, gene, second, **place):
    ids = f'gene_id "{gene}"; transcript_id "{name}"; note "a;b";'
    return (
        row("transcript", 1, 50, ids, **place)
        + row("exon", 1, 20, ids, **place)
        + row("exon", second, 50, ids, **place)
    )


KEPT, DOOMED = gtf("kept", "g", 31), gtf("doomed", "g", 36)


@pytest.fixture
def run(rnafate, tmp_path):
    def run(annotation, *options, scores=GOOD + BAD, code=0):
        (tmp_path / "in").write_bytes(annotation.encode())
        (tmp_path / "scores").write_text(HEADER + scores)
        printed = rnafate(
            "intron-filter", tmp_path / "in", "--scores", tmp_path / "scores", *options, code=code
        )
        return printed.err if code else printed.out

    return run


def test_gtf_loses_the_transcript_and_an_emptied_gene_and_nothing_else(run, tmp_path):
    start = "# comment\n" + row("gene", 1, 50, 'gene_id "g"; transcript_id "";')
    alone = row("gene", 1, 50, 'gene_id "h";') + gtf("alone", "h", 36)
    assert run(start + DOOMED + KEPT + alone, "--removed", tmp_path / "why") == start + KEPT
    assert (tmp_path / "why").read_text().splitlines() == [
        "transcript_id\tgene_id\tchrom\tstart\tend\tstrand\tscore\tmotif\tknown\tstatus\tcall\treason",
        "doomed\tg\t1\t20\t35\t+\t0.1\tGT-AA\t0\tok\tartifact\tweak acceptor",
        "alone\th\t1\t20\t35\t+\t0.1\tGT-AA\t0\tok\tartifact\tweak acceptor",
    ]


def test_gff3_children_keep_their_other_parents(run):
    def annotation(doomed):
        lines = [
            (True, "##gff-version 3\n" + row("gene", 1, 50, "ID=g") + row("mRNA", 1, 50, "ID=kept;Parent=g")),
            (
                True,
                row("exon", 1, 20, f"Parent={'a%2Cb,' * doomed}kept;Note=x")
                + row("exon", 31, 50, "Parent=kept"),
            ),
            (doomed, row("mRNA", 1, 50, "ID=a%2Cb;Parent=g") + row("exon", 36, 50, "Parent=a%2Cb")),
            (
                doomed,
                row("protein", 1, 50, "ID=p;Derives_from=a%2Cb") + row("domain", 1, 9, "ID=d;Parent=a%2Cb"),
            ),
            (
                doomed,
                row("site", 1, 1, "Parent=d")
                + row("gene", 1, 50, "ID=h")
                + row("lnc_RNA", 1, 50, "ID=c;Parent=h"),
            ),
            (doomed, row("exon", 1, 20, "Parent=c") + row("exon", 36, 50, "Parent=c")),
            (True, row("miRNA", 2, 9, f"ID=m{';Parent=c' * doomed}") + "##FASTA\n>1\nACGT\n"),
        ]
        return "".join(text for present, text in lines if present)

    assert run(annotation(True)) == annotation(False)


def test_bed12_loses_the_line_even_when_it_comes_from_a_pipe(rnafate, tmp_path, monkeypatch):
    lines = [f"1\t0\t50\tsame\t0\t+\t0\t0\t0\t2\t20,{50 - at}\t0,{at}\n" for at in (35, 30)]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("".join(["track x\n", *lines]).encode())))
    (tmp_path / "scores").write_text(HEADER + GOOD + BAD)
    assert rnafate("intron-filter", "-", "--scores", tmp_path / "scores").out == "track x\n" + lines[1]


@pytest.mark.parametrize(
    ("scores", "option"),
    [(BAD.replace("\t0\t", "\t1\t"), "--drop-known"), (BAD.replace("artifact", "NA"), "--drop-unscored")],
)
def test_known_and_unscored_introns_remove_nothing_unless_asked(run, scores, option):
    assert run(KEPT + DOOMED, scores=GOOD + scores) == KEPT + DOOMED
    assert run(KEPT + DOOMED, option, scores=GOOD + scores) == KEPT


def test_a_call_holds_for_its_own_contig_and_strand(run):
    others = gtf("doomed", "g", 36, strand="-") + gtf("doomed", "g", 36, contig="2")
    assert run(DOOMED + others + gtf("unstranded", "g", 36, strand=".")) == others


def test_an_intron_that_any_row_accepts_is_kept(run):
    assert run(DOOMED, scores=BAD + BAD.replace("artifact", "real")) == DOOMED


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        (BAD.replace("\t20\t", "\t21\t"), "does not belong"),
        ("", "does not belong"),
        (BAD.replace("chr1", "chr9"), "no contig in common"),
        (GOOD + BAD.replace("artifact", "maybe"), "line 3: call should be"),
        (BAD.replace("\t20\t", "\tNA\t"), "line 2: start and end"),
    ],
)
def test_a_wrong_table_is_refused_and_leaves_no_output(run, tmp_path, scores, message):
    assert message in run(KEPT + DOOMED, "-o", tmp_path / "out", scores=scores, code=1)
    assert not (tmp_path / "out").exists()


def test_neither_output_is_written_if_one_cannot_be(run, tmp_path):
    run(KEPT + DOOMED, "-o", tmp_path / "out", "--removed", tmp_path / "no" / "why", code=1)
    assert not (tmp_path / "out").exists()


def test_an_empty_chunk_passes(run):
    assert run("", scores="") == ""


@pytest.mark.parametrize("name", ["annotation.gff3.gz", "assembly.gtf"])
def test_what_remains_is_exactly_the_transcripts_without_a_rejected_intron(test_data, tmp_path, name):
    scores = extract_introns(test_data / name).assign(known=0, call="real")
    scores.loc[::9, "call"] = "artifact"
    rejected = set(scores[scores.call == "artifact"][["start", "end"]].itertuples(index=False, name=None))
    before = read_structures(test_data / name)
    expected = [one for one in before if not rejected & {(a[1], b[0]) for a, b in pairwise(one.exons)}]
    report = filter_annotation(test_data / name, scores, tmp_path / "out")
    assert 0 < len(expected) < len(before)
    assert read_structures(tmp_path / "out") == expected
    assert set(report.transcript_id) == {one.id for one in before} - {one.id for one in expected}


@pytest.mark.parametrize(
    ("action", "options", "goes"),
    [("keep", [], False), ("keep", ["--strict"], True), ("remove", [], True), ("correct", [], True)],
)
def test_the_action_decides_unless_the_filter_is_strict(rnafate, tmp_path, action, options, goes):
    (tmp_path / "in").write_bytes((KEPT + DOOMED).encode())
    lines = (
        f"{HEADER[:-1]}\taction\talternative",
        f"{GOOD[:-1]}\tkeep\tNA",
        f"{BAD[:-1]}\t{action}\t1:21-30:+",
    )
    (tmp_path / "scores").write_text("\n".join(lines))
    assert rnafate(
        "intron-filter", tmp_path / "in", "--scores", tmp_path / "scores", *options
    ).out == KEPT + DOOMED * (not goes)


@pytest.mark.parametrize("mode", ["wb", "w"])
def test_alignments_with_a_rejected_junction_go_and_all_else_stays(rnafate, tmp_path, mode):
    import pysam

    reads = {
        "good 0 1 1 60 20M10N9M * 0 0 * * ts:A:+": True,
        "bad 0 1 1 60 10M2D8M15N9M * 0 0 * * ts:A:+": False,
        "secondary 256 1 1 0 20M15N9M * 0 0 * *": False,
        "other_strand 16 1 1 60 20M15N9M * 0 0 * * ts:A:+": True,
        "unspliced 0 1 1 60 50M * 0 0 * *": True,
        "unmapped 4 * 0 0 * * 0 0 ACGT *": True,
    }
    with pysam.AlignmentFile(
        tmp_path / "in", mode, header={"SQ": [{"SN": "1", "LN": 99}], "CO": ["mine"]}
    ) as bam:
        for read in reads:
            bam.write(pysam.AlignedSegment.fromstring(read.replace(" ", "\t"), bam.header))
    (tmp_path / "scores").write_text(HEADER + GOOD + BAD)
    files = "--scores", tmp_path / "scores", "-o", tmp_path / "out", "--removed", tmp_path / "why"
    assert "dropped 2 of 6 alignments" in rnafate("intron-filter", tmp_path / "in", *files).err
    with pysam.AlignmentFile(tmp_path / "out") as bam:
        assert bam.header["CO"] == ["mine"] and bam.is_bam == (mode == "wb")
        assert [read.to_string().replace("\t", " ") for read in bam] == [
            read for read in reads if reads[read]
        ]
    assert (
        "dropped the alignments"
        in rnafate("report", tmp_path / "why", "-o", tmp_path / "page").err + (tmp_path / "page").read_text()
    )
