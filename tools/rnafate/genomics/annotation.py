"""The transcripts of an annotation as columns, from which both structures and introns come."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Integers, Span, Texts, changes
from rnafate.genomics.intron import Introns
from rnafate.genomics.transcript import Structure


def merge_exons(owner: Integers, start: Integers, end: Integers) -> tuple[Integers, Integers, Integers]:
    """Sort by transcript and position, and join pieces that abut or overlap."""
    # Laying the transcripts end to end lets one sort and one running maximum serve them all.
    shift = owner * (end.max(initial=0) + 1)
    order = np.argsort(shift + start, kind="stable")
    owner, shift, start = owner[order], shift[order], start[order]
    reach = np.maximum.accumulate(shift + end[order]) - shift
    opens = changes(owner)
    opens[1:] |= start[1:] > reach[:-1]
    return owner[opens], start[opens], reach[np.roll(opens, -1)]


@dataclass(frozen=True, eq=False)
class Annotation:
    """Transcripts in input order."""

    ids: list[str]
    contigs: Texts
    strands: NDArray[np.str_]
    gene_ids: list[str | None]
    # One row for each exon, as `merge_exons` leaves them.
    owner: Integers
    start: Integers
    end: Integers
    # One for each transcript, if the details were read.
    cds: list[Span | None]
    coding: list[bool | None]
    gene_names: list[str | None]
    other_ids: list[tuple[str, ...]]

    def introns(self) -> tuple[Introns, Integers]:
        """Every intron of every transcript, and the number of its transcript."""
        after = np.flatnonzero(~changes(self.owner))
        owner = self.owner[after]
        return Introns(
            self.contigs[owner], self.end[after - 1], self.start[after], self.strands[owner]
        ), owner

    def structures(self) -> list[Structure]:
        spans = list(zip(self.start.tolist(), self.end.tolist(), strict=True))
        bounds = np.searchsorted(self.owner, np.arange(len(self.ids) + 1)).tolist()
        exons = (tuple(spans[low:high]) for low, high in pairwise(bounds))
        places = self.ids, self.contigs.tolist(), self.strands.tolist(), exons
        return list(
            map(Structure, *places, self.cds, self.coding, self.gene_ids, self.gene_names, self.other_ids)
        )


_NO_EXONS = np.zeros(0, np.int64)
NO_TRANSCRIPTS = Annotation(
    [], np.array([], object), np.array([], "U1"), [], _NO_EXONS, _NO_EXONS, _NO_EXONS, [], [], [], []
)
