"""Read tables with one junction a line: BED, STAR, regtools or TopHat, and Snaptron."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Texts
from rnafate.formats.annotation.bed import blocks
from rnafate.formats.layouts import Format, Layout
from rnafate.formats.rows import MAX_DIGITS, Rows, head_rows, read_rows
from rnafate.formats.streams import Source
from rnafate.formats.tables.read import find_column, numeric_column, read_table, require_column, table_error
from rnafate.genomics.intron import MAX_INTRON_LENGTH, Introns

# As intron-extract writes them. UCSC's tools refuse a score above 1000, so the count has its own column.
EXTRACT_COLUMNS = (
    "chrom",
    "start",
    "end",
    "name",
    "score",
    "strand",
    "support",
    "transcript_ids",
    "gene_ids",
)
TOO_LONG = f"an intron is longer than the limit of {MAX_INTRON_LENGTH:,} nt"

_NEXT = r'[ "]*\t[ "]*'
_EXTRACT_HEADER = re.compile(_NEXT.join(EXTRACT_COLUMNS).replace("_", "[_. ]").encode(), re.IGNORECASE)
# intron-score's `score` is no read count.
_SCORES_HEADER = re.compile(_NEXT.join(["score", "strand", "motif", "known"]).encode(), re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


def _numbers(cells: Iterable[str]) -> NDArray[np.float64]:
    """NaN for what can be no count of reads."""
    numbers = np.array([float(cell) if _NUMBER.fullmatch(cell) else np.nan for cell in cells])
    return np.where(np.abs(numbers) < 10**MAX_DIGITS, numbers, np.nan)


def _counts(rows: Rows, column: int) -> NDArray[np.float64]:
    values, codes = rows.categories(column)
    return _numbers(values)[codes]


def _optional(rows: Rows, column: int) -> Texts:
    return np.array([None if cell in ("NA", ".", "") else cell for cell in rows.cells(column)], object)


def _bed(rows: Rows, head: bytes, names: bool) -> Introns:
    introns = Introns(rows.contigs(), rows.integers(1, "start"), rows.integers(2, "end"), rows.strands(5))
    if names and np.any(np.subtract(*rows.span(3))):
        introns = replace(introns, name=np.array([cell or "." for cell in rows.cells(3)], object))
    if _SCORES_HEADER.search(head):
        return introns
    if not _EXTRACT_HEADER.search(head):
        return replace(introns, support=_counts(rows, 4))
    transcripts = _optional(rows, 7)
    if not any(transcripts):
        return replace(introns, support=_counts(rows, 6))
    return replace(introns, transcript_ids=transcripts, gene_ids=_optional(rows, 8))  # counts are not reads


def _star(rows: Rows) -> Introns:
    """Reads that map to several places are not counted."""
    strand = rows.integers(3, "strand")
    rows.require(strand <= 2, "STAR's strand (column 4) should be 0, 1 or 2")
    spans = rows.integers(1, "start") - 1, rows.integers(2, "end")
    support = rows.integers(6, "read count").astype(float)
    return Introns(rows.contigs(), *spans, np.array([".", "+", "-"])[strand], support=support)


def _anchored(rows: Rows, names: bool) -> Introns:
    rows.require(rows.integers(9, "block count") == 2, "a regtools or TopHat junction should have two blocks")
    _, low, high = blocks(rows)
    name = np.array(rows.cells(3), object) if names else None
    return Introns(rows.contigs(), high[::2], low[1::2], rows.strands(5), name, _counts(rows, 4))


def _snaptron(rows: Rows, shift: int) -> Introns:
    spans = rows.integers(shift + 2, "start") - 1, rows.integers(shift + 3, "end")
    support = rows.integers(shift + 13, "coverage_sum").astype(float)
    return Introns(rows.contigs(shift + 1), *spans, rows.strands(shift + 5), support=support)


def _named(source: Source) -> Introns:
    """BED6, or a table of intron-extract or intron-score, as R, pandas or a spreadsheet saved it again."""
    table = read_table(source)

    def texts(*names: str) -> Texts:
        return np.array([cell or None for cell in table[require_column(table, *names)].fillna("")], object)

    contig, strand = texts("chrom", "#chrom", "X.chrom"), texts("strand")
    start, end = numeric_column(table, "start"), numeric_column(table, "end")
    with np.errstate(invalid="ignore"):
        whole = (np.floor(start) == start) & (np.floor(end) == end) & (start >= 0) & (end < 10**MAX_DIGITS)
        for holds, cause in (
            (contig.astype(bool), "the chrom is missing"),
            (whole & (start < end), "start and end should be whole numbers, the start before the end"),
            (end - start <= MAX_INTRON_LENGTH, TOO_LONG),
            (~strand.astype(bool) | np.isin(strand, list("+-.*?")), "the strand should be +, - or a dot"),
        ):
            if not holds.all():
                raise table_error(table, cause, int(holds.argmin()))
    strand = np.where(np.isin(strand, ["+", "-"]), strand, ".")
    introns = Introns.of(contig, start, end, strand, name=[name or "." for name in texts("name")])
    if find_column(table, "transcript_ids") and any(transcripts := texts("transcript_ids")):
        return replace(introns, transcript_ids=transcripts, gene_ids=texts("gene_ids"))
    if find_column(table, "motif") and find_column(table, "known"):
        return introns
    counts = table[require_column(table, "support", "score")].fillna("")
    return replace(introns, support=_numbers(counts))


def read_junction_table(source: Source, layout: Layout, names: bool = True) -> Iterator[Introns]:
    """One intron for each line, in order, a block at a time."""
    if layout.format is Format.NAMED:
        yield _named(source)
        return
    shift = int(not head_rows(source)[layout.skip][0].isdecimal())  # Snaptron's web service adds a column
    needed, parse = {
        Format.BED: (min(layout.columns, 6), lambda rows: _bed(rows, source.head, names)),
        Format.STAR: (9, _star),
        Format.ANCHORED: (12, lambda rows: _anchored(rows, names)),
        Format.SNAPTRON: (14 + shift, lambda rows: _snaptron(rows, shift)),
    }[layout.format]
    for rows in read_rows(source, layout.format.value, needed, len(EXTRACT_COLUMNS), layout.skip):
        introns: Introns = parse(rows)  # type: ignore[no-untyped-call]
        length = introns.end - introns.start
        rows.require((introns.start >= 0) & (length > 0), "an intron's start should come before its end")
        rows.require(length <= MAX_INTRON_LENGTH, TOO_LONG)
        yield introns
