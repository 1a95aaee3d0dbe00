"""A count for each of many junctions, to be looked up by place or by nearness."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Indexes, Integers
from rnafate.genomics.intron import MAX_INTRON_LENGTH, Introns
from rnafate.genomics.offsets import GAP, GenomeOffsets

NEIGHBOUR = 5  # nt at each end, as in IntronOrNot
LENGTH_BITS = (MAX_INTRON_LENGTH + GAP).bit_length()
STRANDS = np.array([".", "+", "-"])


def span_keys(start: Integers, end: Integers) -> Integers:
    """One number for each span as genome offsets, which sorts by start and then by length."""
    return start << LENGTH_BITS | end - start


def keys_near(
    keys: Integers, start: Integers, end: Integers, reach: int
) -> tuple[Indexes, Indexes, Integers]:
    """Every pair of a span and one of the sorted `keys` with both ends within `reach`.

    Returns the span's row, the key's position, and how far that moves the start and the end.
    """
    shifts = np.arange(-reach, reach + 1)
    lengths, origins = (end - start)[:, None] - shifts, (start[:, None] + shifts) << LENGTH_BITS
    low = np.searchsorted(keys, origins + np.maximum(lengths - reach, 0)).ravel()
    found = np.searchsorted(keys, origins + np.maximum(lengths + reach, 0), "right").ravel() - low
    row = np.repeat(np.arange(len(found)) // len(shifts), found)
    at = np.arange(len(row)) + np.repeat(low - np.cumsum(found) + found, found)
    other_start, other_length = np.divmod(keys[at], 1 << LENGTH_BITS)
    return row, at, np.column_stack([other_start - start[row], other_start + other_length - end[row]])


@dataclass(frozen=True, eq=False)
class JunctionCounts:
    keys: Integers  # sorted and distinct `span_keys`
    counts: Floats  # junctions x STRANDS

    @classmethod
    def summed(cls, parts: Sequence[Self]) -> Self:
        keys = np.concatenate([np.zeros(0, np.int64), *(part.keys for part in parts)])
        distinct, place = np.unique(keys, return_inverse=True)
        counts = np.concatenate([np.zeros((0, len(STRANDS))), *(part.counts for part in parts)])
        return cls(distinct, np.column_stack([np.bincount(place, one, len(distinct)) for one in counts.T]))

    @classmethod
    def within(cls, introns: Introns, offsets: GenomeOffsets) -> Self:
        """The `support` of those introns that lie within the genome; 1 for one that has none."""
        start, end, inside = offsets.place(introns.contig, introns.start, introns.end)
        count = np.ones(len(introns)) if introns.support is None else np.nan_to_num(introns.support, nan=1)
        counts = count[inside, None] * (introns.strand[inside, None] == STRANDS)
        return cls.summed([cls(span_keys(start, end)[inside], counts)])

    def of(self, start: Integers, end: Integers, strand: NDArray[np.str_]) -> Floats:
        """Each intron's count on its own strand and on none."""
        row, at, _ = keys_near(self.keys, start, end, 0)
        agrees = (STRANDS == ".") | (strand[row, None] == STRANDS)
        return np.bincount(row, (self.counts[at] * agrees).sum(axis=1), len(start)).astype(float)

    def best_neighbour(self, start: Integers, end: Integers, reach: int = NEIGHBOUR) -> Floats:
        """The highest count of any other span within `reach`, on any strand."""
        row, at, moves = keys_near(self.keys, start, end, reach)
        best = np.zeros(len(start))
        np.maximum.at(best, row, self.counts[at].sum(axis=1) * moves.any(axis=1))
        return best


def stranded_keys(introns: Introns, offsets: GenomeOffsets) -> Integers:
    """`span_keys`, negative on the minus strand."""
    start, end, _ = offsets.place(introns.contig, introns.start, introns.end)
    return np.asarray(span_keys(start, end) * np.where(introns.strand == "-", -1, 1))
