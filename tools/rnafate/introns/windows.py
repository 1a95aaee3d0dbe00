"""The bases around both splice sites of each intron, as small numbers in transcript orientation."""

import numpy as np
from numpy.typing import NDArray

from rnafate.formats.genome import Genome
from rnafate.formats.intron import Introns
from rnafate.formats.splice_motifs import CANONICAL

# Introns x (donor, acceptor) x 2 FLANK. Column FLANK is the first base after the exon-intron boundary.
Windows = NDArray[np.uint8]
Bases = NDArray[np.uint8]

FLANK = 200
DONOR, ACCEPTOR = 0, 1
SITES = ("donor", "acceptor")
A, C, G, T, N = range(5)
LETTERS = "ACGTN"
# The usual dinucleotide of each site, and where it starts relative to the boundary.
DINUCLEOTIDES = ((G, T), (A, G))
DINUCLEOTIDE_OFFSETS = (0, -2)

_ENCODE = bytes("ACGT".find(chr(byte).upper().replace("U", "T")[0]) % 5 for byte in range(256))
_COMPLEMENT = bytes([T, G, C, A] + [N] * 252)
MOTIFS = np.array(
    [f"{a}{b}-{c}{d}" for a in LETTERS for b in LETTERS for c in LETTERS for d in LETTERS], object
)


def encode(sequence: bytes) -> Bases:
    """Case is ignored, and every ambiguous letter is N."""
    return np.frombuffer(sequence.translate(_ENCODE), np.uint8)


def other_strand(bases: Bases) -> Bases:
    """The reverse complement along the last axis."""
    complement = np.frombuffer(bases.tobytes().translate(_COMPLEMENT), np.uint8)
    return complement.reshape(bases.shape)[..., ::-1]


def flipped(windows: Windows) -> Windows:
    """The windows of the same gaps, read on the other strand."""
    return other_strand(windows)[:, ::-1]


def fetch_windows(introns: Introns, genome: Genome) -> Windows:
    """An unknown strand is read as plus. The genome must have every contig."""
    pieces = [b""] * len(introns)
    for contig, rows in introns.by_contig():
        spans = zip(rows.tolist(), introns.start[rows].tolist(), introns.end[rows].tolist(), strict=True)
        for row, start, end in spans:
            left = genome.fetch(contig, start - FLANK, start + FLANK)
            pieces[row] = left + genome.fetch(contig, end - FLANK, end + FLANK)
    windows = encode(b"".join(pieces)).reshape(-1, 2, 2 * FLANK).copy()
    minus = introns.strand == "-"
    windows[minus] = flipped(windows[minus])
    return windows


def around(bases: Bases, start: int, end: int) -> Bases:
    """The columns from `start` to `end`, counted from the boundary in the middle."""
    middle = bases.shape[-1] // 2
    return bases[..., middle + start : middle + end]


def words(bases: Bases, size: int, letters: int = 5) -> NDArray[np.unsignedinteger]:
    """The number of the word that starts at each column, in base `letters`."""
    count = bases.shape[-1] - size + 1
    numbers = bases[..., :count].astype(np.min_scalar_type(letters**size - 1))
    for offset in range(1, size):
        numbers *= letters
        numbers += bases[..., offset : offset + count]
    return numbers


def motif_bases(windows: Windows) -> Bases:
    """The first two and last two bases of each intron."""
    return np.hstack([around(windows[:, DONOR], 0, 2), around(windows[:, ACCEPTOR], -2, 0)])


def is_canonical(windows: Windows) -> NDArray[np.bool_]:
    return np.isin(words(motif_bases(windows), 4)[:, 0], [words(encode(motif), 4)[0] for motif in CANONICAL])


def motifs(windows: Windows) -> NDArray[np.object_]:
    """Such as `GT-AG`."""
    return np.asarray(MOTIFS[words(motif_bases(windows), 4)[:, 0]])
