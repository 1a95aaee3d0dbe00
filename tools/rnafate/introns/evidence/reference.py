"""What a reference annotation says of an intron: known or not, sites close by, an antisense exon."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Integers, Mask
from rnafate.errors import InputError
from rnafate.formats.annotation.read import annotation_layout, read_annotation
from rnafate.formats.junctions.read import distinct
from rnafate.formats.streams import FilePath, open_source
from rnafate.genomics.assembly_check import check_annotation
from rnafate.genomics.contigs import require_shared_contig
from rnafate.genomics.intron import Introns
from rnafate.genomics.offsets import GenomeOffsets, Intervals, nearest
from rnafate.introns.evidence.junctions import LENGTH_BITS, span_keys
from rnafate.introns.features.sequence import NEARBY, FeatureColumns

MANY_INTRONS = 100


def _occurrences(ordered: Integers, values: Integers) -> Integers:
    return np.searchsorted(ordered, values, "right") - np.searchsorted(ordered, values, "left")


@dataclass(frozen=True, eq=False)
class _Strand:
    """Sorted positions as genome offsets, with one entry for each distinct intron."""

    introns: Integers
    starts: Integers
    ends: Integers
    exons: Intervals


@dataclass(frozen=True, eq=False)
class Reference:
    offsets: GenomeOffsets
    strands: dict[str, _Strand]
    introns: Introns  # within the genome, and each once
    covered: Mask  # by contig: a contig with no transcript gives no evidence

    def known(self, start: Integers, end: Integers, strand: NDArray[np.str_]) -> Mask:
        """An unknown strand, in the intron or in the annotation, matches either."""
        keys, known = span_keys(start, end), np.zeros(len(start), bool)
        for name, annotated in self.strands.items():
            known |= (_occurrences(annotated.introns, keys) > 0) & (
                (strand == name) | (strand == ".") | (name == ".")
            )
        return known

    def features(self, start: Integers, end: Integers, strand: NDArray[np.str_]) -> FeatureColumns:
        """These are the same whether or not the annotation holds the intron itself.

        Training's real introns are annotated and users' are not, so anything else would leak the label.
        """
        distance, shift = np.full((2, 2, len(start)), np.nan)
        antisense, contig = np.zeros(len(start)), self.offsets.contig_of(start)
        for name, opposite in ("+-", "-+"):
            rows, annotated, exons = (
                np.flatnonzero(strand == name),
                self.strands[name],
                self.strands[opposite].exons,
            )
            itself = _occurrences(annotated.introns, span_keys(start[rows], end[rows]))
            sides = [(annotated.starts, start[rows]), (annotated.ends, end[rows])]
            for site, (places, at) in enumerate(sides if name == "+" else sides[::-1]):
                other = nearest(places, at, but_equal=True)
                gap = np.where(self.offsets.contig_of(other) == contig[rows], abs(other - at), np.nan)
                used_by_others = _occurrences(places, at) > itself
                distance[site, rows] = gap
                shift[site, rows] = np.where(used_by_others, 0, np.fmax(1 - gap / (NEARBY + 1), 0))
            antisense[rows] = exons.hold(start[rows]) | exons.hold(end[rows] - 1)
        uncovered = np.where(self.covered[contig], 0, np.nan)
        return {
            "donor_distance": distance[0],
            "acceptor_distance": distance[1],
            "annotated_site_nearby": shift.max(axis=0) + uncovered,
            "antisense_exon": antisense + uncovered,
        }


def load_reference(path: FilePath, scored: Introns, offsets: GenomeOffsets) -> Reference:
    """Raises unless it fits the genome and has something to say of the introns that are `scored`."""
    with open_source(path) as source:
        annotation = read_annotation(source, annotation_layout(source), details=False)
    introns, _ = annotation.introns()
    if not len(introns):
        cause = (
            "holds no spliced transcript, so no intron could be known; give the whole reference annotation"
        )
        raise InputError(cause, source.name)
    check_annotation(annotation, offsets.genome, source.name)
    # A few introns may well lie on a scaffold that has no annotated gene.
    if len(scored) >= MANY_INTRONS:
        require_shared_contig(annotation.contigs, source.name, scored.contig_codes()[0], "the introns")
    start, end, inside = offsets.place(introns.contig, introns.start, introns.end)
    inside &= end - start < 1 << LENGTH_BITS
    low, high, exon_inside = offsets.place(
        annotation.contigs[annotation.owner], annotation.start, annotation.end
    )
    strands = {}
    for name in "+-.":
        keys = np.unique(span_keys(start, end)[inside & (introns.strand == name)])
        starts, lengths = np.divmod(keys, 1 << LENGTH_BITS)
        exons = exon_inside & (annotation.strands[annotation.owner] == name)
        strands[name] = _Strand(
            keys, starts, np.sort(starts + lengths), Intervals.of(low[exons], high[exons])
        )
    covered = np.isin(np.arange(len(offsets.bounds)), offsets.contig_of(low[exon_inside]))
    return Reference(offsets, strands, distinct(introns[inside]), covered)
