"""Count k-mers in many sequences at once."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Indexes
from rnafate.sequence.bases import BASES, Bases, N, encode, kmer_codes, touches_unknown

Counts = NDArray[np.int32]

SIZES = (3, 4, 5)  # of both papers
# A k-mer feature is named REGION:KMER, from 3 bases up. Models bind features by name, so this is fixed.
KMER_REGIONS = ("rna", "utr5", "cds", "utr3", "first400")
KMER_FEATURE = re.compile(rf"({'|'.join(KMER_REGIONS)}):([{BASES}]+)")
BASES_AT_ONCE = 1 << 17  # fits the processor's cache


@cache
def kmer_names(sizes: tuple[int, ...] = SIZES) -> tuple[str, ...]:
    return tuple("".join(letters) for size in sizes for letters in product(BASES, repeat=size))


def kmer_at_each_base(bases: Bases, size: int) -> NDArray[np.uint16]:
    """The k-mer that starts there, numbered alphabetically; 4**size where it touches an N or the end."""
    padded = np.concatenate([bases, np.full(size - 1, N, np.uint8)])
    codes = kmer_codes(padded, size).astype(np.uint16, copy=False)
    codes[touches_unknown(padded, size)] = 4**size
    return codes


def count_kmers(
    sequences: Sequence[bytes], sizes: tuple[int, ...] = SIZES, overlapping: bool = True
) -> Counts:
    """Sequences x `kmer_names(sizes)`. K-mers that touch an unknown base are not counted.

    Without `overlapping`, each k-mer is counted as `bytes.count` does: a match resumes after the last.
    """
    counts = np.empty((len(sequences), len(kmer_names(sizes))), np.int32)
    lengths = np.fromiter(map(len, sequences), np.intp, len(sequences)) + 1
    cost = np.cumsum(lengths + 4 ** max(sizes) // 4) // BASES_AT_ONCE
    edges = [*np.flatnonzero(np.diff(cost, prepend=-1)), len(sequences)]
    count = _count_overlapping if overlapping else _count_disjoint
    for start, end in pairwise(edges):
        bases = encode(b"N".join([*sequences[start:end], b""]))
        counts[start:end] = np.hstack(count(bases, lengths[start:end], sizes))
    return counts


def by_size(counts: Counts, sizes: tuple[int, ...]) -> dict[int, Counts]:
    """The columns of `count_kmers` for each size."""
    edges = np.cumsum([4**size for size in sizes])[:-1]
    return dict(zip(sizes, np.split(counts, edges, axis=1), strict=True))


def _tally(codes: NDArray[np.uint16], lengths: Indexes, size: int) -> Indexes:
    bins = 4**size + 1
    cells = np.repeat(np.arange(len(lengths)) * bins, lengths)
    cells += codes
    return np.bincount(cells, minlength=len(lengths) * bins).reshape(-1, bins)[:, :-1]


def _count_overlapping(bases: NDArray[np.uint8], lengths: Indexes, sizes: tuple[int, ...]) -> list[Indexes]:
    """Only the longest are tallied: a shorter k-mer begins a longer one, or ends a run of known bases."""
    longest = max(sizes)
    counts = {longest: _tally(kmer_at_each_base(bases, longest), lengths, longest)}
    unknown = np.flatnonzero(bases == N)
    run_lengths = np.diff(unknown, prepend=-1) - 1
    run_rows = np.searchsorted(np.cumsum(lengths), unknown, side="right")
    for size in range(longest - 1, min(sizes) - 1, -1):
        longer = counts[size + 1]
        counts[size] = longer[:, 0::4] + longer[:, 1::4] + longer[:, 2::4] + longer[:, 3::4]
        fits = run_lengths >= size
        last = bases[unknown[fits, None] - np.arange(1, size + 1)] @ 4 ** np.arange(size)
        np.add.at(counts[size], (run_rows[fits], last), 1)
    return [counts[size] for size in sizes]


def _count_disjoint(bases: NDArray[np.uint8], lengths: Indexes, sizes: tuple[int, ...]) -> list[Indexes]:
    counts = []
    for size in sizes:
        codes = kmer_at_each_base(bases, size)
        # Only a k-mer that comes again within its own length can overlap itself, and few do.
        repeated = np.zeros(len(codes), np.bool_)
        for shift in range(1, size):
            same = codes[shift:] == codes[:-shift]
            repeated[shift:] |= same
            repeated[:-shift] |= same
        places = np.flatnonzero(repeated & (codes < 4**size))
        resume = [0] * 4**size
        overlapped = []
        for place, code in zip(places.tolist(), codes[places].tolist(), strict=True):
            if place < resume[code]:
                overlapped.append(place)
            else:
                resume[code] = place + size
        codes[overlapped] = 4**size
        counts.append(_tally(codes, lengths, size))
    return counts
