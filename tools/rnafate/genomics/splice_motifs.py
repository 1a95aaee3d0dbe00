"""The two bases at each end of an intron, and what they say of its strand."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rnafate.genomics.genome import Genome
from rnafate.genomics.intron import Introns
from rnafate.sequence.bases import reverse_complement

CANONICAL = (b"GTAG", b"GCAG", b"ATAC")

_STRANDS = dict.fromkeys(CANONICAL, "+") | dict.fromkeys(map(reverse_complement, CANONICAL), "-")


def motif_strands(introns: Introns, genome: Genome) -> NDArray[np.str_]:
    """The strand on which each motif is canonical, or "." on neither."""
    return np.array([_STRANDS.get(motif.upper(), ".") for motif in genome.fetch_ends(introns, 0, 2)], "U1")


def with_strands(introns: Introns, genome: Genome) -> Introns:
    """The same introns, with each unknown strand taken from the motif where that is canonical."""
    strand, unknown = introns.strand.copy(), introns.strand == "."
    strand[unknown] = motif_strands(introns[unknown], genome)
    return replace(introns, strand=strand)
