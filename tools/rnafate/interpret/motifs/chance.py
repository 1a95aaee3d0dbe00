"""How often an RNA would hold a word if only its length and dinucleotides mattered."""

from collections.abc import Sequence

import numpy as np
from scipy.special import bdtrc

from rnafate.arrays import Floats, Mask
from rnafate.sequence.bases import BASES
from rnafate.sequence.iupac import IUPAC
from rnafate.sequence.kmers import count_kmers


class Chance:
    """A first-order Markov chain for each sequence, which stands for its shuffles that keep dinucleotides."""

    def __init__(self, sequences: Sequence[bytes]) -> None:
        pairs = count_kmers(sequences, (2,)).reshape(-1, len(BASES), len(BASES)).astype(float)
        self._bases = np.ascontiguousarray(pairs.sum(axis=2).T)  # bases x sequences
        self._steps = np.ascontiguousarray(pairs.transpose(1, 2, 0)) / self._bases.clip(1)[:, None]

    def copies(self, word: str) -> Floats:
        """The expected number of sites of an IUPAC word in each sequence."""
        first, *others = ([BASES.index(base) for base in IUPAC[code]] for code in word)
        ending = {base: self._bases[base] for base in first}
        for allowed in others:
            ending = {
                base: np.sum([paths * self._steps[last, base] for last, paths in ending.items()], axis=0)
                for base in allowed
            }
        return np.asarray(np.sum(list(ending.values()), axis=0))


def excess(holds: Mask, copies: Floats) -> dict[str, float]:
    """Whether more of some RNAs hold a word than their expected `copies` of it explain.

    The binomial tail is an upper bound for RNAs whose chances differ.
    """
    observed, chances = int(holds.sum()), -np.expm1(-copies)
    p = float(bdtrc(observed - 1, len(holds), chances.mean())) if observed > chances.sum() else 1.0
    return {"holders": observed, "expected_holders": float(chances.sum()), "p": p}
