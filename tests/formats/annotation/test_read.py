import gzip
import random
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rnafate.errors import InputError
from rnafate.formats import rows
from rnafate.formats.annotation.read import read_structures
from rnafate.genomics.transcript import Structure

IDS = 'gene_id "g"; transcript_id "t";'
EXONS = ((100, 200), (300, 400))


def row(kind, start, end, attributes=IDS, strand="+", phase=".", contig="1"):
    return f"{contig}\tx\t{kind}\t{start}\t{end}\t.\t{strand}\t{phase}\t{attributes}"


def exons(attributes=IDS, **more):
    return [row("exon", 101, 200, attributes, **more), row("exon", 301, 400, attributes, **more)]


def bed12(thick=(100, 100), name="t"):
    return f"1\t100\t400\t{name}\t0\t+\t{thick[0]}\t{thick[1]}\t0\t2\t100,100,\t0,200,"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("annotation") / "input.dat"

    def read(*lines):
        path.write_bytes("\n".join(lines).encode())
        return read_structures(path)

    return read


@pytest.mark.parametrize(
    "lines",
    [
        exons(),
        exons()[::-1],
        [*exons(), row("transcript", 101, 400)],
        [row("transcript", 101, 400, strand="."), *exons()],
        [f"{line}\r" for line in exons()],
        ["\ufefftrack name=x", "# note", "", exons()[0], "#" + "\t" * 9, exons()[1], ""],
        [row("gene", 1, 900, 'gene_id "g"; transcript_id "";'), *exons()],
        exons('note "a; transcript_id b"; ref_transcript_id "c"; transcript_id "t"; gene_id "g"'),
        exons("gene_id g; transcript_id t"),
        [row("exon", 101, 150), row("exon", 151, 200), row("exon", 301, 380), row("exon", 350, 400)],
        [*exons("Parent=t"), row("mRNA", 101, 400, "ID=t;Parent=g"), "##FASTA", ">1", "ACGT"],
        [
            "##gff-version 3",
            *["##sequence-region s 1 9"] * 4000,
            row("mRNA", 1, 400, "ID=t;Parent=g"),
            *exons("Parent=%74"),
        ],
        [row("V_gene_segment", 101, 400, "ID=t; Parent=g"), *exons("ID=e;Parent=t")],
    ],
    ids=range(13),
)
def test_dialects_give_the_same_transcript(read, lines):
    assert read(*lines) == [Structure("t", "1", "+", EXONS, gene_id="g")]


def test_cds_and_utr_rows_stand_in_for_exons(read):
    parts = (
        ("5UTR", 101, 150),
        ("CDS", 151, 200),
        ("CDS", 301, 340),
        ("stop_codon", 341, 343),
        ("3UTR", 344, 400),
    )
    assert read(*(row(*part) for part in parts)) == [Structure("t", "1", "+", EXONS, (150, 343), True, "g")]


@pytest.mark.parametrize(("strand", "cds"), [("+", (102, 400)), ("-", (100, 399))])
def test_an_incomplete_cds_starts_at_its_first_whole_codon(read, strand, cds):
    parts = row("CDS", 101, 200, IDS, strand, 2), row("CDS", 301, 400, IDS, strand, 1)
    assert read(*exons(strand=strand), *parts)[0].cds == cds


def test_a_first_codon_split_by_an_intron_is_passed_over(read):
    assert read(*exons(), row("CDS", 200, 200, phase=2), row("CDS", 301, 400, phase=1))[0].cds == (301, 400)


@pytest.mark.parametrize(
    ("kind", "attributes", "coding"),
    [
        ("transcript", "", None),
        ("mRNA", "", None),
        ("lnc_RNA", "", False),
        ("snoRNA", "", False),
        ("transcript", ";gene_type=other", None),
        ("transcript", ";gene_type=protein_coding", None),
        ("transcript", ";gene_type=lncRNA", False),
        ("transcript", ";gene_type=protein_coding;transcript_type=retained_intron", False),
        ("transcript", ";biotype=protein_coding", True),
        ("transcript", ";biotype=TEC", None),
    ],
)
def test_coding_is_only_what_the_annotation_says(read, kind, attributes, coding):
    assert read(row(kind, 101, 400, f"ID=t{attributes}"), *exons("Parent=t"))[0].coding is coding


def test_an_exon_belongs_to_each_of_its_parents(read):
    found = read(row("exon", 101, 200, "Parent=a%2C1,b"), row("exon", 301, 400, "Parent=b"))
    assert [(one.id, one.exons) for one in found] == [("a,1", EXONS[:1]), ("b", EXONS)]


def test_one_id_on_two_contigs_or_strands_is_separate_transcripts(read):
    found = read(*exons(contig="X"), *exons(contig="Y"), *exons(contig="Y", strand="-"))
    assert [(one.contig, one.strand, one.exons) for one in found] == [
        (*at, EXONS) for at in ("X+", "Y+", "Y-")
    ]


@pytest.mark.parametrize(("thick", "cds"), [((100, 100), None), ((100, 400), None), ((150, 343), (150, 343))])
def test_only_a_partial_thick_part_is_a_cds(read, thick, cds):
    assert read(bed12(thick)) == [Structure("t", "1", "+", EXONS, cds, cds and True)]


def test_a_file_without_transcripts_gives_none(read):
    assert read("") == read("##gff-version 3") == []


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([*exons(), "1\tx\texon\t5"], "line 3: .*cut short"),
        ([*exons(), row("exon", "5x", 9)], "line 3: the start.*'5x'"),
        ([*exons(), row("exon", 9, 5)], "line 3: the start"),
        ([*exons(), row("exon", 1, 10**20)], "line 3: the end"),
        ([*exons(), row("exon", 5, 9, strand="x")], "line 3: the strand"),
        (exons('gene_id "g";'), "line 1: an exon names no transcript"),
        ([bed12(), bed12().replace("100,100,", "100,")], "line 2: column 11"),
        ([bed12().replace("0,200,", "0,300,")], "beyond"),
        ([bed12().replace("0,200,", "100,300,")], "should count from column 2"),
        (["1\t5\t9\tn\t0\t+"], "not an annotation"),
        (["\0\1\2"], "binary"),
        (["\r".join(exons())], "carriage return"),
        (["some words"] * 2, "not in a known format"),
    ],
)
def test_bad_input_names_its_line_and_cause(read, lines, message):
    with pytest.raises(InputError, match=message):
        read(*lines)


@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(1, 60), st.integers(0, 9)), min_size=1, max_size=40),
    st.integers(1, 3000),
    st.sampled_from(['gene_id "{0}"; transcript_id "t{1}";', "Note={0};Parent=t{1}"]),
)
def test_exons_are_the_covered_bases_whatever_the_order_and_block_size(read, pieces, size, form):
    covered = {}
    for owner, start, length in pieces:
        covered.setdefault(f"t{owner}", set()).update(range(start - 1, start + length))
    # Ids far into the line, and alike but for their ends, must not be taken for one another.
    lines = [
        row("exon", start, start + length, form.format("g" * (300 if start > 40 else 1), owner))
        for owner, start, length in pieces
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rows, "BLOCK_BYTES", size)
        found = read(*lines)
    assert [one.id for one in found] == list(covered)
    for one in found:
        assert [base for exon in one.exons for base in range(*exon)] == sorted(covered[one.id])
        assert all(end not in covered[one.id] for _, end in one.exons)


def test_shuffled_rows_give_the_same_transcripts(read, test_data):
    lines = gzip.decompress((test_data / "annotation.gff3.gz").read_bytes()).decode().splitlines()[1:]
    random.Random(0).shuffle(lines)
    assert set(read(*lines)) == set(read_structures(test_data / "annotation.gff3.gz"))


@pytest.mark.skipif(not shutil.which("gffread"), reason="gffread is not installed")
def test_every_sample_agrees_with_gffread(shared_data, tmp_path):
    samples = sorted((shared_data / "introns").rglob("*.g[tf]f*.gz"))
    assert len(samples) > 15
    for sample in samples:
        text = gzip.decompress(sample.read_bytes())
        subprocess.run(
            ["gffread", "--bed", "-o", tmp_path / "peer"], input=text, check=True, capture_output=True
        )
        ours, theirs = (
            {(one.id, one.contig, one.strand, one.exons) for one in read_structures(path)}
            for path in (sample, tmp_path / "peer")
        )
        assert theirs <= ours, sample
        # gffread loses a pseudogene whose only exon comes before it; these two files are sorted so.
        assert [len(extra[3]) for extra in ours - theirs] == ([1, 1] if "chr21" in sample.name else []), (
            sample
        )
