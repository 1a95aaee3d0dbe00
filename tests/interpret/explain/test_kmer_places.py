import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rnafate.genomics.transcript import Structure, Transcript
from rnafate.interpret.explain.kmer_places import BINS, KmerPlaces


def test_a_kmers_contribution_is_shared_by_its_bases_in_its_own_segment():
    places = KmerPlaces(["cds:CCC", "log_length", "utr3:CCC", "rna:GGGGG"], "rnagps")
    exons = Structure("t", "chr1", "-", ((0, 12), (50, 54)))
    transcript = Transcript("t", b"CCCATGCCCCTAACCC", (3, 13), True, exons)
    track = places.track(transcript, "x", np.array([6, 100, -3, 50], np.float32))
    assert list(track["contribution"]) == pytest.approx([0] * 6 + [1, 2, 2, 1, 0, 0, 0, -1, -1, -1])
    assert list(track["segment"]) == ["utr5"] * 3 + ["cds"] * 10 + ["utr3"] * 3
    assert list(track["exon"]) == [1] * 4 + [2] * 12


@pytest.mark.parametrize(("recipe", "on_tail"), [("default", False), ("rnalight", True)])
def test_a_tail_gets_nothing_from_a_recipe_that_drops_it(recipe, on_tail):
    transcript = Transcript("t", b"CAAACG" + b"A" * 20, (0, 0), False)
    track = KmerPlaces(["rna:AAA"], recipe).track(transcript, "x", np.ones(1, np.float32))["contribution"]
    assert track.sum() == pytest.approx(1)
    assert track[6:].any() == on_tail


@given(st.lists(st.text("ACN", max_size=90), max_size=4))
def test_kmers_are_counted_in_the_part_where_they_start(sequences):
    kmers = ["AAA", "ACA", "CACC"]
    expected = np.zeros((3, BINS), int)
    for row, kmer in enumerate(kmers):
        for sequence in sequences:
            for start in range(starts := len(sequence) - len(kmer) + 1):
                expected[row, start * BINS // starts] += sequence.startswith(kmer, start)
    transcripts = [Transcript("t", sequence.encode()) for sequence in sequences]
    counts = KmerPlaces([f"rna:{kmer}" for kmer in kmers], "rnalight").counts(transcripts)
    np.testing.assert_array_equal(counts, expected)
