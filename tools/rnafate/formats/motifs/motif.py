"""A sequence motif, and MEME output."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rnafate.arrays import Floats
from rnafate.sequence.bases import BASES
from rnafate.sequence.iupac import consensus_of

MAX_WIDTH = 100


@dataclass(frozen=True, eq=False)
class Motif:
    id: str
    matrix: Floats  # positions (5' to 3') x the probabilities of A, C, G and T; may hold zeros
    proteins: tuple[str, ...] = ()  # those known to bind it
    sites: int | None = None  # how many sequences the matrix was counted from

    @property
    def consensus(self) -> str:
        return consensus_of(self.matrix)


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
