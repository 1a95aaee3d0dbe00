import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rnafate.formats.genome import open_genome
from rnafate.genomics.intron import Introns
from rnafate.introns.features.artifact_signs import (
    direct_repeat,
    find_high_copy_words,
    flank_similarity,
    high_copy_shares,
)
from rnafate.introns.features.sequence import composition_features, sequence_features
from rnafate.introns.features.sites import NO_SITE
from rnafate.introns.features.windows import (
    ACCEPTOR,
    DINUCLEOTIDE_OFFSETS,
    DINUCLEOTIDES,
    DONOR,
    around,
    fetch_windows,
    motifs,
)
from rnafate.introns.model import load_intron_model
from rnafate.introns.training.site_fitting import fit_site_model
from rnafate.sequence.bases import encode, reverse_complement

MODEL = load_intron_model().sequences[0]


def random_bases(seed, *shape):
    return np.random.default_rng(seed).integers(4, size=shape, dtype=np.uint8)


def test_an_intron_reads_the_same_from_either_strand_and_past_the_contig(tmp_path):
    contig = b"CAGgtaagtNNTTTCAGGC"
    (path := tmp_path / "genome.fa").write_bytes(
        b">a\n" + contig + b"\n>b\n" + reverse_complement(contig) + b"\n"
    )
    introns = Introns.of(["a", "b"], [3, 2], [17, 16], ["+", "-"])
    with open_genome(path) as genome:
        windows, composition = fetch_windows(introns, genome), composition_features(introns, genome)
    assert np.array_equal(windows[0], windows[1])
    assert np.array_equal(around(windows[0, DONOR], -5, 4), encode(b"NNCAGGTAA"))
    assert motifs(windows).tolist() == ["GT-AG", "GT-AG"]
    assert composition["gc"].tolist() == [4 / 12, 4 / 12]


@given(st.integers(0, 1000), st.integers(0, 15), st.integers(0, 15))
def test_a_planted_direct_repeat_is_measured(seed, before, after):
    windows = random_bases(seed, 1, 2, 400)
    windows[0, ACCEPTOR] = (windows[0, DONOR] + 1) % 4
    around(windows[0, ACCEPTOR], -before, after)[:] = around(windows[0, DONOR], -before, after)
    assert direct_repeat(windows).tolist() == [before + after]
    assert flank_similarity(windows).tolist() == [max(before, after) / 30]


def test_unknown_bases_are_not_alike():
    windows = np.full((1, 2, 400), 4, np.uint8)
    assert (
        direct_repeat(windows)[0]
        == flank_similarity(windows)[0]
        == high_copy_shares(windows, MODEL.high_copy).max()
        == 0
    )


def test_a_repeat_of_the_genome_is_found_on_both_strands():
    element, unique = random_bases(1, 400), random_bases(2, 400)
    high_copy = find_high_copy_words([unique, np.tile(element, 50)])
    windows = np.array([[element, unique], [unique, 3 - element[::-1]]])
    assert high_copy_shares(windows, high_copy).tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize("site", [MODEL.donor, MODEL.acceptor])
def test_the_strongest_site_nearby_is_that_of_a_plain_search(site):
    bases, at = random_bases(3, 50, 400), DINUCLEOTIDE_OFFSETS[site.site]
    for row, strength, offset in zip(bases, *site.strongest(bases, -20, 20), strict=True):
        found = {
            shift: site.core_strength(np.roll(row, -shift)[None])[0]
            for shift in range(-20, 21)
            if tuple(around(row, shift + at, shift + at + 2)) == DINUCLEOTIDES[site.site]
        }
        assert strength == pytest.approx(max([NO_SITE, *found.values()]))
        assert strength == NO_SITE or found[offset] == pytest.approx(strength)


def test_a_site_model_learns_a_planted_consensus_and_a_planted_context():
    bases, real = random_bases(4, 4000, 400), np.arange(4000) % 4 < 2
    bases[real, 202:206] = encode(b"AAGT")
    bases[real, 150:162] = encode(b"GAAGAAGAAGAA")
    model = fit_site_model(DONOR, bases[:3000], real[:3000], np.ones(3000))
    core, context, real = model.core_strength(bases[3000:]), model.context_strength(bases[3000:]), real[3000:]
    assert np.mean((core > 0) == real) > 0.97
    assert context[real].mean() > context[~real].mean() + context[~real].std()


def test_textbook_sites_are_strong_and_their_branch_point_is_found():
    windows = np.full((3, 2, 400), 4, np.uint8)
    for row, donor in enumerate([b"CAGGTAAGT", b"TTTGTCCCA", b"GAAGTATCCTTT"]):
        windows[row, DONOR, 197 : 197 + len(donor)] = encode(donor)
    windows[:, ACCEPTOR, 170:201] = encode(b"TCCTGACCCTTTTCTTTTTTCTTTTTTCAGG")
    features = sequence_features(MODEL, windows, np.full(3, 1000))
    assert features["donor_core"][0] > 0 > features["donor_core"][1]
    assert features["acceptor_core"][0] > 0
    assert features["branch_point_distance"][0] == 25
    assert features["polypyrimidine_tract"][0] == 1
    assert (features["minor_spliceosome"] > 0).tolist() == [False, False, True]
