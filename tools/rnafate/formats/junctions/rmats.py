"""Read rMATS's table of retained introns (RI.MATS.JC.txt, RI.MATS.JCEC.txt or fromGTF.RI.txt)."""

from dataclasses import dataclass

import numpy as np

from rnafate.arrays import Span
from rnafate.formats.junctions.tables import introns_of_table
from rnafate.formats.tables.columns import find_column, numeric_column, table_error
from rnafate.formats.tables.read import TableInput, read_table


@dataclass(frozen=True, slots=True)
class RetainedIntron:
    id: str
    contig: str
    span: Span
    strand: str
    difference: float  # of the inclusion level, sample 1 less sample 2; NaN if not measured


def read_retained_introns(source: TableInput) -> list[RetainedIntron]:
    """On either strand, rMATS's "upstream" exon is the left one, and its starts are 0-based."""
    table = read_table(source, ("riExonStart_0base", "upstreamEE", "downstreamES"))
    if not find_column(table, "riExonStart_0base"):
        raise table_error(table, "is not rMATS's table of retained introns; give RI.MATS.JC.txt or JCEC.txt")
    introns = introns_of_table(table, ("chr", "upstreamEE", "downstreamES"))
    if (unstranded := introns.strand == ".").any():
        raise table_error(table, "an event has no strand; it should be + or -", int(unstranded.argmax()))
    ids = table[column] if (column := find_column(table, "ID")) else range(len(table))
    measured = find_column(table, "IncLevelDifference")
    differences = numeric_column(table, measured) if measured else np.full(len(table), np.nan)
    return [
        RetainedIntron(str(name), contig, (int(start), int(end)), strand, difference)
        for name, contig, start, end, strand, difference in zip(
            ids, introns.contig, introns.start, introns.end, introns.strand.tolist(), differences, strict=True
        )
    ]
