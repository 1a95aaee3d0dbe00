import gzip
import random
from pathlib import Path

import pysam
import pytest

from rnafate.errors import InputError
from rnafate.formats import genome as genome_module
from rnafate.formats.genome import open_genome
from rnafate.genomics.contigs import contig_key
from rnafate.sequence.bases import reverse_complement

CONTIGS = {
    name: "".join(random.Random(size).choices("ACGTacgtN", k=size))
    for name, size in (("chr1", 300_001), ("chrM", 120), ("short", 7))
}


def fasta(contigs=CONTIGS, width=60):
    return "".join(
        f">{name} a>b\n" + "".join(f"{bases[at : at + width]}\n" for at in range(0, len(bases), width))
        for name, bases in contigs.items()
    ).encode()


def indexed(path, text, bgzip=False):
    with pysam.BGZFile(str(path), "wb") if bgzip else path.open("wb") as stream:
        stream.write(text)
    pysam.faidx(str(path))


def assert_holds(path, contigs):
    chance = random.Random(0)
    with open_genome(path) as genome:
        assert genome.lengths == {name: len(bases) for name, bases in contigs.items()}
        for name, bases in contigs.items():
            assert genome.fetch(name, -2, len(bases) + 3).decode() == f"NN{bases}NNN"
            for _ in range(50):
                start, end = sorted(chance.choices(range(len(bases) + 1), k=2))
                assert genome.fetch(name, start, end).decode() == bases[start:end]


@pytest.mark.parametrize(
    "text",
    [
        fasta(),
        fasta(width=10**6).rstrip(),
        fasta().replace(b"\n", b"\r\n"),
        fasta().replace(b"GGG", b"G\n\nGG"),
        b"\xef\xbb\xbf" + fasta(),
        gzip.compress(fasta(), 1),
    ],
    ids=["plain", "unwrapped", "crlf", "ragged", "bom", "gzip"],
)
def test_a_genome_without_index_is_read_and_nothing_is_written_beside_it(tmp_path, text):
    (tmp_path / "genome").write_bytes(text)
    assert_holds(tmp_path / "genome", CONTIGS)
    assert [path.name for path in tmp_path.iterdir()] == ["genome"]


@pytest.mark.parametrize("bgzip", [False, True])
@pytest.mark.parametrize("width", [60, 10**6])
def test_an_index_that_fits_spares_the_pass_over_the_file(tmp_path, monkeypatch, bgzip, width):
    indexed(tmp_path / "genome", fasta(width=width), bgzip)
    monkeypatch.delattr(genome_module, "write_indexed_copy")
    monkeypatch.delattr(Path, "symlink_to")
    assert_holds(tmp_path / "genome", CONTIGS)


@pytest.mark.parametrize("bgzip", [False, True])
@pytest.mark.parametrize(
    ("contigs", "width"),
    [
        (CONTIGS, 70),
        (dict(reversed(CONTIGS.items())), 60),
        ({**CONTIGS, "more": "ACGT"}, 60),
        ({**CONTIGS, "short": "ACG"}, 60),
        ({**CONTIGS, "short": "ACGTAC"}, 60),
        ({**CONTIGS, "chrM": CONTIGS["chrM"][:-1]}, 60),
        ({**CONTIGS, "chr1": CONTIGS["chr1"][::-1]}, 60),
        ({name.upper(): bases for name, bases in CONTIGS.items()}, 60),
    ],
)
def test_a_stale_index_never_gives_wrong_sequence(tmp_path, contigs, width, bgzip):
    indexed(tmp_path / "genome", fasta(), bgzip)
    indexed(tmp_path / "new", fasta(contigs, width), bgzip)
    (tmp_path / "new").replace(tmp_path / "genome")
    assert_holds(tmp_path / "genome", contigs)


def test_contigs_are_found_under_their_aliases(tmp_path):
    (tmp_path / "genome").write_bytes(fasta())
    with open_genome(tmp_path / "genome") as genome:
        assert [genome.resolve(name) for name in ("1", "NC_000001.11", "MT", "chr10")] == [
            "chr1",
            "chr1",
            "chrM",
            None,
        ]
        assert genome.fetch("MT", 500, 503) == b"NNN"
    assert contig_key("chr1_KI270706v1_random") == contig_key("KI270706.1") != contig_key("chr1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"", "not a genome"),
        (b">a\nA\n>a\nC\n", "two contigs"),
        (gzip.compress(fasta(), 1)[:-99], "cut short"),
    ],
    ids=range(3),
)
def test_bad_genomes_are_refused(tmp_path, text, message):
    (tmp_path / "genome").write_bytes(text)
    with pytest.raises(InputError, match=message), open_genome(tmp_path / "genome"):
        pass


def test_reverse_complement_keeps_case():
    assert reverse_complement(b"AAcgNR") == b"YNcgTT"


def test_a_bgzip_genome_cut_between_blocks_is_refused_despite_its_index(tmp_path):
    indexed(path := tmp_path / "genome", fasta(), bgzip=True)
    last_block = int.from_bytes((tmp_path / "genome.gzi").read_bytes()[-16:-8], "little")
    path.write_bytes(path.read_bytes()[:last_block])
    with pytest.raises(InputError, match="cut short"), open_genome(path):
        pass
