"""A batch of sequences laid end to end, so that one NumPy call serves them all."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Indexes, Mask
from rnafate.sequence.bases import BASES, encode
from rnafate.sequence.iupac import IUPAC

GAP = 128  # unknown bases after each sequence, so that no window up to this width holds two


def window_sums(values: NDArray[Any], width: int) -> NDArray[Any]:
    """The sum of the `width` values from each position on, in the type of `values`."""
    doubled = np.concatenate([values, np.zeros(width, values.dtype)])
    total, done = np.zeros_like(values), 0
    for size in (1 << bit for bit in range(width.bit_length())):
        if width & size:
            total += doubled[done : done + len(values)]
            done += size
        if done < width:
            doubled = doubled[:-size] + doubled[size:]
    return total


class SequenceBatch:
    """Positions count from the start of the batch; results have one entry per sequence."""

    def __init__(self, sequences: Sequence[bytes]) -> None:
        self.lengths: Indexes = np.fromiter(map(len, sequences), np.intp, len(sequences))
        self.ends: Indexes = np.cumsum(self.lengths + GAP)
        self.starts: Indexes = self.ends - self.lengths
        self.bases = encode((b"N" * GAP).join([b"", *sequences, b""]))

    @cached_property
    def _is(self) -> dict[str, Mask]:
        return {letter: self.bases == digit for digit, letter in enumerate(BASES)}

    def base_is(self, code: str) -> Mask:
        """Where the base is one that the IUPAC `code` allows."""
        if code not in self._is:
            self._is[code] = np.logical_or.reduce([self._is[letter] for letter in IUPAC[code]])
        return self._is[code]

    def matches(self, motif: str) -> Mask:
        """Where the IUPAC `motif` begins."""
        found = self.base_is(motif[0]).copy()
        for offset, code in enumerate(motif[1:], 1):
            found[:-offset] &= self.base_is(code)[offset:]
        return found

    def count(self, places: Indexes, low: Indexes | None = None, high: Indexes | None = None) -> Indexes:
        """How many of the sorted `places` lie in each sequence, or in its part from `low` to `high`."""
        low = self.starts if low is None else np.clip(low, self.starts, self.ends)
        high = self.ends if high is None else np.clip(high, low, self.ends)
        return np.searchsorted(places, high) - np.searchsorted(places, low)

    def highest(self, values: NDArray[Any]) -> NDArray[Any]:
        bounds = np.column_stack([self.starts, self.ends]).ravel()
        return np.maximum.reduceat(values, bounds)[::2]
