import gzip
import logging
import re
import shutil
import subprocess

import pytest

from rnafate.errors import InputError, UsageError
from rnafate.formats.genome import GenomeFile
from rnafate.formats.transcripts import read_transcripts


@pytest.fixture
def spliced(test_data, tmp_path):
    def read(text, **options):
        (tmp_path / "annotation").write_text(text)
        return list(
            read_transcripts(
                tmp_path / "annotation", genome=GenomeFile(test_data / "genome.fa.gz", **options)
            )
        )

    return read


@pytest.fixture
def assembly(test_data):
    return (test_data / "assembly.gtf").read_text()


@pytest.mark.skipif(not shutil.which("gffread"), reason="gffread is not installed")
def test_spliced_sequences_and_proteins_agree_with_gffread(test_data, tmp_path):
    for name in ("genome.fa", "annotation.gff3"):
        (tmp_path / name).write_bytes(gzip.decompress((test_data / f"{name}.gz").read_bytes()))
    subprocess.run(
        ["gffread", "-g", "genome.fa", "-w", "rna", "-x", "cds", "annotation.gff3"], cwd=tmp_path, check=True
    )
    rnas, coding = (
        {one.id: one.sequence for one in read_transcripts(tmp_path / name)} for name in ("rna", "cds")
    )
    ours = list(read_transcripts(test_data / "annotation.gff3.gz", genome=test_data / "genome.fa.gz"))
    assert {one.id: one.sequence for one in ours} == rnas
    assert {one.id: one.sequence[slice(*one.cds)] for one in ours if one.cds} == coding


def test_fasta_with_its_annotation_equals_the_annotation_with_its_genome(test_data, tmp_path):
    bare = re.sub(r"(>\w+).*", r"\1.7", (test_data / "transcripts.fa").read_text())
    (tmp_path / "bare.fa").write_text(bare)
    joined = read_transcripts(tmp_path / "bare.fa", test_data / "annotation.gff3.gz")
    direct = read_transcripts(test_data / "annotation.gff3.gz", genome=test_data / "genome.fa.gz")
    for one, other in zip(joined, direct, strict=True):
        assert (one.id, one.cds, one.coding, one.gene) == (
            f"{other.id}.7",
            other.cds,
            other.coding,
            other.gene,
        )
        assert one.junctions == other.junctions is not None


def test_only_what_holds_of_an_annotation_is_used(tmp_path, caplog):
    caplog.set_level(logging.INFO, "rnafate")
    (tmp_path / "a.bed").write_text(
        "".join(f"1\t0\t15\t{name}\t0\t-\t1\t12\t0\t2\t5,5\t0,10\n" for name in "abc")
    )
    (tmp_path / "a.fa").write_text(">a\nACGTACGTAC\n>b CDS=1-6\nACGTACGTAC\n>c\nACGT\n>d\nACGT\n")
    found = list(read_transcripts(tmp_path / "a.fa", tmp_path / "a.bed"))
    expected = [((3, 9), [5], True), ((0, 6), [5], True), (None, None, None), (None, None, None)]
    assert [(one.cds, one.junctions, one.coding) for one in found] == expected
    assert len(caplog.messages) == 1
    assert re.search("used for 2 of 4 transcripts.*id of 1.*add up to the sequence for 1", caplog.text)


@pytest.mark.parametrize("unknown", ".*?")
def test_an_unknown_strand_comes_from_the_splice_motif(spliced, assembly, unknown):
    stranded, guessed = spliced(assembly), spliced(re.sub(r"\t[+-]\t", f"\t{unknown}\t", assembly))
    pairs = [pair for pair in zip(stranded, guessed, strict=True) if len(pair[0].structure.exons) > 2]
    assert len(pairs) > 100
    assert all(one == other for one, other in pairs)


def test_transcripts_off_the_genome_keep_a_row_with_a_status(spliced, caplog):
    places = ("chr19_slice", 50), ("chr7", 50), ("chr19_slice", 900_000)
    found = spliced(
        "".join(f'{at}\tx\texon\t{end - 9}\t{end}\t.\t+\t.\ttranscript_id "t{end}"\n' for at, end in places)
    )
    expected = [("ok", 10), ("contig_not_in_genome", 0), ("beyond_contig_end", 0)]
    assert [(one.status, len(one.sequence)) for one in found] == expected
    assert len(caplog.messages) == 1


def test_no_contig_in_common_shows_names_from_both_files(spliced, assembly):
    with pytest.raises(InputError, match=r"this file has scaffold9 and that one has chr19_slice"):
        spliced(assembly.replace("chr19_slice", "scaffold9"))


@pytest.mark.parametrize(
    ("shift", "cause"), [(1, "1 too high"), (-1, "1 too low"), (37, "different assemblies")]
)
def test_shifted_coordinates_are_refused_unless_meant(spliced, assembly, shift, cause):
    moved = re.sub(
        r"\t(\d+)\t(\d+)\t1000", lambda at: f"\t{int(at[1]) + shift}\t{int(at[2]) + shift}\t.", assembly
    )
    with pytest.raises(InputError, match=f"{cause}.*--allow-noncanonical"):
        spliced(moved)
    assert len(spliced(moved, allow_noncanonical=True)) == assembly.count("\ttranscript\t")


def test_an_annotation_needs_a_genome_and_a_genome_is_no_transcript(test_data):
    with pytest.raises(UsageError, match="--genome"):
        list(read_transcripts(test_data / "assembly.gtf"))
    with pytest.raises(InputError, match="looks like a genome"):
        list(read_transcripts(test_data / "genome.fa.gz"))
