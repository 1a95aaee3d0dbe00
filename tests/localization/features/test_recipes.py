import re
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rnafate
from rnafate.genomics.transcript import Structure, Transcript
from rnafate.localization.features.signals import ALU
from rnafate.localization.featurize import TEXT_CELLS, write_features
from rnafate.localization.inputs import TranscriptInput
from rnafate.localization.recipes import recipe_named
from rnafate.localization.segments import with_cds
from rnafate.sequence.batch import window_sums
from rnafate.sequence.kmers import BASES_AT_ONCE, count_kmers, kmer_names
from rnafate.sequence.orfs import longest_orfs

WORDS = ["A", "C", "G", "T", "N", "AAAA", "CACA", "ATG", "TAA", "TGA"]
batches = st.lists(st.lists(st.sampled_from(WORDS), max_size=60).map("".join), max_size=5)


def encoded(sequences):
    return [sequence.encode() for sequence in sequences]


def features(sequence, recipe="default", extras=(), rna_type="auto", **cds):
    table = pd.DataFrame([{"id": "x", "sequence": sequence, **cds}])
    return rnafate.featurize(table, recipe=recipe, extras=extras, rna_type=rna_type).iloc[0]


@given(batches)
def test_overlapping_counts_equal_a_scan_of_every_position(sequences):
    expected = [
        [sum(one.startswith(kmer, at) for at in range(len(one))) for kmer in kmer_names((1, 3, 4))]
        for one in sequences
    ]
    assert count_kmers(encoded(sequences), (1, 3, 4)).tolist() == expected


@given(batches)
def test_disjoint_counts_equal_str_count(sequences):
    expected = [[one.count(kmer) for kmer in kmer_names()] for one in sequences]
    assert count_kmers(encoded(sequences), overlapping=False).tolist() == expected


@given(batches)
def test_the_longest_orf_equals_a_regular_expressions(sequences):
    def naive(sequence):
        found = re.finditer("(?=(ATG(?:(?!TAA|TAG|TGA)...)*(?:...)?))", sequence)
        return max((match.span(1) for match in found), key=lambda span: span[1] - span[0], default=(0, 0))

    assert longest_orfs(encoded(sequences)) == list(map(naive, sequences))


@given(st.lists(st.integers(-500, 500), max_size=80), st.integers(1, 60))
def test_window_sums_equal_sums_of_slices(values, width):
    expected = [sum(values[at : at + width]) for at in range(len(values))]
    assert window_sums(np.array(values, np.int16), width).tolist() == expected


@given(batches, st.sampled_from(["default+composition+rbp", "rnalight", "rnagps"]))
def test_features_do_not_depend_on_the_other_records(sequences, name):
    recipe = recipe_named(name)
    settled = with_cds([Transcript("x", sequence) for sequence in encoded(sequences)])
    together = recipe.matrix(settled)
    for row, transcript in zip(together, settled, strict=True):
        np.testing.assert_array_equal(recipe.matrix([transcript])[0], row)
    assert not np.isinf(together).any()


def test_a_protein_that_opens_with_a_helix_is_read_alike_first_in_a_batch_and_later():
    settled = with_cds([Transcript("x", b"ATG" + b"CTG" * 25 + b"GAT" * 30 + b"TAA")] * 2)
    np.testing.assert_array_equal(*recipe_named("default").matrix(settled))


def test_rnalight_divides_disjoint_counts_by_one_total():
    sequence = "AAAAAAACGTACGTTTTTTTGCAGCAGCAGCATTAGC"
    kmers = ["".join(letters) for size in (3, 4, 5) for letters in product("ACGT", repeat=size)]
    counts = np.array([sequence.count(kmer) for kmer in kmers])
    found = features(sequence, "rnalight").filter(like=":")
    assert list(found.index) == [f"rna:{kmer}" for kmer in kmers]
    np.testing.assert_allclose(found.to_numpy(float), counts / counts.sum(), rtol=1e-6)


def test_rnagps_counts_each_segment_and_size_on_its_own():
    found = features("C" * 10 + "ATG" + "GGG" * 5 + "TAA" + "T" * 10, "rnagps", cds_start=10, cds_end=31)
    assert len(found.filter(like=":")) == 4032
    assert found["utr5:CCCCC"] == found["utr3:TTT"] == 1
    assert found["cds:GGG"] == pytest.approx(14 / 19)


def test_for_rnagps_a_noncoding_rna_is_all_3_prime_utr():
    found = features("ATG" + "GCC" * 40 + "TAA", "rnagps", rna_type="noncoding")
    assert found.filter(regex="^(utr5|cds):").sum() == 0
    assert found.filter(regex="^utr3:").sum() == pytest.approx(3)


def test_protein_features_of_a_known_protein():
    # Met, ten Lys, a helix of 25 Leu, a glycosylation site, and 100 Asp.
    found = features("CC" + "ATG" + "AAG" * 10 + "CTG" * 25 + "AACGCCACC" + "GAC" * 100 + "TAA")
    assert found["hydropathy_helix"] == pytest.approx(3.8)
    assert found["hydropathy_tail_anchor"] == pytest.approx(-3.5)
    assert found["charge_first30"] == 10
    assert found["hydropathy_helices"] == found["glycosylation_sites"] == pytest.approx(np.log(2))


def test_signals_are_found_where_they_were_put():
    antisense = ALU[::-1].translate(bytes.maketrans(b"ACGT", b"TGCA")).decode()
    found = features("CAGGTAAGT" + "C" * 600 + antisense + "AATAAA" + "C" * 14)
    assert found["donor8_first500"] == 1
    assert found["polya_signal_distance"] == 20
    assert found["alu_antisense_count"] > np.log(250) > np.log(5) > found["alu_sense_count"]


def test_an_alu_counts_the_same_wherever_it_lies_in_a_long_rna():
    near, far = (features("C" * before + ALU.decode()) for before in (100, BASES_AT_ONCE - 250))
    assert near["alu_sense_count"] == far["alu_sense_count"]


def test_a_table_written_in_pieces_reads_back_as_the_one_returned(tmp_path, test_data):
    given, path = test_data / "transcripts.fa", tmp_path / "features.tsv"
    write_features(TranscriptInput(given), "rnagps", path, None, 2)
    returned = rnafate.featurize(given, recipe="rnagps")
    assert returned.size > 2 * TEXT_CELLS
    written = pd.read_csv(path, sep="\t")
    assert written["id"].tolist() == returned["id"].tolist()
    np.testing.assert_array_equal(written.iloc[:, 7:].to_numpy(np.float32), returned.iloc[:, 7:])


def test_a_poly_a_tail_changes_no_feature():
    sequence = "GGCATGGCCAAGCTGTAAGGCTTCAATAAAGCTTGC"
    pd.testing.assert_series_equal(features(sequence)[7:-1], features(sequence + "A" * 40)[7:-1])


def test_exons_are_read_from_the_5_prime_end_on_either_strand():
    exons = ((0, 100), (1100, 1150), (1200, 1500))
    recipe = recipe_named("default")
    settled = with_cds(
        [Transcript("x", b"A" * 450, structure=Structure("x", "1", side, exons)) for side in "+-"]
    )
    found = pd.DataFrame(np.expm1(recipe.matrix(settled)[:, -19:]), columns=list(recipe.descriptions)[-19:])
    np.testing.assert_allclose(found[["exons_first", "introns_first"]], [[100, 1000], [300, 50]], rtol=1e-5)


def test_the_optional_groups_measure_a_hairpin_with_a_known_site():
    rna = pytest.importorskip("RNA")
    sequence = "G" * 12 + "TTAATTA" + "C" * 12
    found = features(sequence, "rnalight", ["structure", "rbp", "composition"])
    pairs, energy = rna.fold(sequence)
    assert found["recipe"] == "rnalight+composition+rbp+structure"
    assert found["structure_energy"] == pytest.approx(energy)
    assert found["structure_stem"] == pytest.approx(2 * pairs.count("(") / 31)
    assert found["rbp_RNCMPT00001"] == 1
    assert found["z_curve_z"] == pytest.approx((7 - 24) / 31, abs=0.02)


def test_a_helix_that_opens_the_protein_is_counted():
    found = features("ATG" + "CTG" * 25 + "GAC" * 100 + "TAA")
    assert found["hydropathy_helices"] == found["insertion_helices"] == pytest.approx(np.log(2))
