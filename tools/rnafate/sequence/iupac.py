"""IUPAC codes, and the probabilities of each base that they stand for."""

import numpy as np

from rnafate.arrays import Floats
from rnafate.sequence.bases import BASES

IUPAC = dict(zip(BASES, BASES, strict=True)) | {
    "R": "AG", "Y": "CT", "S": "CG", "W": "AT", "K": "GT", "M": "AC",
    "B": "CGT", "D": "AGT", "H": "ACT", "V": "ACG", "N": "ACGT",
}  # fmt: skip

STRAY = 0.01  # the probability of each base that an IUPAC code leaves out; log-odds need it above zero
_CODES = list(IUPAC)
_SHARES = np.array([[(base in bases) / len(bases) for base in BASES] for bases in IUPAC.values()])


def consensus_of(matrix: Floats) -> str:
    """For each position, the IUPAC code whose equal shares lie nearest to its probabilities."""
    nearest = ((matrix[:, None] - _SHARES) ** 2).sum(axis=2).argmin(axis=1)
    return "".join(_CODES[code] for code in nearest)


def matrix_of(consensus: str) -> Floats:
    """The probabilities that an upper-case IUPAC word in the DNA alphabet stands for."""
    shares: Floats = _SHARES[[_CODES.index(code) for code in consensus]]
    return shares * (1 - len(BASES) * STRAY) + STRAY
