"""MaxEntScan's scores of the donor and the acceptor, in bits."""

import numpy as np

from rnafate.arrays import Floats
from rnafate.formats.motifs.maxentscan import ACCEPTOR_WORDS, MaxEntTables
from rnafate.introns.features.windows import around
from rnafate.sequence.bases import Bases, N, kmer_codes

# From Yeo and Burge's scripts, in the order ACGT: the background, and each base of the two dinucleotides.
BACKGROUND = np.array([0.27, 0.23, 0.23, 0.27])
DONOR_CONSENSUS = np.array([[0.004, 0.0032, 0.9896, 0.0032], [0.0034, 0.0039, 0.0042, 0.9884]])
ACCEPTOR_CONSENSUS = np.array([[0.9903, 0.0032, 0.0034, 0.0030], [0.0027, 0.0037, 0.9905, 0.0030]])
NUMERATOR_TABLES = 5


def _split(bases: Bases, at: int, consensus: Floats) -> tuple[Floats, Bases]:
    """The odds of the dinucleotide at `at` (NaN if any base is N), and the other bases."""
    first, second = consensus / BACKGROUND
    odds = first[bases[:, at] & 3] * second[bases[:, at + 1] & 3]
    return np.where((bases == N).any(axis=1), np.nan, odds), np.delete(bases & 3, [at, at + 1], axis=1)


def maxent_donor(tables: MaxEntTables, donors: Bases) -> Floats:
    odds, rest = _split(around(donors, -3, 6), 3, DONOR_CONSENSUS)
    with np.errstate(divide="ignore"):
        return np.asarray(np.log2(odds * tables.donor[kmer_codes(rest, 7)[:, 0]]))


def maxent_acceptor(tables: MaxEntTables, acceptors: Bases) -> Floats:
    odds, rest = _split(around(acceptors, -20, 3), 18, ACCEPTOR_CONSENSUS)
    terms = [
        table[kmer_codes(rest[:, offset : offset + size], size)[:, 0]]
        for table, (offset, size) in zip(tables.acceptor, ACCEPTOR_WORDS, strict=True)
    ]
    with np.errstate(divide="ignore", invalid="ignore"):
        odds = odds * np.prod(terms[:NUMERATOR_TABLES], axis=0) / np.prod(terms[NUMERATOR_TABLES:], axis=0)
        return np.asarray(np.log2(odds))
