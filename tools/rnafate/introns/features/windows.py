"""The bases around both splice sites of each intron, as small numbers in transcript orientation."""

import numpy as np
from numpy.typing import NDArray

from rnafate.genomics.genome import Genome
from rnafate.genomics.intron import Introns
from rnafate.genomics.splice_motifs import CANONICAL
from rnafate.sequence.bases import LETTERS, A, Bases, G, T, encode, kmer_codes, other_strand

# Introns x (donor, acceptor) x 2 FLANK. Column FLANK is the first base after the exon-intron boundary.
Windows = NDArray[np.uint8]

FLANK = 200
DONOR, ACCEPTOR = 0, 1
SITES = ("donor", "acceptor")
# The usual dinucleotide of each site, and where it starts relative to the boundary.
DINUCLEOTIDES = ((G, T), (A, G))
DINUCLEOTIDE_OFFSETS = (0, -2)

MOTIFS = np.array(
    [f"{a}{b}-{c}{d}" for a in LETTERS for b in LETTERS for c in LETTERS for d in LETTERS], object
)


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


def motif_bases(windows: Windows) -> Bases:
    """The first two and last two bases of each intron."""
    return np.hstack([around(windows[:, DONOR], 0, 2), around(windows[:, ACCEPTOR], -2, 0)])


def is_canonical(windows: Windows) -> NDArray[np.bool_]:
    return np.isin(
        kmer_codes(motif_bases(windows), 4, len(LETTERS))[:, 0],
        [kmer_codes(encode(motif), 4, len(LETTERS))[0] for motif in CANONICAL],
    )


def motifs(windows: Windows) -> NDArray[np.object_]:
    """Such as `GT-AG`."""
    return np.asarray(MOTIFS[kmer_codes(motif_bases(windows), 4, len(LETTERS))[:, 0]])
