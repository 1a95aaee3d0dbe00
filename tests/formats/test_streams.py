import bz2
import gzip
import lzma
import subprocess
import sys

import pysam
import pytest

from rnafate.errors import InputError
from rnafate.formats.streams import open_source

TEXT = b">a\n" + b"ACGT" * 50_000 + b"\n"


def content(path):
    with open_source(path) as source:
        return source.stream.read()


def blocks_of(data):
    while data:
        size = int.from_bytes(data[16:18], "little") + 1
        yield data[:size]
        data = data[size:]


@pytest.fixture
def blocks(tmp_path):
    with pysam.BGZFile(str(tmp_path / "whole"), "wb") as stream:
        stream.write(TEXT)
    return list(blocks_of((tmp_path / "whole").read_bytes()))


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("name", ["input.dat", "input.gz"])
def test_compression_is_known_from_the_content(tmp_path, compress, name):
    (path := tmp_path / name).write_bytes(compress(TEXT))
    assert content(path) == TEXT
    if compress is not bytes:
        path.write_bytes(compress(TEXT)[:-9])
        with pytest.raises(InputError, match="cut short"):
            content(path)


def test_bgzip_cut_between_any_two_blocks_is_refused(tmp_path, blocks):
    for kept in range(1, len(blocks)):
        (tmp_path / "cut").write_bytes(b"".join(blocks[:kept]))
        with pytest.raises(InputError, match="cut short"):
            content(tmp_path / "cut")


def test_bgzip_joined_with_plain_gzip_is_whole(tmp_path, blocks):
    (tmp_path / "joined").write_bytes(b"".join(blocks) + gzip.compress(b">b\nA\n"))
    assert content(tmp_path / "joined") == TEXT + b">b\nA\n"


@pytest.mark.parametrize(("kept", "code"), [(None, 0), (-2, 1)])
def test_a_piped_bam_cut_between_blocks_is_refused(tmp_path, kept, code):
    with pysam.AlignmentFile(tmp_path / "bam", "wb", reference_names=["c"], reference_lengths=[9999]) as bam:
        for number in range(3000):
            bam.write(
                pysam.AlignedSegment.fromstring(f"r{number}\t0\tc\t1\t9\t9M99N9M\t*\t0\t0\t*\t*", bam.header)
            )
    data = b"".join(list(blocks_of((tmp_path / "bam").read_bytes()))[:kept])
    script = "import sys; from rnafate.cli.intron_extract import main; sys.exit(main(['-']))"
    run = subprocess.run([sys.executable, "-c", script], input=data, capture_output=True)
    assert (run.returncode, b"cut short" in run.stderr, b"\t3000\t" in run.stdout) == (code, code, not code)


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("predict", ">a\nACGT\n>géne\nACGT\n"),
        ("intron-extract", '#\n#\nc\t.\texon\t1\t9\t.\t+\t.\ttranscript_id "géne";\n'),
        ("intron-extract", "c\t1\t90\tn\n" * 20_000 + "c\t1\t90\tgéne\n"),
    ],
    ids=["fasta", "gtf", "beyond the head"],
)
def test_latin_1_is_refused_at_its_line(rnafate, tmp_path, command, text):
    (tmp_path / "input").write_bytes(text.encode("latin-1"))
    line = text[: text.index("é")].count("\n") + 1
    assert f"line {line}: is not UTF-8" in rnafate(command, tmp_path / "input", code=1).err
