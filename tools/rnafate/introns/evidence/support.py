"""Read support for introns and their neighbours, from junction files of any size."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Integers
from rnafate.formats.junctions.read import open_junctions
from rnafate.formats.layouts import Format
from rnafate.formats.streams import FilePath
from rnafate.genomics.assembly_check import check_assembly
from rnafate.genomics.intron import Introns
from rnafate.genomics.offsets import GenomeOffsets, Intervals
from rnafate.introns.evidence.junctions import NEIGHBOUR, JunctionCounts
from rnafate.introns.features.sequence import NEARBY, FeatureColumns

log = logging.getLogger(__name__)

KEPT_REACH = NEARBY + NEIGHBOUR  # an alternative junction has neighbours too
# In a compendium, an intron with this many reads is as often real as its sequence says.
NEUTRAL_READS = 20
# A compendium with no junction on a contig that has this many introns does not cover that contig.
INTRONS_OF_CHROMOSOME = 10


def sample_support(reads: Floats) -> Floats:
    """Never below zero. The first read says nothing, since every artifact has one too."""
    return np.asarray(np.log(np.maximum(reads, 1)))


def compendium_support(reads: Floats) -> Floats:
    return np.asarray(np.log((reads + 1) / (NEUTRAL_READS + 1)))


@dataclass(frozen=True, eq=False)
class Support:
    """The junctions near the introns of interest."""

    reads: JunctionCounts  # summed over all files
    compendium: JunctionCounts | None  # those of them that are in a compendium
    left_out: Intervals  # the contigs that the compendium was cut down not to have

    def features(
        self, start: Integers, end: Integers, strand: NDArray[np.str_], samples: Floats
    ) -> FeatureColumns:
        """Each of the `samples` that hold an intron vouches for one read, if the files show fewer."""
        own, best = self.reads.of(start, end, strand), self.reads.best_neighbour(start, end)
        deep = self.compendium.of(start, end, strand) if self.compendium else 0 * own
        support = sample_support(np.maximum(own - deep, samples))
        if self.compendium:
            support += np.where(self.left_out.hold(start), 0, compendium_support(deep))
        return {
            "reads": own,
            "neighbour_reads": best,
            "read_support": support,
            "better_neighbour": np.maximum(np.log((best + 1) / (own + 1)), 0),
        }


def load_support(
    junctions: Sequence[FilePath], compendia: Sequence[FilePath], introns: Introns, offsets: GenomeOffsets
) -> Support:
    """Stream the files, keeping only the junctions that could matter to `introns`."""
    *wanted, inside = offsets.place(introns.contig, introns.start, introns.end)
    near_start, near_end = (
        Intervals.of(at[inside] - KEPT_REACH, at[inside] + KEPT_REACH + 1) for at in wanted
    )
    reads, compendium = JunctionCounts.summed([]), list[JunctionCounts]()
    deep_contigs = set[str]()
    for number, path in enumerate([*compendia, *junctions]):
        contigs, parts = set[str](), list[JunctionCounts]()
        with open_junctions(path, offsets.genome) as (kind, blocks):
            for block in blocks:
                contigs.update(block.contig.tolist())
                start, end, keep = offsets.place(block.contig, block.start, block.end)
                if keep.any():
                    if len(parts).bit_count() <= 1:  # ever more seldom: blocks 0, 1, 2, 4 and so on
                        check_assembly(block, offsets.genome, path)
                    parts.append(
                        JunctionCounts.within(
                            block[keep & near_start.hold(start) & near_end.hold(end)], offsets
                        )
                    )
        offsets.genome.require_shared_contig(contigs, path)
        reads = JunctionCounts.summed([reads, *parts])
        if number < len(compendia) or kind is Format.SNAPTRON:
            log.info("%s is taken as a compendium, so absence from it counts against an intron", path)
            compendium += parts
            deep_contigs |= contigs
    busy = np.bincount(offsets.contig_of(wanted[0][inside]), minlength=1) >= INTRONS_OF_CHROMOSOME
    absent = np.setdiff1d(np.flatnonzero(busy), offsets.numbers(np.array(list(deep_contigs), object)))
    left_out = Intervals.of(offsets.bounds[absent], offsets.bounds[absent + 1])
    return Support(reads, JunctionCounts.summed(compendium) if compendium else None, left_out)
