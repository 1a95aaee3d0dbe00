"""Find the transcripts that must share a fold: isoforms of a gene, and near-identical sequences."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Indexes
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
    hashes = np.frombuffer(bytes.fromhex("".join(sketches)), ">u4").reshape(len(rows), HASHES)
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
