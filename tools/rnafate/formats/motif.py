"""A sequence motif, its IUPAC consensus, and MEME output."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

BASES = "ACGT"
IUPAC = dict(zip(BASES, BASES, strict=True)) | {
    "R": "AG", "Y": "CT", "S": "CG", "W": "AT", "K": "GT", "M": "AC",
    "B": "CGT", "D": "AGT", "H": "ACT", "V": "ACG", "N": "ACGT",
}  # fmt: skip
MAX_WIDTH = 100
STRAY = 0.01  # the probability of each base that an IUPAC code leaves out; log-odds need it above zero

_CODES = list(IUPAC)
_SHARES = np.array([[(base in bases) / len(bases) for base in BASES] for bases in IUPAC.values()])


@dataclass(frozen=True, eq=False)
class Motif:
    id: str
    matrix: NDArray[np.float64]  # positions (5' to 3') x the probabilities of A, C, G and T; may hold zeros
    proteins: tuple[str, ...] = ()  # those known to bind it
    sites: int | None = None  # how many sequences the matrix was counted from

    @property
    def consensus(self) -> str:
        return consensus_of(self.matrix)


def consensus_of(matrix: NDArray[np.float64]) -> str:
    """For each position, the IUPAC code whose equal shares lie nearest to its probabilities."""
    nearest = ((matrix[:, None] - _SHARES) ** 2).sum(axis=2).argmin(axis=1)
    return "".join(_CODES[code] for code in nearest)


def matrix_of(consensus: str) -> NDArray[np.float64]:
    """The probabilities that an upper-case IUPAC word in the DNA alphabet stands for."""
    shares: NDArray[np.float64] = _SHARES[[_CODES.index(code) for code in consensus]]
    return shares * (1 - len(BASES) * STRAY) + STRAY


def meme_text(motifs: Iterable[Motif]) -> str:
    """MEME's minimal motif format, sense strand only."""
    lines = ["MEME version 4", "", f"ALPHABET= {BASES}", "", "strands: +", ""]
    lines += ["Background letter frequencies", " ".join(f"{base} 0.25" for base in BASES), ""]
    for motif in motifs:
        name, proteins = (re.sub(r"\s+", "_", text) for text in (motif.id, ",".join(motif.proteins)))
        sites = "" if motif.sites is None else f" nsites= {motif.sites}"
        lines.append(f"MOTIF {name} {proteins}".rstrip())
        lines.append(f"letter-probability matrix: alength= 4 w= {len(motif.matrix)}{sites}")
        lines += [" ".join(f"{share:.6f}" for share in position) for position in motif.matrix.tolist()]
        lines.append("")
    return "\n".join(lines) + "\n"
