"""Read tables with one junction a line: BED, STAR, regtools or TopHat, and Snaptron."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rnafate.formats.bed import blocks
from rnafate.formats.intron import MAX_INTRON_LENGTH, Introns, Texts
from rnafate.formats.layouts import Format, Layout
from rnafate.formats.rows import Rows, head_rows, read_rows
from rnafate.formats.source import Source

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

_EXTRACT_HEADER = re.compile(r"\t".join(EXTRACT_COLUMNS).encode())
_SCORES_HEADER = re.compile(rb"score\tstrand\tmotif\tknown")  # intron-score's `score` is no read count
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


def _counts(rows: Rows, column: int) -> NDArray[np.float64]:
    values, codes = rows.categories(column)
    return np.array([float(value) if _NUMBER.fullmatch(value) else np.nan for value in values])[codes]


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


def read_junction_table(source: Source, layout: Layout, names: bool = True) -> Iterator[Introns]:
    """One intron for each line, in order, a block at a time."""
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
        rows.require(
            length <= MAX_INTRON_LENGTH, f"an intron is longer than the limit of {MAX_INTRON_LENGTH:,} nt"
        )
        yield introns
