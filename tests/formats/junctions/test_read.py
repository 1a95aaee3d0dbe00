import gzip
import io
import sys

import numpy as np
import pysam
import pytest

from rnafate.errors import InputError
from rnafate.formats.junctions.read import open_junctions, read_introns
from rnafate.genomics.intron import Introns

SNAPTRON = "7\tchr19\t1001\t2000\t1000\t-\t1\tGT\tAG\t0\t0\t{}\t2\t9\t4.5\t4.5\t0\n"
SAM_HEADER = "@HD\tVN:1.6\n@SQ\tSN:chr19\tLN:9000\n"
WITH_NINE_READS = {
    "bed": "chr19\t1000\t2000\tj\t9\t-\n",
    "typed bed": "track name=a description=b c d e f\nchr19  1000 2000 j 9 -",
    "bed from R": "chrom\tstart\tend\tname\tscore\tstrand\r\nchr19\t1e+03\t2000.0\tj\t9\t-\r\n",
    "quoted bed": '"chr19"\t1000\t2000\t"j"\t9\t"-"\n',
    "bed from pandas": "0\t1\t2\t3\t4\t5\nchr19\t1000\t2000\tj\t9\t-\n",
    "bed from write.csv": '"",X.chrom,start,end,name,score,strand\n"1","chr19",1000,2000,"j",9,"-"\n',
    "bed reordered": "chrom\tstart\tend\tstrand\tscore\tname\nchr19\t1000\t2000\t-\t9\tj\n",
    "bed joined with cat": "# first file\n\ufeffchr19\t1000\t2000\tj\t9\t-\n",
    "star": "chr19\t1001\t2000\t2\t2\t0\t9\t4\t38\n",
    "regtools": "chr19\t950\t2030\tJUNC00000001\t9\t-\t950\t2030\t255,0,0\t2\t50,30\t0,1050\n",
    "snaptron": SNAPTRON.format(",1:4,2:5"),
    "snaptron service": "DataSource:Type\tsnaptron_id\nSRAv2:I\t" + SNAPTRON.format(",1:4" * 30_000),
    "sam": SAM_HEADER + "r\t0\tchr19\t991\t60\t2S4M1I2D4M1000N9M\t*\t0\t0\t*\t*\tXS:A:-\n" * 9,
}


def read_junctions(path):
    with open_junctions(path) as (_, batches):
        yield from batches


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "input").write_bytes(text.encode())
        return tmp_path / "input"

    return save


@pytest.fixture
def bam(saved, tmp_path):
    reads = [(0, "ts:A:+"), (16, "ts:A:-"), (0, "XS:i:7"), (256, "ts:A:+"), (2048, "ts:A:+"), (512, "ts:A:+")]
    lines = [f"r\t{flag}\tchr19\t991\t60\t10M1000N10M\t*\t0\t0\t*\t*\t{tag}\n" for flag, tag in reads]
    lines.append("r\t16\tchr19\t1\t60\t5=20N5X30D5M\t*\t0\t0\t*\t*\tts:A:+\n")
    with (
        pysam.AlignmentFile(saved(SAM_HEADER + "".join(lines))) as sam,
        pysam.AlignmentFile(tmp_path / "bam", "wb", template=sam) as out,
    ):
        for read in sam:
            out.write(read)
    return tmp_path / "bam"


@pytest.mark.parametrize("form", WITH_NINE_READS)
def test_every_junction_format_gives_the_same_intron_and_count(saved, form):
    path = saved(WITH_NINE_READS[form])
    for introns in (read_introns(path), *read_junctions(path)):
        assert (introns.contig[0], introns.start[0], introns.end[0], introns.strand[0]) == (
            "chr19",
            1000,
            2000,
            "-",
        )
        assert introns.support.tolist() == [9]


def test_an_annotation_gives_that_intron_too_but_no_read_counts(saved):
    path = saved(
        "".join(f'chr19\tx\texon\t{at}\t.\t-\t.\ttranscript_id "t";\n' for at in ("9\t1000", "2001\t2100"))
    )
    assert (read_introns(path).coordinates(), read_introns(path).support) == (["chr19:1001-2000:-"], None)
    with pytest.raises(InputError, match="no read counts"):
        list(read_junctions(path))


@pytest.mark.parametrize(
    ("typed", "strand"),
    [
        ("chr19:1001-2000:+", "+"),
        (" chr19:1,001\u20132,000 (\u2212)", "-"),
        ("chr19:1001..2000", "."),
        ("chr19:1001-2000:-", "-"),
    ],
)
def test_a_typed_coordinate_is_one_based(typed, strand):
    introns = read_introns(typed)
    assert (introns.start.tolist(), introns.end.tolist(), introns.strand.tolist()) == (
        [1000],
        [2000],
        [strand],
    )


@pytest.mark.parametrize("typed", ["chr19:2000-1001:+", "chr19:0-50", "chr19:1001", "chr1:1-99999999"])
def test_a_mistyped_coordinate_is_refused(typed):
    with pytest.raises(InputError, match=r"lowest base|such as chr19"):
        read_introns(typed)


def test_bed_keeps_order_names_and_duplicates(saved):
    introns = read_introns(saved("2\t50\t90\tb\t0\t*\n1\t5\t9\tNA\t0\t+\n2\t50\t90\tb\t0\t?\n"))
    assert introns.coordinates() == ["2:51-90:.", "1:6-9:+", "2:51-90:."]
    assert introns.name.tolist() == ["b", "NA", "b"]
    assert [(name, rows.tolist()) for name, rows in introns.by_contig()] == [("1", [1]), ("2", [0, 2])]


def test_primary_alignments_are_counted_on_the_transcripts_strand(bam, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(bam.read_bytes())))
    for introns in (read_introns(bam), read_introns("-")):
        assert introns.coordinates() == ["chr19:6-25:-", "chr19:1001-2000:+"]
        assert introns.support.tolist() == [1, 3]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-28],
        lambda data: data[:-50],
        lambda data: gzip.compress(gzip.decompress(data)[:-9]),
    ],
)
def test_a_truncated_bam_is_refused(bam, damage):
    bam.write_bytes(damage(bam.read_bytes()))
    with pytest.raises(InputError, match="cut short"):
        read_introns(bam)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1\t5\t9\tn\t1\t+\n1\t9\t9\tn\t1\t+\n", "line 2: start and end"),
        ("\t5\t9\tn\t1\t+\n", "line 1: the contig"),
        ("1\t-5\t9\tn\t1\t+\n", "line 1: the start"),
        ("1\t5\t90000000\tn\t1\t+\n", "limit"),
        ("1\t5\t9\n", "no read count"),
        (">a\nACGT\n", "is FASTA"),
    ],
)
def test_bad_junctions_name_the_cause(saved, text, message):
    with pytest.raises(InputError, match=message):
        list(read_junctions(saved(text)))


def test_a_large_table_comes_in_batches(saved):
    batches = list(
        read_junctions(
            saved("".join(f"chr1\t{at}\t{at + 99}\t1\t1\t0\t3\t0\t38\n" for at in range(1, 90_001)))
        )
    )
    assert len(batches) > 1
    np.testing.assert_array_equal(Introns.concatenate(batches).start, np.arange(90_000))


def test_real_alignments_agree_with_pysam(shared_data):
    path = shared_data / "introns/human/grch38_chr19/evidence/ENCODE_pacbio_rep1.minimap2.bam"
    with pysam.AlignmentFile(path) as reads:
        expected = reads.find_introns(read for read in reads if not read.is_supplementary)
    introns = read_introns(path)
    assert set(zip(introns.start.tolist(), introns.end.tolist(), strict=True)) == set(expected)
    assert introns.support.sum() == expected.total()


def test_real_snaptron_rows_give_their_summed_coverage(shared_data):
    introns = read_introns(shared_data / "introns/formats/snaptron_srav2.tsv.gz")
    assert (len(introns), introns.coordinates()[0], introns.support[0]) == (
        9,
        "chr2:29532117-29694849:-",
        14607,
    )


@pytest.mark.parametrize("corner", ["\t", "", "\t#"])
def test_row_numbers_are_not_taken_for_contigs(saved, corner):
    text = corner + "chrom\tstart\tend\tname\tscore\tstrand\n1\t19\t1000\t2000\tj\t9\t-\n"
    assert read_introns(saved(text)).coordinates() == ["19:1001-2000:-"]


@pytest.mark.parametrize(
    "text",
    [
        "seqnames\tstart\tend\twidth\tstrand\nchr19\t1001\t2000\t1000\t-\n",
        "\tchrom\tstart\tend\n0\t19\t1000\t2000\n",
        "chrom\tstart\tend\tstrand\nchr19\t1000\t2000\t-\n",
    ],
)
def test_a_table_whose_header_is_not_that_of_bed_is_refused(saved, text):
    with pytest.raises(InputError, match="not in BED's layout"):
        read_introns(saved(text))


@pytest.mark.parametrize("separator", ["\t", ","])
def test_counts_of_transcripts_do_not_become_reads_when_saved_again(saved, separator):
    header = '"#Chrom" "Start" "End" "Name" "Score" "Strand" "Support" "Transcript_ids" "Gene_ids"\n'
    introns = read_introns(saved((header + "chr19 1000 2000 j 1 - 1 t g\n").replace(" ", separator)))
    assert (introns.support, introns.transcript_ids.tolist()) == (None, ["t"])


@pytest.mark.parametrize(
    ("text", "message"), [("@r\nACGT\n+\nIIII\n", "is FASTQ"), ("ACGU\nACGU\n", "sequence with no header")]
)
def test_sequences_that_are_not_fasta_are_called_by_name(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_introns(saved(text))


def test_an_annotation_stripped_of_its_exons_gets_a_warning(saved, caplog):
    assert not len(read_introns(saved("1\tx\tmRNA\t1\t900\t.\t+\t.\tID=t\n")))
    assert "no exon or CDS rows" in caplog.text


def test_an_absurd_score_is_no_read_count(saved):
    with pytest.raises(InputError, match="no read count"):
        list(read_junctions(saved("chr19\t1000\t2000\tj\t1e999\t-\n")))


def test_block_lists_take_only_plain_digits(saved):
    with pytest.raises(InputError, match="column 12"):
        read_introns(saved(WITH_NINE_READS["regtools"].replace("0,1050", "0,\u0663")))
