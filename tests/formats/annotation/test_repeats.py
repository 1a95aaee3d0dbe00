import gzip

import pytest

from rnafate.errors import InputError
from rnafate.formats.annotation.repeats import read_repeats

MASKER = "  463  1.3  0.6  1.7  chr1   101   200 (9800) C  AluY   SINE/Alu   (0) 311  1  7\n"
RMSK = "463\t13\t6\t17\tchr1\t100\t200\t-9800\t+\tAluY\tSINE\tAlu\t1\t311\t0\t7\n"
FORMS = {
    "RepeatMasker": "   SW  perc perc perc  query  position\nscore  div. del. ins.  sequence  begin\n\n"
    + MASKER,
    "RepeatMasker without a header": MASKER,
    "RepeatMasker with CRLF": MASKER.replace("\n", "\r\n"),
    "rmsk": "585\t" + RMSK,
    "rmsk with a header": "#bin\tswScore\n585\t" + RMSK,
    "rmsk without bins": RMSK,
    "GRanges": "seqnames\tstart\tend\twidth\tstrand\nchr1\t101\t200\t100\t+\n",
    "GRanges by write.table": '"seqnames"\t"start"\t"end"\t"width"\n"1"\t"chr1"\t101\t200\t100\n',
    "BED3": "track name=rmsk\nchr1\t100\t200\n",
    "BED with a header": "chrom\tstart\tend\nchr1\t100\t200\n",
    "GFF": '##gff-version 2\nchr1\tRepeatMasker\tsimilarity\t101\t200\t1.3\t+\t.\tTarget "AluY" 1 311\n',
}


def spans(path):
    return [span for block in read_repeats(path) for span in zip(*block[:3], strict=True)]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_span(tmp_path, form):
    (path := tmp_path / "repeats.dat").write_bytes(gzip.compress(FORMS[form].encode()))
    assert spans(path) == [("chr1", 100, 200)]


@pytest.mark.parametrize(
    "text", ["", "chrom\tstart\tend\n", "There were no repetitive sequences detected in x.fa\n"]
)
def test_a_file_without_repeats_gives_none(tmp_path, text):
    (path := tmp_path / "repeats").write_text(text)
    assert spans(path) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MASKER + "  463  1.3  0.6", "line 2: columns 6 and 7 of RepeatMasker output"),
        (">chr1\nacgt\n", "--soft-masked"),
        ("chr1\t200\t100\n", "line 1: the start is after"),
        ("some words\nmore words\n", "not in a known format"),
    ],
)
def test_bad_input_is_named(tmp_path, text, cause):
    (path := tmp_path / "repeats").write_text(text)
    with pytest.raises(InputError, match=cause):
        spans(path)


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("repeatmasker_fly.out.gz", ("chr2L", 1, 154)),
        ("repeatmasker_bedops.out.gz", ("NT_001227", 85630, 87837)),
        ("ucsc_rmsk_hg38.txt.gz", ("chr1", 10000, 10468)),
        ("ucsc_rmsk_hg19_granges.tsv.gz", ("chr2", 152000095, 152000231)),
    ],
)
def test_real_samples_are_read(shared_data, name, first):
    assert spans(shared_data / "introns/formats" / name)[0] == first


def test_a_first_row_that_starts_with_an_empty_cell_is_refused(tmp_path):
    (tmp_path / "repeats").write_text("\t463\tx\n")
    with pytest.raises(InputError, match="not in a known format"):
        list(read_repeats(tmp_path / "repeats"))
