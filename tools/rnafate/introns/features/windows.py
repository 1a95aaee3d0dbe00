"""The bases around both splice sites of each intron, as small numbers in transcript orientation."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Mask, Texts
from rnafate.genomics.genome import Genome
from rnafate.genomics.intron import Introns
from rnafate.genomics.splice_motifs import CANONICAL
from rnafate.sequence.bases import LETTERS, A, Bases, G, N, T, encode, kmer_codes, other_strand

# Introns x (donor, acceptor) x 2 FLANK. Column FLANK is the first base after the exon-intron boundary.
Windows = NDArray[np.uint8]

FLANK = 200
DONOR, ACCEPTOR = 0, 1
SITES = ("donor", "acceptor")
# The usual dinucleotide of each site, and where it starts relative to the boundary.
DINUCLEOTIDES = ((G, T), (A, G))
DINUCLEOTIDE_OFFSETS = (0, -2)


MOTIFS = np.array([f"{a}{b}-{c}{d}" for a, b, c, d in product(LETTERS, repeat=4)], object)


def flipped(windows: Windows) -> Windows:
    """The windows of the same gaps, read on the other strand."""
    return other_strand(windows)[:, ::-1]


def fetch_windows(introns: Introns, genome: Genome) -> Windows:
    """An unknown strand is read as plus. The genome must have every contig."""
    windows = encode(b"".join(genome.fetch_ends(introns, FLANK, FLANK))).reshape(-1, 2, 2 * FLANK).copy()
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


def has_known_motif(windows: Windows) -> Mask:
    return np.asarray((motif_bases(windows) != N).all(axis=1))


def is_canonical(windows: Windows) -> Mask:
    return np.isin(
        kmer_codes(motif_bases(windows), 4, len(LETTERS))[:, 0],
        [kmer_codes(encode(motif), 4, len(LETTERS))[0] for motif in CANONICAL],
    )


def motifs(windows: Windows) -> Texts:
    """Such as `GT-AG`."""
    return np.asarray(MOTIFS[kmer_codes(motif_bases(windows), 4, len(LETTERS))[:, 0]])


def with_usual_dinucleotide(bases: Bases, site: int) -> Bases:
    """A copy of one site's windows, with GT or AG in place of each one's own dinucleotide."""
    usual, at = bases.copy(), DINUCLEOTIDE_OFFSETS[site]
    around(usual, at, at + 2)[:] = DINUCLEOTIDES[site]
    return usual
