"""Read the table that intron-score wrote, and find in it the introns of an annotation or of alignments."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rnafate.arrays import DataFrame, Indexes, Mask, Texts
from rnafate.errors import InputError
from rnafate.formats.junctions.read import typed_introns
from rnafate.formats.junctions.tables import introns_of_table
from rnafate.formats.tables.columns import (
    find_column,
    numeric_column,
    require_column,
    source_of,
    table_error,
    text_column,
)
from rnafate.formats.tables.read import TableInput, read_table
from rnafate.genomics.contigs import contig_key, require_shared_contig
from rnafate.genomics.intron import ACTIONS, CORRECT, KEEP, Introns
from rnafate.wording import counted

log = logging.getLogger(__name__)

# Of the smaller of the two sets of introns: the table may hold only the novel ones, or those of all reads.
MIN_SHARED = 0.25
NUMBERS = ("score", "confidence")


def _places(introns: Introns) -> Indexes:
    """A number for each intron, the same for those of one span, whatever their contig is called."""
    import pandas as pd

    names, codes = introns.contig_codes()
    contig = np.unique([contig_key(name) for name in names], return_inverse=True)[1][codes]
    spans = pd.DataFrame({"contig": contig, "start": introns.start, "end": introns.end}, copy=False)
    return np.asarray(spans.groupby(list(spans), sort=False).ngroup(), np.intp)


def _deciding_rows(introns: Introns, scored: Introns, rejected: Mask) -> Indexes:
    """Each intron's row of the table, or -1. Of several rows, one that accepts it decides."""
    places = _places(Introns.concatenate([scored, introns]))
    preferred = np.argsort(rejected, kind="stable")

    def first_of(rows: Indexes) -> Indexes:
        first = np.full(places.max(initial=0) + 1, -1)
        held, at = np.unique(places[rows], return_index=True)
        first[held] = rows[at]
        return first[places[len(scored) :]]

    found = first_of(preferred[scored.strand[preferred] == "."])
    for strand in "+-":
        own = first_of(preferred[scored.strand[preferred] == strand])
        np.copyto(found, own, where=(introns.strand == strand) & (own >= 0))
    return np.where(introns.strand == ".", first_of(preferred), found)


@dataclass(frozen=True, eq=False)
class ScoreTable:
    table: DataFrame
    introns: Introns

    @classmethod
    def read(cls, scores: TableInput) -> "ScoreTable":
        table = read_table(scores, ("chrom", "start", "end", "call"))
        if find_column(table, "call", "action") is None:
            raise table_error(table, "has no column 'call'; give the table that intron-score wrote")
        return cls(table, introns_of_table(table))

    @cached_property
    def actions(self) -> Texts | None:
        """None for a table from before that column was written."""
        if (column := find_column(self.table, "action")) is None:
            return None
        actions = np.array([(cell or KEEP).lower() for cell in text_column(self.table, column)], object)
        if (odd := ~np.isin(actions, ACTIONS)).any():
            cause = f"action should be {', '.join(ACTIONS)} or NA, not {actions[odd][0]!r}"
            raise table_error(self.table, cause, int(odd.argmax()))
        return actions

    @cached_property
    def corrections(self) -> tuple[Indexes, Introns]:
        """The rows whose action is to correct, and their alternatives."""
        rows = np.flatnonzero(self.actions == CORRECT)
        cells = text_column(self.table, require_column(self.table, "alternative")) if len(rows) else []
        try:
            alternatives = typed_introns(cells[row] or "NA" for row in rows.tolist())
        except InputError as error:
            raise table_error(
                self.table, f"an intron to correct has no usable alternative ({error})"
            ) from error
        own = self.introns[rows]
        elsewhere = np.array(
            [contig_key(a) != contig_key(b) for a, b in zip(own.contig, alternatives.contig, strict=True)],
            bool,
        )
        if elsewhere.any():
            raise table_error(
                self.table,
                "the alternative is on another contig than its intron; correct it, or run intron-score again",
                int(rows[elsewhere.argmax()]),
            )
        return rows, alternatives

    def rows_of(self, introns: Introns, rejected: Mask, name: str, why_absent: str = "") -> Indexes:
        """The row that decides on each of the introns of the file `name`, or -1.

        Raises if the table is another file's. The junctions that intron-correct puts in count as its own.
        """
        table = self.table
        if len(self.introns):
            require_shared_contig(introns.contig, name, self.introns.contig, source_of(table, "the scores"))
        rows, alternatives = _deciding_rows(introns, self.introns, rejected), self.corrections[1]
        found = rows >= 0
        found[~found] = _deciding_rows(introns[~found], alternatives, np.zeros(len(alternatives), bool)) >= 0
        shared, absent = (len(np.unique(_places(introns[some]))) for some in (found, ~found))
        if absent and shared < max(MIN_SHARED * min(len(table), shared + absent), 1):
            raise table_error(
                table,
                f"does not belong to {name}: it holds {shared:,} of that file's "
                f"{counted(shared + absent, 'intron')}, in {counted(len(table), 'row')}; run intron-score "
                "on that file",
            )
        if absent:
            log.warning(
                "the table of scores lacks %s of %s%s; an intron that it lacks is kept",
                f"{absent:,}",
                counted(shared + absent, "intron"),
                why_absent,
            )
        return rows

    def cells(self, names: Sequence[str], rows: Indexes) -> dict[str, Any]:
        """Of those of the named columns that the table has."""
        return {
            name: (numeric_column(self.table, column) if name in NUMBERS else self.table[column].to_numpy())[
                rows
            ]
            for name in names
            if (column := find_column(self.table, name))
        }
