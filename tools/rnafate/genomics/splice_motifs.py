"""The two bases at each end of an intron, and what they say of its strand and its assembly."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rnafate.errors import InputError
from rnafate.genomics.genome import Genome
from rnafate.genomics.intron import Introns
from rnafate.sequence.bases import reverse_complement

CANONICAL = (b"GTAG", b"GCAG", b"ATAC")
MIN_INTRONS_TO_JUDGE = 100
SAMPLE_SIZE = 1000
# Random positions are canonical on one strand or the other about 2% of the time.
MIN_CANONICAL_SHARE = 0.1

_STRANDS = dict.fromkeys(CANONICAL, "+") | dict.fromkeys(map(reverse_complement, CANONICAL), "-")
_SHIFTS = {
    (-1, 0): "the starts look 1-based, but BED starts are 0-based: subtract 1 from each start",
    (1, 0): "the starts look 1 too low: add 1 to each start",
    (0, 1): "the ends look 1 too low: add 1 to each end",
    (0, -1): "the ends look 1 too high: subtract 1 from each end",
    (1, 1): "all coordinates look 1 too low: add 1 to each",
    (-1, -1): "all coordinates look 1 too high: subtract 1 from each",
    (1, -1): "the coordinates look like those of the exon bases around each intron: move both inwards by 1",
}


def motif_strands(introns: Introns, genome: Genome) -> NDArray[np.str_]:
    """The strand on which each motif is canonical, or "." on neither."""
    return np.array([_STRANDS.get(motif.upper(), ".") for motif in genome.fetch_ends(introns, 0, 2)], "U1")


def with_strands(introns: Introns, genome: Genome) -> Introns:
    """The same introns, with each unknown strand taken from the motif where that is canonical."""
    strand, unknown = introns.strand.copy(), introns.strand == "."
    strand[unknown] = motif_strands(introns[unknown], genome)
    return replace(introns, strand=strand)


def check_assembly(introns: Introns, genome: Genome, source: object) -> None:
    """Raise if the genome has none of the contigs, or if hardly any of 100 or more introns is canonical."""
    names, codes = introns.contig_codes()
    genome.require_shared_contig(names, source)
    if genome.allow_noncanonical:
        return
    rows = np.flatnonzero(np.array([genome.resolve(name) is not None for name in names], bool)[codes])
    sample = introns[rows[:: max(1, len(rows) // SAMPLE_SIZE)]]
    if len(sample) < MIN_INTRONS_TO_JUDGE:
        return

    def canonical(shift: tuple[int, int]) -> float:
        moved = replace(sample, start=sample.start + shift[0], end=sample.end + shift[1])
        return float(np.mean(motif_strands(moved, genome) != "."))

    if (share := canonical((0, 0))) >= MIN_CANONICAL_SHARE:
        return
    best = max(_SHIFTS, key=canonical)
    cause = _SHIFTS[best] if canonical(best) > 0.5 else "the two files are probably of different assemblies"
    raise InputError(
        f"only {share:.0%} of the introns have a canonical splice motif in {genome.name}; {cause} "
        "(if the coordinates are as you mean them, add --allow-noncanonical)",
        source,
    )
