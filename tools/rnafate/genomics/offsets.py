"""Lay the genome's contigs end to end, so that one sorted array serves them all."""

from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from rnafate.arrays import Indexes, Integers, Mask, Texts
from rnafate.genomics.annotation import merge_exons
from rnafate.genomics.genome import Genome

GAP = 1000  # between contigs: more than any search for neighbours reaches
ABSENT = -1


class GenomeOffsets:
    def __init__(self, genome: Genome) -> None:
        self.genome = genome
        self.bounds = np.array([*accumulate((size + GAP for size in genome.lengths.values()), initial=0)])
        self._numbers = {contig: number for number, contig in enumerate(genome.lengths)}

    def numbers(self, contigs: Texts) -> Indexes:
        """Each contig's place in the genome, under any alias, or ABSENT."""
        names = contigs.tolist()
        known = {name: self._numbers.get(self.genome.resolve(name) or "", ABSENT) for name in set(names)}
        return np.fromiter(map(known.__getitem__, names), np.intp, len(names))

    def place(self, contigs: Texts, start: Integers, end: Integers) -> tuple[Integers, Integers, Mask]:
        """Spans as genome offsets, and whether each lies within a contig of the genome."""
        number = self.numbers(contigs)
        start, end = start + self.bounds[number], end + self.bounds[number]
        return (
            start,
            end,
            (number != ABSENT) & (start >= self.bounds[number]) & (end <= self.bounds[number + 1] - GAP),
        )

    def contig_of(self, positions: Integers) -> Indexes:
        return np.searchsorted(self.bounds, positions, "right") - 1


@dataclass(frozen=True, eq=False)
class Intervals:
    """The union of some spans as genome offsets."""

    edges: Integers  # start, end, start, end, ... in order

    @classmethod
    def of(cls, start: Integers, end: Integers) -> "Intervals":
        return cls(np.column_stack(merge_exons(np.zeros_like(start), start, end)[1:]).ravel())

    def hold(self, positions: Integers) -> Mask:
        return np.asarray(np.searchsorted(self.edges, positions, "right") % 2 == 1)


def nearest(places: Integers, positions: Integers, but_equal: bool = False) -> Integers:
    """The closest of the sorted `places` to each position; a far-off number if there is none."""
    far = np.iinfo(np.int64).max // 4
    if not len(places):
        return np.full(len(positions), far)
    before = np.searchsorted(places, positions, "left") - 1
    after = np.searchsorted(places, positions, "right" if but_equal else "left")
    low = np.where(before >= 0, places[before], -far)
    high = np.where(after < len(places), places[after % len(places)], far)
    return np.where(positions - low <= high - positions, low, high)
