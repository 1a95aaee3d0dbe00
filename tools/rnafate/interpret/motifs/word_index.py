"""Find IUPAC words in many sequences without scanning them."""

from collections.abc import Sequence
from itertools import product
from math import prod

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Indexes, Mask
from rnafate.formats.motifs.motif import MAX_WIDTH
from rnafate.sequence.bases import BASES, LETTERS, Codes, N, encode, kmer_codes
from rnafate.sequence.iupac import IUPAC

KEY_SIZE = 6  # five symbols to this power fit in 16 bits, which NumPy sorts in linear time
SYMBOLS = len(LETTERS)
KEYS_AT_ONCE = 1 << 20  # NumPy takes 16 bytes for each while it sorts

_ALLOWED = {code: np.array([base in bases for base in BASES + "?"]) for code, bases in IUPAC.items()}


def _by_key(keys: Codes) -> tuple[NDArray[np.unsignedinteger], Indexes]:
    """A stable `argsort`, made a piece at a time, and where each key's positions start and end in it."""
    pieces = {at: keys[at : at + KEYS_AT_ONCE] for at in range(0, len(keys), KEYS_AT_ONCE)}
    counts = [np.bincount(piece, minlength=SYMBOLS**KEY_SIZE) for piece in pieces.values()]
    edges = np.concatenate([[0], np.sum(counts, axis=0).cumsum()])
    positions, filled = np.empty(len(keys), np.min_scalar_type(len(keys))), edges[:-1].copy()
    for (at, piece), count in zip(pieces.items(), counts, strict=True):
        filled += count
        places = np.repeat(filled - count.cumsum(), count) + np.arange(len(piece))
        positions[places] = at + np.argsort(piece, kind="stable")
    return positions, edges


class WordIndex:
    """The sequences end to end, with an N between them, and their positions sorted by what follows.

    A margin of N at both ends makes it safe to look a motif's width to either side of any base.
    """

    def __init__(self, sequences: Sequence[bytes]) -> None:
        margin = b"N" * (MAX_WIDTH + KEY_SIZE)
        self.bases = encode(b"N".join([margin, *sequences, margin]))
        self.lengths = np.fromiter(map(len, sequences), np.intp, len(sequences))
        self._starts = len(margin) + np.cumsum(self.lengths + 1) - self.lengths
        self._sorted, self._edges = _by_key(kmer_codes(self.bases, KEY_SIZE, SYMBOLS))

    def _starting_with(self, prefix: Sequence[str]) -> Indexes:
        span = SYMBOLS ** (KEY_SIZE - len(prefix))
        key = span * int("".join(str(BASES.index(base)) for base in prefix), SYMBOLS)
        return self._sorted[self._edges[key] : self._edges[key + span]].astype(np.intp)

    def find(self, word: str) -> Indexes:
        """Where `word` starts in `bases`, in no particular order. An N in a sequence matches nothing."""
        keys = [
            [IUPAC[code] for code in word[at : at + KEY_SIZE]]
            for at in range(max(1, len(word) - KEY_SIZE + 1))
        ]
        anchor = min(range(len(keys)), key=lambda at: prod(map(len, keys[at])))
        sites = np.concatenate([self._starting_with(prefix) for prefix in product(*keys[anchor])]) - anchor
        for offset in (*range(anchor), *range(anchor + KEY_SIZE, len(word))):
            sites = sites[_ALLOWED[word[offset]][self.bases[sites + offset]]]
        return sites

    def owners(self, sites: Indexes) -> Indexes:
        """The number of the sequence that each position lies in."""
        return np.searchsorted(self._starts, sites, side="right") - 1

    def positions_of(self, chosen: Mask) -> Mask:
        """A mask over `bases`: the known bases of the chosen sequences."""
        inside = np.zeros(len(self.bases), bool)
        runs = np.repeat(chosen, self.lengths + 1)
        inside[MAX_WIDTH + KEY_SIZE + 1 :][: len(runs)] = runs
        inside &= self.bases != N
        return inside
