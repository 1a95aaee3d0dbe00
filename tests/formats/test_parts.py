import gzip

import pysam
import pytest

from rnafate.formats.annotation.read import read_structures
from rnafate.formats.genome import open_genome
from rnafate.formats.parts import split_records
from rnafate.formats.transcripts import read_transcripts

AWKWARD_GTF = """\
c\t.\texon\t1\t90\t.\t+\t.\ttranscript_id "a,b; c=%41"; gene_id "g é"; gene_biotype "lncRNA";
c\t.\texon\t201\t290\t.\t.\t.\ttranscript_id "unstranded";
c\t.\texon\t1\t90\t.\t-\t.\ttranscript_id "a,b; c=%41"; gene_id "g é";
c\t.\tCDS\t11\t60\t.\t-\t2\ttranscript_id "a,b; c=%41"; gene_id "g é";
c\t.\texon\t101\t190\t.\t+\t.\ttranscript_id "a,b; c=%41"; gene_id "g é";
d\t.\tCDS\t4\t90\t.\t+\t1\ttranscript_id "unstranded"; gene_name "N";
"""
AWKWARD_BED = "c\t0\t90\tx\t0\t+\t9\t30\t0\t2\t40,40,\t0,50,\r\nc\t5\t90\tx\t0\t+\t5\t5\t0\t1\t85\t0"
AWKWARD_FASTA = """\
>ENST1.2|ENSG1.1|-|-|N-201|N|9|lncRNA|\r
acgu\r
RYacg\r
>empty
>b CDS=1-6 gene:g
ATGTAA
>b CDS=1-600
ATGTAA"""


def dealt_back(path, folder, size, read):
    split_records(path, folder, size)
    parts = [list(read(part)) for part in sorted(folder.glob("part-*"))]
    assert max(map(len, parts)) <= size
    return [parts[at % len(parts)][at // len(parts)] for at in range(sum(map(len, parts)))]


@pytest.mark.parametrize(
    ("text", "read"),
    [(AWKWARD_GTF, read_structures), (AWKWARD_BED, read_structures), (AWKWARD_FASTA, read_transcripts)],
    ids=["gtf", "bed", "fasta"],
)
@pytest.mark.parametrize("size", [1, 3, 9])
def test_the_parts_read_as_the_whole_does(tmp_path, text, read, size):
    (path := tmp_path / "input").write_bytes(text.encode())
    assert dealt_back(path, tmp_path / "parts", size, read) == list(read(path))


@pytest.mark.parametrize(
    "name", ["refseq_mane.gff3.gz", "ucsc_refgene.gtf.gz", "ensembl_grch37.gtf.gz", "flair_isoforms.bed12.gz"]
)
def test_the_parts_of_a_real_annotation_read_as_the_whole_does(tmp_path, shared_data, name):
    path = shared_data / "introns" / "formats" / name
    assert dealt_back(path, tmp_path, 50, read_structures) == read_structures(path)


@pytest.mark.parametrize(
    ("command", "name"),
    [("predict", "transcripts.fa"), ("featurize", "annotation.gff3.gz"), ("intron-score", "assembly.gtf")],
)
def test_merged_results_are_those_of_one_run(rnafate, test_data, tmp_path, command, name):
    options = [] if name.endswith(".fa") else ["--genome", test_data / "genome.fa.gz"]
    whole = source = test_data / name
    if command == "intron-score":
        options += ["--junctions", test_data / "junctions.SJ.out.tab"]
        rnafate("intron-extract", whole, "-o", source := tmp_path / "introns.bed")
    rnafate("split", source, "--size", 70, "-o", tmp_path / "parts")
    parts = sorted((tmp_path / "parts").glob("part-*"))
    for part in parts:
        rnafate(command, part, *options, "-o", f"{part}.tsv")
    assert len(parts) > 2
    results = rnafate("merge", *(f"{part}.tsv" for part in parts)), rnafate(command, whole, *options)
    columns = 10 if command == "intron-score" else None  # an action depends on the transcript's other introns
    merged, at_once = ([line.split("\t")[:columns] for line in one.out.splitlines()] for one in results)
    assert merged == at_once


def test_an_empty_input_gives_one_empty_part_and_earlier_parts_go(rnafate, test_data, tmp_path):
    rnafate("split", test_data / "transcripts.fa", "--size", 50, "-o", tmp_path / "parts")
    (tmp_path / "empty").touch()
    rnafate("split", tmp_path / "empty", "--size", 50, "-o", tmp_path / "parts")
    assert [part.read_bytes() for part in (tmp_path / "parts").glob("part-*")] == [b""]


def test_a_fault_is_reported_at_its_line_of_the_whole(rnafate, tmp_path):
    (path := tmp_path / "in.fa").write_text(">a\nACGT\n>b\nAC-GT\n")
    assert "in.fa, line 4" in rnafate("split", path, "--size", 1, "-o", tmp_path / "parts", code=1).err
    assert not (tmp_path / "parts").exists()


@pytest.mark.parametrize(
    ("second", "message"),
    [("a\tc\n1\t2\n", "other columns"), ("a\tb\n1\t2\n3\t4\n", "too few rows"), ("PAR1\t\n", "not a TSV")],
)
def test_tables_that_are_not_of_one_split_are_refused(rnafate, tmp_path, second, message):
    (tmp_path / "1").write_text("a\tb\n1\t2\n")
    (tmp_path / "2").write_text(second)
    assert message in rnafate("merge", tmp_path / "1", tmp_path / "2", "-o", tmp_path / "out", code=1).err
    assert not (tmp_path / "out").exists()


def test_an_indexed_genome_has_the_index_of_samtools_and_is_not_read_again(rnafate, tmp_path, monkeypatch):
    contigs = {"long": "acGTN" * 2000, "short": "AC"}
    (path := tmp_path / "in.gz").write_bytes(
        gzip.compress(f">long x\r\n{contigs['long']}\r\n>short\nA\nC".encode())
    )
    rnafate("index", path, "-o", copy := tmp_path / "out.fa")
    pysam.faidx(str(copy), "--fai-idx", str(tmp_path / "peer.fai"))
    assert (tmp_path / "out.fa.fai").read_text() == (tmp_path / "peer.fai").read_text()
    monkeypatch.delattr("rnafate.formats.genome.write_indexed_copy")
    with open_genome(copy) as genome:
        assert {
            name: genome.fetch(name, 0, size).decode() for name, size in genome.lengths.items()
        } == contigs
