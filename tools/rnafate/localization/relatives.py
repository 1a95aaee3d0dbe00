"""Find the transcripts that must share a fold: isoforms of a gene, and near-identical sequences."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Indexes
from rnafate.formats.tables.features import FeatureBatch
from rnafate.sequence.bases import encode, kmer_codes, touches_unknown

HASHES = 32
# Two sketches agree in about the share of their 14-mers that the sequences have in common. A quarter is
# reached at about 94% identity, or when one sequence is a quarter or more of the other.
AGREEMENT = 8
SKETCH_KMER = 14
_EMPTY = 0xFFFFFFFF


def sketch(sequence: bytes) -> str:
    """A MinHash of the 14-mers, as hexadecimal text: the least hash in each of HASHES ranges."""
    bases = encode(sequence)
    hashes = kmer_codes(bases, SKETCH_KMER)[~touches_unknown(bases, SKETCH_KMER)] + np.uint32(1)
    for multiplier in (0x85EBCA6B, 0xC2B2AE35):  # MurmurHash3's finalizer
        hashes *= np.uint32(multiplier)
        hashes ^= hashes >> 15
    least = np.full(HASHES, _EMPTY, np.uint32)
    np.minimum.at(least, hashes % HASHES, hashes)
    return least.astype(">u4").tobytes().hex()


def _first_alike(values: NDArray[Any]) -> Indexes:
    """For each row, the first row that has its value."""
    _, first, which = np.unique(values, return_index=True, return_inverse=True)
    return first[which]


def related_groups(sketches: Sequence[str], families: Iterable[Sequence[object]]) -> Indexes:
    """A group number per transcript. Each of `families`, such as the gene, gives each a name or None."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    rows = np.arange(len(sketches))
    hashes = as_numbers(sketches)
    partners = []
    for column in hashes.T:
        candidate = _first_alike(column)  # one comparison per hash, so that time grows linearly
        agreeing = ((hashes == hashes[candidate]) & (hashes != _EMPTY)).sum(axis=1)
        partners.append(np.where(agreeing >= AGREEMENT, candidate, rows))
    for names in families:
        named = np.array([name is not None for name in names])
        partners.append(np.where(named, _first_alike(np.array([f"{name}" for name in names])), rows))
    links = np.tile(rows, len(partners)), np.concatenate(partners)
    graph = coo_array((np.ones(len(links[0])), links), shape=(len(rows), len(rows)))
    return np.asarray(connected_components(graph, directed=False)[1], np.intp)


Sketches = NDArray[np.uint32]  # RNAs x HASHES


def as_numbers(sketches: Iterable[str]) -> Sketches:
    return np.frombuffer(bytes.fromhex("".join(sketches)), ">u4").reshape(-1, HASHES).astype(np.uint32)


def sketches_of(batch: FeatureBatch) -> Sketches:
    """From the sequences, or else as a table of features stored them."""
    if batch.transcripts is None or all(batch.records["sketch"]):
        return as_numbers(batch.records["sketch"])
    return as_numbers(sketch(one.sequence) for one in batch.transcripts)


class Relatives:
    """Some RNAs, among which to look up another's closest relative."""

    def __init__(self, sketches: Sketches) -> None:
        """Raises ValueError unless they are sketches."""
        if sketches.dtype != np.uint32 or sketches.shape[1:] != (HASHES,) or not len(sketches):
            raise ValueError("its list of training RNAs is not as this version writes it")
        self._sketches, self._order = sketches, np.argsort(sketches.T, axis=1, kind="stable")
        self._sorted = np.take_along_axis(sketches.T, self._order, axis=1)

    def closest(self, sketches: Sketches) -> Indexes:
        """The row of each one's closest relative, or -1 if it has none."""
        best, most = np.full(len(sketches), -1), np.full(len(sketches), AGREEMENT - 1)
        for hashes, order, ordered in zip(sketches.T, self._order, self._sorted, strict=True):
            candidate = order[np.searchsorted(ordered, hashes) % len(order)]
            agreeing = ((sketches == self._sketches[candidate]) & (sketches != _EMPTY)).sum(axis=1)
            best, most = np.where(agreeing > most, candidate, best), np.maximum(agreeing, most)
        return best
