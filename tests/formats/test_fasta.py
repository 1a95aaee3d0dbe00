import gzip
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rnafate.errors import InputError
from rnafate.formats import fasta
from rnafate.formats.streams import open_source
from rnafate.genomics.transcript import Transcript

CLEAN = b">a CDS=3-11\nGGATGAAATAGCC\n>b\nACGTTT\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("fasta") / "input.dat"

    def read(text):
        path.write_bytes(text)
        with open_source(path) as source:
            return list(fasta.read_fasta(source))

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(b"T", b"U"),
        CLEAN.replace(b"GGATG", b"ggatg"),
        CLEAN.replace(b"\n", b"\r\n"),
        CLEAN.replace(b"GGATG", b"GGA\nTG\n"),
        b"\n \n" + CLEAN.replace(b"\n", b"\n\n"),
        b"\xef\xbb\xbf" + CLEAN,
        CLEAN.rstrip(),
        gzip.compress(CLEAN, mtime=0),
        gzip.compress(CLEAN[:9], mtime=0) + gzip.compress(CLEAN[9:], mtime=0),
        CLEAN.replace(b">a", b">a\tA>G variant").replace(b">b", b"> b caf\xc3\xa9"),
    ],
)
def test_saved_forms_read_the_same(read, text):
    assert read(text) == [Transcript("a", b"GGATGAAATAGCC", (2, 11), True), Transcript("b", b"ACGTTT")]


def test_gencode_headers_give_id_gene_cds_and_biotype(read):
    coding, noncoding = read(
        b">ENST01.2|ENSG01.5|OTTG|OTTT|A-201|A|13|UTR5:1-2|CDS:3-11|UTR3:12-13|\nGGATGAAATAGCC\n"
        b">ENST02.1|ENSG01.5|-|-|A-202|A|4|retained_intron|\nACGT\n"
    )
    assert (coding.id, coding.gene, coding.cds, coding.coding) == ("ENST01.2", "ENSG01.5", (2, 11), True)
    assert (noncoding.id, noncoding.cds, noncoding.coding) == ("ENST02.1", None, False)


def test_other_ids_with_bars_stay_whole(read):
    assert read(b">gi|1|ref|NM_1.1| x\nA\n")[0].id == "gi|1|ref|NM_1.1|"


def test_a_cds_beyond_the_sequence_is_left_out_with_a_warning(read, caplog):
    assert read(b">a CDS=2-90\nACGT\n") == [Transcript("a", b"ACGT", None, True)]
    assert "does not fit" in caplog.text


def test_ambiguity_codes_become_n(read):
    assert read(b">a\nARYswkMBDHVNt\n")[0].sequence == b"A" + b"N" * 11 + b"T"


def test_empty_and_repeated_records_are_kept(read):
    assert [(one.id, one.sequence) for one in read(b">a\n>a\nNN\n>b")] == [
        ("a", b""),
        ("a", b"NN"),
        ("b", b""),
    ]


def test_an_empty_file_has_no_records(read):
    assert read(b"") == read(b"\n\n") == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b">a\nACGT\n>p\nMAAA\nMKLVEF\n", "line 5: p holds 'L'.*protein"),
        (b">a\nAC-GT\n", "alignment gaps"),
        (b">chr19\n" + b"ACGT" * 30_000, "genome"),
        (b">x\n" + b"A" * (fasta.MAX_TRANSCRIPT_LENGTH + 1), "limit"),
        (b">x\n" + b"A" * (4 * fasta.MAX_TRANSCRIPT_LENGTH), "limit"),
        (b"ACGT\n", "not FASTA"),
        (b">\nACGT\n", "no id"),
        (b">a\rACGT\r", "carriage return"),
        (gzip.compress(CLEAN, mtime=0)[:-9], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_megabase_transcript_is_read(read):
    assert len(read(b">titan\n" + b"ACGTACGTAC\n" * 100_000)[0].sequence) == 1_000_000


@given(st.lists(st.text("ACGT", max_size=30), max_size=6), st.integers(1, 20))
def test_records_do_not_depend_on_where_blocks_end(read, sequences, size):
    text = "".join(f">r{at} a>b\n{one[:7]}\n{one[7:]}\n" for at, one in enumerate(sequences))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fasta, "CHUNK_BYTES", size + max(map(len, sequences), default=0) + 16)
        assert [one.sequence.decode() for one in read(text.encode())] == sequences


def test_reading_transcripts_needs_no_heavy_library():
    code = "import sys, rnafate.formats.transcripts; sys.exit(bool({'pandas', 'pysam'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b">a\nACGT>b\nACGT\n", "line 2: .*line of its own"),
        (b">a\n  1 acgt\n", "position numbers"),
        (CLEAN + b"\xef\xbb\xbf" + CLEAN, "line 5: .*ufeff.*invisible"),
    ],
)
def test_traces_of_pasting_and_joining_are_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
