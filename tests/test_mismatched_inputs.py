"""Files that do not belong together give an error, or the result without the one that does not belong."""

import gzip
import random
import re

import pytest

import rnafate as api


@pytest.fixture
def genome(test_data):
    return test_data / "genome.fa.gz"


@pytest.fixture
def changed(test_data, tmp_path):
    """The assembly, with a function applied to the cells of each row; it returns False to drop the row."""

    def write(change, name="assembly.gtf"):
        data = (test_data / name).read_bytes()
        lines = (gzip.decompress(data) if name.endswith(".gz") else data).decode().splitlines()
        rows = [line.split("\t") for line in lines if not line.startswith("#")]
        (tmp_path / "changed").write_text(
            "".join("\t".join(row) + "\n" for row in rows if change(row) is not False)
        )
        return tmp_path / "changed"

    return write


def move(row, by=777):
    row[3:5] = str(int(row[3]) + by), str(int(row[4]) + by)


def gene(row):
    return int(re.search(r"STRG\.(\d+)", row[8])[1])


def invert(row):
    row[6] = {"+": "-", "-": "+"}.get(row[6], ".")


MISMATCHES = {
    "wholly shifted": (move, "different assemblies"),
    "a few transcripts": (lambda row: gene(row) <= 2 and move(row), "different assemblies"),
    "shifted beyond a point": (lambda row: (gene(row) > 22 and move(row)) or None, "at least in part"),
    "every other gene shifted": (lambda row: (gene(row) % 2 and move(row)) or None, "at least in part"),
    "off by one in part": (lambda row: (gene(row) % 3 == 0 and move(row, 1)) or None, "1 too high"),
    "inverted": (invert, "strands seem to be inverted"),
}


@pytest.mark.parametrize(("change", "cause"), MISMATCHES.values(), ids=MISMATCHES)
def test_coordinates_that_do_not_fit_stop_every_command(change, cause, changed, genome, test_data, rnafate):
    path = changed(change)
    for arguments in (
        ["predict", path],
        ["intron-extract", path],
        ["intron-score", path],
        ["intron-score", test_data / "assembly.gtf", "--annotation", path],
    ):
        error = rnafate(*arguments, "--genome", genome, code=1).err
        assert all(part in error for part in (f"{path}: ", cause, "--allow-noncanonical")), error
    rnafate("intron-extract", path, "--genome", genome, "--allow-noncanonical")


@pytest.mark.parametrize("rows", [2, 12, 99])
def test_a_short_bed_that_counts_from_one_is_refused(rows, test_data, genome):
    introns = api.extract_introns(test_data / "annotation.gff3.gz").query("end - start > 50")[:rows]
    with pytest.raises(api.InputError, match="1-based"):
        api.score_introns(introns.assign(start=introns["start"] + 1), genome)


def test_any_part_of_a_sound_assembly_passes(changed, genome):
    for seed in range(15):
        genes = set(random.Random(seed).sample(range(1, 30), seed + 1))
        assert len(api.extract_introns(changed(lambda row, genes=genes: gene(row) in genes), genome))


@pytest.mark.parametrize("text", ["", "##gff-version 3\n"])
def test_an_empty_reference_is_refused(text, test_data, genome, tmp_path):
    (tmp_path / "empty").write_text(text)
    with pytest.raises(api.InputError, match="no spliced transcript"):
        api.score_introns(test_data / "assembly.gtf", genome, api.EvidenceFiles(tmp_path / "empty"))


@pytest.mark.parametrize(
    "row",
    [
        " 463 1.3 0.6 1.7 chr19_slice 101 468 ({}) + A B 1 463 (0) 1\n",
        "585\t463\t13\t6\t17\tchr19_slice\t100\t468\t-{}\t+\tA\tB\tC\t1\t471\t0\t1\n",
    ],
)
def test_repeats_of_another_assembly_are_refused(row, genome, tmp_path):
    length = len(b"".join(gzip.decompress(genome.read_bytes()).splitlines()[1:]))
    evidence, intron = api.EvidenceFiles(repeats=tmp_path / "repeats"), "chr19_slice:241203-241270:+"
    evidence.repeats.write_text(row.format(length - 468))
    assert len(api.score_introns(intron, genome, evidence)) == 1
    evidence.repeats.write_text(row.format(length + 5000))
    with pytest.raises(api.InputError, match="different assemblies"):
        api.score_introns(intron, genome, evidence)


def test_the_exons_of_another_sample_change_nothing(rnafate, test_data, tmp_path):
    sequences = re.split(r">.*\n", (test_data / "transcripts.fa").read_text())[1:]
    ids = dict.fromkeys(re.findall(r'transcript_id "(.*?)"', (test_data / "assembly.gtf").read_text()))
    (fasta := tmp_path / "fasta").write_text("".join(map(">{}\nGC{}".format, ids, sequences)))
    printed = rnafate("predict", fasta, "--annotation", test_data / "assembly.gtf", "--quiet")
    assert printed.out == rnafate("predict", fasta).out
    assert "not used" in printed.err
    assert "another sample" in printed.err


def test_an_annotation_that_matches_no_id_is_said_to_be_unused(rnafate, test_data):
    files = test_data / "transcripts.fa", "--annotation", test_data / "assembly.gtf"
    assert re.search("not used.*ENST.*STRG", rnafate("predict", *files, "--quiet").err)


def test_repeated_ids_are_named(rnafate, tmp_path):
    (tmp_path / "fasta").write_text(">RNA 1\nACGU\n>RNA 2\nACGU\n")
    printed = rnafate("predict", tmp_path / "fasta", "--quiet")
    assert printed.out.count("\nRNA\t") == 2
    assert "repeated in 1 record, such as RNA" in printed.err


def test_introns_are_not_retained_from_a_genome_that_the_annotation_does_not_fit(
    rnafate, changed, test_data, genome, tmp_path
):
    files = (
        test_data / "transcripts.fa",
        "--annotation",
        changed(move, "annotation.gff3.gz"),
        "--genome",
        genome,
    )
    error = rnafate("ablate", *files, "--retained-introns", "-o", tmp_path / "out", code=1).err
    assert "different assemblies" in error
