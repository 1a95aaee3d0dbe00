"""Features of exon structure. They hold whether or not the exons add up to the sequence."""

from collections.abc import Sequence
from math import log1p
from statistics import median

import numpy as np

from rnafate.genomics.transcript import Structure
from rnafate.localization.features.block import Block

DESCRIPTIONS = {
    "exons_count": "number of exons (log)",
    "exons_single": "the RNA has a single exon",
    "exons_junction_density": "exon junctions per kb",
    "exons_mean": "mean exon length (log)",
    "exons_first": "length of the first exon (log)",
    "exons_last": "length of the last exon (log)",
    "exons_longest": "length of the longest exon (log)",
    "exons_shortest": "length of the shortest exon (log)",
    "exons_longest_inner": "length of the longest internal exon (log)",
    "exons_median_inner": "median length of the internal exons (log)",
    "exons_last_fraction": "share of the RNA in its last exon",
    "exons_span": "length of the gene on the genome (log)",
    "introns_longest": "length of the longest intron (log)",
    "introns_shortest": "length of the shortest intron (log)",
    "introns_median": "median intron length (log)",
    "introns_first": "length of the first intron (log)",
    "introns_last": "length of the last intron (log)",
    "introns_short": "number of introns under 200 nt (log)",
    "introns_ratio": "intron bases per exon base (log)",
}


def _measure(structure: Structure) -> list[float]:
    exons = structure.exon_lengths
    introns = [end - start for start, end in structure.introns] or [0]
    if structure.strand == "-":
        introns.reverse()
    count, spliced, inner = len(exons), sum(exons), exons[1:-1] or [0]
    exon_sizes = spliced / count, exons[0], exons[-1], max(exons), min(exons), max(inner), median(inner)
    intron_sizes = max(introns), min(introns), median(introns), introns[0], introns[-1]
    return [
        log1p(count),
        count == 1,
        1000 * (count - 1) / spliced,
        *map(log1p, exon_sizes),
        exons[-1] / spliced,
        log1p(spliced + sum(introns)),
        *map(log1p, intron_sizes),
        log1p(sum(0 < length < 200 for length in introns)),
        log1p(sum(introns) / spliced),
    ]


def exon_structure(structures: Sequence[Structure | None]) -> Block:
    """NaN for a transcript whose structure is not known."""
    values = np.full((len(structures), len(DESCRIPTIONS)), np.nan, np.float32)
    for row, structure in zip(values, structures, strict=True):
        if structure:
            row[:] = _measure(structure)
    return Block(DESCRIPTIONS, values)
