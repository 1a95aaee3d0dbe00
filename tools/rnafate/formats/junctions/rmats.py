"""Read rMATS's table of retained introns (RI.MATS.JC.txt, RI.MATS.JCEC.txt or fromGTF.RI.txt)."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rnafate.arrays import Span
from rnafate.formats.streams import FilePath, Source, open_source
from rnafate.formats.tables.read import (
    TableInput,
    find_column,
    numeric_column,
    read_table,
    require_column,
    table_error,
)

_SECOND_ID = re.compile(rb'(downstreamEE"?[\t,;]"?ID)\b')


@dataclass(frozen=True, slots=True)
class RetainedIntron:
    id: str
    contig: str
    span: Span
    strand: str
    difference: float  # of the inclusion level, sample 1 less sample 2; NaN if not measured


def _table(path: FilePath) -> pd.DataFrame:
    with open_source(path) as source:
        data = _SECOND_ID.sub(rb"\1_again", source.stream.read(), count=1)  # rMATS names two columns ID
    return read_table(Source.of(source.name, data))


def read_retained_introns(source: TableInput) -> list[RetainedIntron]:
    """On either strand, rMATS's "upstream" exon is the left one, and its starts are 0-based."""
    table = source if isinstance(source, pd.DataFrame) else _table(source)
    if not find_column(table, "riExonStart_0base"):
        raise table_error(table, "is not rMATS's table of retained introns; give RI.MATS.JC.txt or JCEC.txt")
    starts, ends = numeric_column(table, "upstreamEE"), numeric_column(table, "downstreamES")
    contigs, strands = (table[require_column(table, name)].astype("string") for name in ("chr", "strand"))
    sound = (starts >= 0) & (starts < ends) & np.isfinite(ends) & (starts % 1 == 0) & (ends % 1 == 0)
    if (bad := ~(sound & (strands.isin(["+", "-"]) & contigs.notna()).to_numpy(bool))).any():
        cause = "an event needs a chr, a strand of + or -, and upstreamEE below downstreamES"
        raise table_error(table, cause, int(bad.argmax()))
    ids = table[column] if (column := find_column(table, "ID")) else range(len(table))
    measured = find_column(table, "IncLevelDifference")
    differences = numeric_column(table, measured) if measured else np.full(len(table), np.nan)
    return [
        RetainedIntron(str(name), contig, (int(start), int(end)), strand, difference)
        for name, contig, start, end, strand, difference in zip(
            ids, contigs, starts, ends, strands, differences, strict=True
        )
    ]
