"""Read BED12 transcripts."""

import re

import numpy as np

from rnafate.arrays import Integers, Span
from rnafate.formats.rows import Rows, read_rows
from rnafate.formats.streams import Source
from rnafate.genomics.annotation import Annotation, merge_exons

_NUMBER_LIST = re.compile(r"\d{1,12}(?:, ?\d{1,12})*", re.ASCII)
_ENSEMBL_NAME = re.compile(r"(ENS[A-Z]*T[^|]*)\|([^|]+)")  # transcript|gene|...


def blocks(rows: Rows) -> tuple[Integers, Integers, Integers]:
    """The row, start and end of every block."""
    start, end, counts = rows.integers(1, "start"), rows.integers(2, "end"), rows.integers(9, "block count")
    lists = []
    for column, what in ((10, "sizes"), (11, "starts")):
        # gffread can run its notes on after the last number.
        cells = [cell.partition(";")[0].rstrip(",") for cell in rows.cells(column)]
        found = [cell.count(",") + 1 if _NUMBER_LIST.fullmatch(cell) else -1 for cell in cells]
        rows.require(
            counts == found, f"column {column + 1} should list as many block {what} as column 10 says"
        )
        lists.append(np.fromstring(",".join(cells), np.int64, sep=","))
    row = np.repeat(np.arange(len(rows)), counts)
    low = start[row] + lists[1]
    high = low + lists[0]
    beyond = np.bincount(row[high > end[row]], minlength=len(rows))
    rows.require(beyond == 0, "a block ends beyond column 3; block starts should count from column 2")
    return row, low, high


def read_bed12(source: Source, skip: int = 0) -> Annotation:
    """One transcript for each line. A thick part that is empty or covers it all says nothing of coding."""
    names: list[str] = []
    contigs: list[str] = []
    strands: list[str] = []
    cds: list[Span | None] = []
    exons = []
    for rows in read_rows(source, "BED12", 12, skip=skip):
        row, low, high = blocks(rows)
        exons.append(np.array([row + len(names), low, high]))
        names += rows.cells(3)
        contigs += rows.contigs().tolist()
        strands += rows.strands(5).tolist()
        spans = np.transpose([rows.integers(column, "position") for column in (1, 2, 6, 7)]).tolist()
        cds += [
            (first, last) if start <= first < last <= end and last - first < end - start else None
            for start, end, first, last in spans
        ]
    parts = [_ENSEMBL_NAME.match(name) for name in names]
    genes = [part[2] if part else None for part in parts]
    return Annotation(
        [part[1] if part else name for part, name in zip(parts, names, strict=True)],
        np.array(contigs, object),
        np.array(strands, "U1"),
        genes,
        *merge_exons(*np.concatenate(exons, axis=1)),
        cds=cds,
        coding=[True if span else None for span in cds],
        gene_names=genes,
        other_ids=[()] * len(names),
    )
