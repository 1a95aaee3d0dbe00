import gzip

import numpy as np
import pytest

import rnafate as api
from rnafate.formats.transcripts import read_transcripts
from rnafate.formats.variants import Variant
from rnafate.genomics.transcript import Structure, Transcript
from rnafate.interpret.ablate.variants import applied
from rnafate.sequence.bases import reverse_complement

HEADER = "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n"
CALRETICULIN = "ENST00000316448"


@pytest.fixture(scope="module")
def files(test_data):
    return test_data / "annotation.gff3.gz", test_data / "genome.fa.gz"


@pytest.fixture(scope="module")
def bases(files):
    return "".join(gzip.decompress(files[1].read_bytes()).decode().splitlines()[1:]).upper()


@pytest.fixture(scope="module")
def rnas(files):
    return {one.id: one for one in read_transcripts(files[0], None, files[1])}


@pytest.fixture
def run(files, tmp_path):
    def ablated(rows, **options):
        lines = [f"chr19_slice\t{at}\t.\t{old}\t{new}\t.\t.\t{info}\n" for at, old, new, info in rows]
        (vcf := tmp_path / "v.vcf").write_text(HEADER + "".join(lines))
        return api.ablate(files[0], "variants", vcf, genome=files[1], **options)

    return ablated


def test_the_changed_exons_spell_the_changed_rna_on_the_changed_chromosome():
    rng, exons = np.random.default_rng(0), ((5, 15), (25, 32), (40, 55))

    def letters(count):
        return "".join(rng.choice(list("ACGT"), count)).encode()

    def spliced(chromosome, structure):
        text = b"".join(chromosome[start:end] for start, end in structure.exons)
        return reverse_complement(text) if structure.strand == "-" else text

    for _ in range(2000):
        chromosome, structure = letters(80), Structure("t", "c", rng.choice(["+", "-"]), exons)
        start, new = int(rng.integers(5, 55)), letters(rng.integers(4))
        end = start + int(rng.integers(not new, 14))
        rna = Transcript("t", spliced(chromosome, structure), structure=structure)
        changed, *_ = applied(rna, Variant("v", "c", start, end, new, start, b""))
        assert changed.sequence == spliced(chromosome[:start] + new + chromosome[end:], changed.structure)


def test_a_substitution_gives_what_a_changed_genome_gives(run, files, bases, rnas, tmp_path):
    at = rnas[CALRETICULIN].structure.exons[-1][1] - 100
    new = "A" if bases[at] != "A" else "C"
    (genome := tmp_path / "changed.fa").write_text(f">chr19_slice\n{bases[:at]}{new}{bases[at + 1 :]}\n")
    row = run([(at + 1, bases[at], new, ".")], label="nuclear").changes.set_index("id").loc[CALRETICULIN]
    expected = api.predict(files[0], genome=genome).set_index("id")["p_nuclear"][CALRETICULIN]
    assert row["delta_nuclear"] != 0
    assert row["before_nuclear"] + row["delta_nuclear"] == pytest.approx(expected)
    assert "delta_cytosol" not in row


def test_deleting_the_signal_peptide_takes_calreticulin_from_the_er(run, bases, rnas):
    at = rnas[CALRETICULIN].structure.cds[0] + 3
    rows = [(at, bases[at - 1 : at + 48], bases[at - 1], "."), (at, bases[at - 1], "<DEL>", f"END={at + 48}")]
    changes = run(rows, ids=[CALRETICULIN]).changes
    assert changes["consequence"].tolist() == ["in_frame"] * 2
    assert changes["delta_er_membrane"][0] == changes["delta_er_membrane"][1] < -0.2


@pytest.mark.parametrize("strand", "+-")
@pytest.mark.parametrize("site", ["donor", "acceptor"])
def test_a_lost_dinucleotide_kills_its_site(run, bases, rnas, strand, site):
    rna = next(
        one for one in rnas.values() if one.structure.strand == strand and len(one.structure.exons) > 4
    )
    start, end = rna.structure.introns[1]
    at = start if (site == "donor") == (strand == "+") else end - 1
    row = run([(at + 1, bases[at], "A", ".")], ids=[rna.id]).tests.iloc[0]
    assert (row["site"], row["site_position"], row["evidence"]) == (site, at + 1, "unvalidated")
    assert row["site_before"] > 0 > row["site_after"] + 10


def test_variants_of_another_build_are_refused_and_odd_ones_are_listed(run, bases, rnas):
    at = rnas[CALRETICULIN].structure.cds[0]
    with pytest.raises(api.InputError, match="another genome build"):
        run([(at + 1, "C", "G", ".")])
    found = run([(at + 1, "A", "<INV>", "."), (1, bases[0], "N", ".")], ids=[CALRETICULIN])
    assert found.changes["status"].tolist() == ["not_spelt_out", "no_transcript"]
    assert run([]).tests.empty
