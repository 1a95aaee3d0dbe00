import gzip
import shutil
import subprocess

import numpy as np
import pytest

from rnafate import EvidenceFiles, correct_annotation, extract_introns, filter_annotation, score_introns
from rnafate.formats.annotation.read import read_structures

HEADER = "chrom\tstart\tend\tstrand\tknown\tcall\taction\talternative\n"
IDS = 'gene_id "g"; transcript_id "{}"; note "a;b";'


def correction(start, end, new_start, new_end, new_strand="+", strand="+"):
    return (
        f"chr1\t{start}\t{end}\t{strand}\t0\tartifact\tcorrect\tchr1:{new_start + 1}-{new_end}:{new_strand}\n"
    )


def rows(attributes, *cells, strand="+"):
    """Each of `cells` is a feature, its first and last base, and optionally its phase."""
    return "".join(
        f"1\tsrc\t{kind}\t{start}\t{end}\t.\t{strand}\t{(*phase, '.')[0]}\t{attributes}\r\n"
        for kind, start, end, *phase in map(str.split, cells)
    )


@pytest.fixture
def run(rnafate, tmp_path):
    def run(annotation, scores, *options, code=0):
        (tmp_path / "in").write_bytes(annotation.encode())
        (tmp_path / "scores").write_text(HEADER + scores)
        files = tmp_path / "in", "--scores", tmp_path / "scores", "--changes", tmp_path / "changes"
        printed = rnafate("intron-correct", *files, *options, code=code)
        if code:
            return printed.err
        return printed.out, [
            line.split("\t")[2] for line in (tmp_path / "changes").read_text().splitlines()[1:]
        ]

    return run


def test_only_the_coordinates_of_a_moved_junction_change(run, tmp_path):
    def annotation(at):
        return "# note\n" + rows(
            IDS.format("t"), "transcript 1 300", "exon 1 100", f"intron 101 {at - 1}", f"exon {at} 300"
        )

    assert run(annotation(206), correction(100, 205, 100, 200)) == (annotation(201), ["moved"])
    assert (tmp_path / "changes").read_text().splitlines()[
        1
    ] == "t\tg\tmoved\t1\t100\t205\t+\t100\t200\t+\tNA\tNA"


def test_bed12_gets_new_blocks_and_keeps_its_further_columns(run):
    line = "1\t0\t300\tt\t7\t{}\t{}\t0,0,9\t2\t{}\tmore\n"
    before = line.format("+", "10\t290", "100,95,\t0,205,")
    assert run(before, correction(100, 205, 100, 202))[0] == line.format("+", "10\t290", "100,98,\t0,202,")
    assert run(before, correction(100, 205, 99, 205, "-"))[0] == line.format("-", "0\t0", "99,95,\t0,205,")


def test_a_gene_flips_only_with_all_its_transcripts_and_a_transcript_with_all_its_introns(run):
    def annotation(strand):
        return rows('gene_id "g";', "gene 1 300", strand=strand) + rows(
            IDS.format("t"), "exon 1 100", "exon 201 300", strand=strand
        )

    flip = correction(100, 200, 100, 200, "-")
    assert run(annotation("+"), flip) == (annotation("-"), ["flipped"])
    longer = rows(IDS.format("u"), "exon 1 100", "exon 201 250", "exon 280 300")
    out, changes = run(annotation("+") + longer, flip)
    assert [line.split("\t")[6] for line in out.splitlines()] == list("+--+++") and changes == [
        "flipped",
        "not_corrected",
    ]


@pytest.mark.parametrize(
    ("strand", "before", "after"), [("+", (0, 2, 2), (0, 2, 1)), ("-", (0, 0, 0), (2, 0, 0))]
)
def test_a_cds_that_becomes_whole_gets_its_phases(run, strand, before, after):
    def annotation(at, phases):
        spans = "1 100", f"{at} 250", "301 400"
        outer = ("CDS 10 100", "CDS 301 310") if strand == "+" else ("CDS 9 100", "CDS 301 309")
        coding = outer[0], f"CDS {at} 250", outer[1]
        cds = (f"{row} {phase}" for row, phase in zip(coding, phases, strict=True))
        return rows(IDS.format("t"), *(f"exon {span}" for span in spans), *cds, strand=strand)

    # 91 + 49 + 10 bases on the plus strand, and 9 + 49 + 92 on the minus strand, are whole codons.
    assert run(annotation(203, before), correction(100, 202, 100, 201, strand, strand))[0] == annotation(
        202, after
    )


def test_a_cds_that_a_move_breaks_goes_and_the_transcript_stays(run):
    cds = "five_prime_utr 1 9", "CDS 10 100 0", "CDS 201 208 2", "three_prime_utr 209 300"
    exons, mended = (rows(IDS.format("t"), "exon 1 100", f"exon {at} 300") for at in (201, 200))
    shift = correction(100, 200, 100, 199)
    assert run(exons + rows(IDS.format("t"), *cds), shift) == (mended, ["moved", "cds_removed"])
    pieces = rows(IDS.format("t"), "exon 1 9", "exon 10 100", "exon 200 208", "exon 209 300")
    assert run(rows(IDS.format("t"), *cds), shift)[0] == pieces


@pytest.mark.parametrize(("codon", "changes"), [("TAA", ["moved", "cds_removed"]), ("CAA", ["moved"])])
def test_the_genome_shows_a_stop_codon_among_the_gained_bases(run, tmp_path, codon, changes):
    (tmp_path / "genome.fa").write_text(f">1\n{'C' * 197}{codon}{'C' * 100}\n")
    annotation = rows(IDS.format("t"), "exon 1 100", "exon 201 300", "CDS 11 100 0", "CDS 201 290 0")
    assert run(annotation, correction(100, 200, 100, 197), "--genome", tmp_path / "genome.fa")[1] == changes


def test_an_exon_that_gff3_shares_is_split_for_the_transcript_that_changes(run):
    start = "##gff-version 3\n" + rows("ID=a", "mRNA 1 400") + rows("ID=b", "mRNA 1 300")
    ends = rows("Parent=b", "exon 201 300") + rows("Parent=a", "exon 301 400")
    out, _ = run(start + rows("ID=e;Parent=a,b;x=y", "exon 1 100") + ends, correction(100, 200, 104, 200))
    assert (
        out
        == start
        + rows("ID=e;Parent=a;x=y", "exon 1 100")
        + rows("ID=e.corrected1;Parent=b;x=y", "exon 1 104")
        + ends
    )


@pytest.mark.parametrize(
    ("end", "changes"), [(300, ["moved", "merged"]), (320, ["moved", "merged"]), (900, ["moved"])]
)
def test_a_transcript_that_becomes_anothers_twin_is_merged(run, end, changes):
    true, twin = (rows(IDS.format(name), "exon 1 100", "exon 201 300") for name in ("true", "twin"))
    out, found = run(
        rows(IDS.format("t"), "exon 1 100", f"exon 206 {end}") + true + twin, correction(100, 205, 100, 200)
    )
    assert found == changes and out.endswith(true + twin) and ('"t"' in out) == (len(changes) == 1)


def test_a_move_that_would_swallow_an_exon_is_left_to_the_filter(run, rnafate, tmp_path):
    annotation = rows(IDS.format("t"), "exon 1 100", "exon 201 204")
    assert run(annotation, correction(100, 200, 100, 210)) == (annotation, ["not_corrected"])
    assert rnafate("intron-filter", tmp_path / "in", "--scores", tmp_path / "scores").out == ""


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("chr1:101-200:+", "NA", "no usable alternative"),
        ("chr1:", "chr2:", "another contig"),
        ("correct", "mend", "action should be"),
    ],
)
def test_a_table_that_was_edited_wrongly_is_refused(run, old, new, cause):
    scores = correction(100, 205, 100, 200).replace(old, new)
    assert cause in run(rows(IDS.format("t"), "exon 1 100", "exon 206 300"), scores, code=1)


def test_the_demo_assembly_gets_the_references_chains_and_the_filter_then_has_nothing_to_say(
    test_data, tmp_path, caplog
):
    assembly, reference = test_data / "assembly.gtf", test_data / "annotation.gff3.gz"
    scores = score_introns(assembly, test_data / "genome.fa.gz", EvidenceFiles(annotation=reference))
    correct_annotation(assembly, scores, tmp_path / "corrected")
    filter_annotation(tmp_path / "corrected", scores, tmp_path / "clean")
    true, before, after = (
        {tuple(one.introns) for one in read_structures(path)}
        for path in (reference, assembly, tmp_path / "clean")
    )
    assert true <= after and len(after - true) <= len(before - true) / 2
    assert "not in the table" not in caplog.text


@pytest.mark.skipif(not shutil.which("gffread"), reason="needs gffread")
@pytest.mark.parametrize("seed", range(3))
def test_after_random_moves_gffread_finds_the_new_exons_and_no_broken_cds(test_data, tmp_path, seed):
    source, genome, random = (
        test_data / "annotation.gff3.gz",
        tmp_path / "genome.fa",
        np.random.default_rng(seed),
    )
    genome.write_bytes(gzip.decompress((test_data / "genome.fa.gz").read_bytes()))
    scores = extract_introns(source).assign(call="artifact", action="keep")
    scores.loc[scores.sample(60, random_state=seed).index, "action"] = "correct"
    ends = (scores.end + random.choice([-6, -3, -1, 2, 3, 9], len(scores))).astype(str)
    scores["alternative"] = (
        scores.chrom + ":" + (scores.start + 1).astype(str) + "-" + ends + ":" + scores.strand
    )
    changes = correct_annotation(source, scores, tmp_path / "out", genome=genome)
    (tmp_path / "in").write_bytes(gzip.decompress(source.read_bytes()))

    def translated(path):
        text = subprocess.run(
            ["gffread", "-y", "-", "-g", genome, path], capture_output=True, check=True, text=True
        ).stdout
        return {record.split()[0]: "".join(record.splitlines()[1:]) for record in text.split(">")[1:]}

    before, after = translated(tmp_path / "in"), translated(tmp_path / "out")
    lost = set(changes.transcript_id[changes.change.isin(["cds_removed", "merged"])])
    assert (
        lost and set(after) == set(before) - lost and sum(before[name] != after[name] for name in after) > 3
    )
    assert all(protein.count(".") <= before[name].count(".") for name, protein in after.items())
    introns = {one.id: one.introns for one in read_structures(tmp_path / "out")}
    for row in changes[(changes.change == "moved") & changes.transcript_id.isin(introns)].itertuples():
        assert (row.new_start, row.new_end) in introns[row.transcript_id]
