import re

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from rnafate.genomics.transcript import Transcript
from rnafate.interpret.ablate.sites import SiteFinder
from rnafate.sequence.iupac import IUPAC

SEQUENCES = st.lists(st.text("AACCGGTTN", max_size=80), min_size=1, max_size=4)


def masked(sequences, find, **fields):
    finder = SiteFinder([Transcript("x", one.encode(), **fields) for one in sequences], range(len(sequences)))
    return [
        sequence if change.result == "no_site" else change.result.sequence.decode()
        for sequence, change in zip(sequences, finder.changes("x", [find(finder)]), strict=True)
    ]


def blanked(sequence, starts, width):
    hidden = {start + offset for start in starts for offset in range(width)}
    return "".join("N" if at in hidden else base for at, base in enumerate(sequence))


@given(SEQUENCES, st.text("ACGTRYN", min_size=1, max_size=4))
def test_every_overlapping_match_is_masked(sequences, word):
    pattern = "(?=" + "".join(f"[{IUPAC[code]}]" for code in word) + ")"
    expected = [blanked(one, [m.start() for m in re.finditer(pattern, one)], len(word)) for one in sequences]
    assert masked(sequences, lambda finder: finder.word_sites(word, "rna")) == expected


def test_a_site_must_lie_wholly_in_its_segment():
    found = masked(["GGGGGGGGGG"], lambda finder: finder.word_sites("GG", "cds"), cds=(3, 6), coding=True)
    assert found == ["GGGNNNGGGG"]


@given(SEQUENCES, st.integers(0, 999), st.integers(1, 5), st.sampled_from([0.3, 0.8, 0.9, 1]))
def test_pwm_hits_are_those_of_the_papers_plain_scan(sequences, seed, width, share):
    matrix = np.random.default_rng(seed).dirichlet([0.4] * 4, width).clip(1e-6)

    def hits(sequence):
        counts = np.array([max(sequence.count(base), 1) for base in "ACGT"])
        weights = np.log2(matrix / (counts / counts.sum()))
        for start in range(len(sequence) - width + 1):
            if "N" not in (word := sequence[start : start + width]):
                score = sum(weights[at, "ACGT".index(base)] for at, base in enumerate(word))
                if score >= share * weights.max(axis=1).sum() - 1e-9:
                    yield start

    expected = [blanked(one, hits(one), width) for one in sequences]
    assert masked(sequences, lambda finder: finder.pwm_sites(matrix, share)) == expected
