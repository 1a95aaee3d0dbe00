"""How often an RNA would hold a word if only its length and dinucleotides mattered."""

from collections.abc import Sequence

import numpy as np
from scipy.special import bdtrc

from rnafate.arrays import Floats, Indexes, Mask, changes
from rnafate.interpret.motifs.word_index import WordIndex
from rnafate.sequence.bases import BASES
from rnafate.sequence.iupac import IUPAC
from rnafate.sequence.kmers import count_kmers


def _expected(pairs: Floats, word: str) -> Floats:
    """From first bases x second bases x sequences."""
    first, *others = ([BASES.index(base) for base in IUPAC[code]] for code in word)
    bases = pairs.sum(axis=1)
    ending = {base: bases[base] for base in first}
    for allowed in others:
        shares = {last: paths / bases[last].clip(1) for last, paths in ending.items()}
        ending = {
            base: np.sum([own * pairs[last, base] for last, own in shares.items()], axis=0)
            for base in allowed
        }
    return np.asarray(np.sum(list(ending.values()), axis=0))


class Chance:
    """A first-order Markov chain for each sequence, which stands for its shuffles that keep dinucleotides."""

    def __init__(self, sequences: Sequence[bytes]) -> None:
        pairs = count_kmers(sequences, (2,)).T.reshape(len(BASES), len(BASES), -1)
        self._pairs = np.ascontiguousarray(pairs, float)

    def copies(self, word: str) -> Floats:
        """The expected number of sites of an IUPAC word in each sequence."""
        return _expected(self._pairs, word)

    def copies_but_for_repeats(self, word: str, index: WordIndex, sites: Indexes) -> Floats:
        """The same, by each sequence's composition without the word's second and later sites.

        In a short RNA, several copies of a motif would else explain themselves away.
        """
        sites, steps = np.sort(sites), np.arange(len(word) - 1)
        first = changes(index.owners(sites))
        repeated, pairs = (
            np.setdiff1d(sites[~first, None] + steps, sites[first, None] + steps),
            self._pairs.copy(),
        )
        np.subtract.at(pairs, (index.bases[repeated], index.bases[repeated + 1], index.owners(repeated)), 1)
        return np.asarray(
            _expected(pairs, word) * self._pairs.sum(axis=(0, 1)) / pairs.sum(axis=(0, 1)).clip(1)
        )


def excess(holds: Mask, copies: Floats) -> dict[str, float]:
    """Whether more of some RNAs hold a word than their expected `copies` of it explain.

    The binomial tail is an upper bound for RNAs whose chances differ.
    """
    observed, chances = int(holds.sum()), -np.expm1(-copies)
    p = float(bdtrc(observed - 1, len(holds), chances.mean())) if observed > chances.sum() else 1.0
    return {"holders": observed, "expected_holders": float(chances.sum()), "p": p}
