"""Tomtom's comparison of motifs (Gupta et al. 2007), with the complete scores of Tanaka et al. 2011.

Two positions score minus the Euclidean distance of their base shares. A query position's scores are centred
on their median, so that one which overhangs the target counts as typical. The null distribution is that of
target positions drawn at random.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rnafate.arrays import Floats, Integers

BINS = 100  # into which the range of scores is cut, as in MEME


class Alignments(NamedTuple):
    """Of a query with each target."""

    p: Floats
    offset: Integers  # where in the target the query starts
    overlap: Integers


def _tails(scores: Integers, sums: Integers) -> dict[tuple[int, int], Floats]:
    """For each stretch of the query, the chance that random target positions reach each of the `sums`."""
    lowest, tails = int(scores.min()), {}
    shares = [np.bincount(row - lowest) / len(row) for row in scores]
    for start in range(len(scores)):
        chances = np.ones(1)
        for end in range(start + 1, len(scores) + 1):
            chances = np.convolve(chances, shares[end - 1])
            tail = np.append(np.cumsum(chances[::-1])[::-1], 0).clip(max=1)
            tails[start, end] = tail[(sums - lowest * (end - start)).clip(0, len(chances))]
    return tails


class Targets:
    """Matrices, each with a row of base shares for each position."""

    def __init__(self, matrices: Sequence[Floats]) -> None:
        self.widths = np.array([len(matrix) for matrix in matrices])
        self._positions, self._kinds = np.unique(np.concatenate(matrices), axis=0, return_inverse=True)
        self._owner = np.repeat(np.arange(len(matrices)), self.widths)

    def _scores(self, query: Floats) -> Integers:
        """Of each query position with each target position, as whole numbers."""
        scores = -np.linalg.norm(query[:, None] - self._positions, axis=2)[:, self._kinds.ravel()]
        scores -= np.median(scores, axis=1, keepdims=True)
        return np.asarray(np.rint(scores * BINS / (np.ptp(scores) or 1)), np.int64)

    def align(self, query: Floats) -> Alignments:
        """Of offsets that score alike, the one with the longest overlap is taken."""
        scores, width = self._scores(query), len(query)
        # The offsets of all targets lie end to end, each target's starting from 1 - width.
        counts = self.widths + width - 1
        firsts, owner = np.cumsum(counts) - counts, np.repeat(np.arange(len(counts)), counts)
        offsets = np.arange(len(owner)) - firsts[owner] - (width - 1)
        overlaps = np.minimum(offsets + width, self.widths[owner]) - np.maximum(offsets, 0)
        sums, aligned = (
            np.zeros(len(owner), np.int64),
            np.arange(len(self._owner)) + (self._owner + 1) * (width - 1),
        )
        for position, row in enumerate(scores):
            sums[aligned - position] += row
        ranks = (sums * (width + 1) + overlaps) * len(owner) + np.arange(len(owner))
        best = np.maximum.reduceat(ranks, firsts) % len(owner)

        distinct, place = np.unique(sums[best], return_inverse=True)
        tails, p = _tails(scores, distinct), np.empty(len(best))
        for size in np.unique(self.widths).tolist():
            stretches = Counter((max(-at, 0), min(size - at, width)) for at in range(1 - width, size))
            with np.errstate(divide="ignore"):
                below = sum(times * np.log1p(-tails[stretch]) for stretch, times in stretches.items())
            p[self.widths == size] = -np.expm1(below)[place[self.widths == size]]
        return Alignments(p, offsets[best], overlaps[best])
