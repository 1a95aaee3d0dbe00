"""Read tables with one junction a line: BED, STAR, regtools or TopHat, Snaptron, and intron rows of GFF."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from rnafate.arrays import DataFrame, Floats, Texts
from rnafate.formats.annotation.bed import blocks
from rnafate.formats.annotation.gff_rows import attribute, is_hint
from rnafate.formats.layouts import BED_NAMES, Format, Layout
from rnafate.formats.rows import Rows, head_rows, read_rows
from rnafate.formats.streams import Source
from rnafate.formats.tables.columns import (
    find_column,
    numeric_column,
    require_column,
    table_error,
    text_column,
)
from rnafate.formats.tables.read import read_table
from rnafate.genomics.intron import ENDS_RULE, MAX_DIGITS, Introns, has_sound_ends

# As intron-extract writes them. UCSC's tools refuse a score above 1000, so the count has its own column.
EXTRACT_COLUMNS = (*BED_NAMES, "support", "transcript_ids", "gene_ids")

_NEXT = r'[ "]*\t[ "]*'
_EXTRACT_HEADER = re.compile(_NEXT.join(EXTRACT_COLUMNS).replace("_", "[_. ]").encode(), re.IGNORECASE)
# intron-score's `score` is no read count.
_SCORES_HEADER = re.compile(_NEXT.join(["score", "strand", "motif", "known"]).encode(), re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


def read_counts(cells: Iterable[str]) -> Floats:
    """NaN for what can be no count of reads."""
    numbers = np.array([float(cell) if _NUMBER.fullmatch(cell) else np.nan for cell in cells])
    return np.where(np.abs(numbers) < 10**MAX_DIGITS, numbers, np.nan)


def _counts(rows: Rows, column: int) -> Floats:
    values, codes = rows.categories(column)
    return read_counts(values)[codes]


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


def _hints(rows: Rows) -> Introns:
    """AUGUSTUS's hints state their reads as `mult`, unless there is one; other programs use the score."""
    attributes, scores = rows.texts(8), _counts(rows, 5)
    stated = read_counts(attribute(text, "m(?:ult)?", True) or "" for text in attributes)
    single = np.where(list(map(is_hint, attributes)), 1.0, np.nan)
    support = np.select([stated >= 0, scores >= 1], [stated, scores], single)
    spans = rows.integers(3, "start") - 1, rows.integers(4, "end")
    return Introns(rows.contigs(), *spans, rows.strands(6), support=support)


def introns_of_table(
    table: DataFrame, ends: Sequence[str] = ("chrom", "start", "end"), strands: str = "strand"
) -> Introns:
    """From the columns that hold each intron's contig, start and end, and its strand if there is one."""
    contig = require_column(table, ends[0], "#chrom", "X.chrom")
    start, end = (numeric_column(table, name) for name in ends[1:])
    signs = table[column].astype("string").fillna(".") if (column := find_column(table, strands)) else None
    strand = np.full(len(table), ".") if signs is None else signs.to_numpy(str)
    for holds, cause in (
        (table[contig].notna().to_numpy(), f"the {contig} is missing"),
        (has_sound_ends(start, end), ENDS_RULE),
        (np.isin(strand, list("+-.*?")), "the strand should be +, - or a dot"),
    ):
        if not holds.all():
            raise table_error(table, cause, int(holds.argmin()))
    strand = np.where(np.isin(strand, ["+", "-"]), strand, ".")
    return Introns.of(table[contig].astype("string").to_numpy(object), start, end, strand)


def named_introns(table: DataFrame) -> Introns:
    """As `introns_of_table`, with the names, ids and reads that BED6 and our own tables hold."""

    def texts(*names: str) -> Texts | None:
        return (
            np.array(text_column(table, column), object) if (column := find_column(table, *names)) else None
        )

    introns, names, transcripts = introns_of_table(table), texts("name"), texts("transcript_ids")
    if names is not None:
        introns = replace(introns, name=np.where(names.astype(bool), names, "."))
    if transcripts is not None and transcripts.any():
        return replace(introns, transcript_ids=transcripts, gene_ids=texts("gene_ids"))
    counts = texts("support", "score")
    if counts is None or (find_column(table, "motif") and find_column(table, "known")):
        return introns
    return replace(introns, support=read_counts(cell or "" for cell in counts))


def read_junction_table(source: Source, layout: Layout, names: bool = True) -> Iterator[Introns]:
    """One intron for each line, in order, a block at a time."""
    if layout.format is Format.NAMED:
        yield named_introns(read_table(source, BED_NAMES))
        return
    shift = int(not head_rows(source)[layout.skip][0].isdecimal())  # Snaptron's web service adds a column
    needed, parse = {
        Format.BED: (min(layout.columns, 6), lambda rows: _bed(rows, source.head, names)),
        Format.STAR: (9, _star),
        Format.HINTS: (9, _hints),
        Format.ANCHORED: (12, lambda rows: _anchored(rows, names)),
        Format.SNAPTRON: (14 + shift, lambda rows: _snaptron(rows, shift)),
    }[layout.format]
    for rows in read_rows(source, layout.format.value, needed, len(EXTRACT_COLUMNS), layout.skip):
        if layout.format is Format.HINTS:
            rows = rows[np.array([feature.lower() == "intron" for feature in rows.cells(2)], bool)]
        introns: Introns = parse(rows)  # type: ignore[no-untyped-call]
        rows.require(has_sound_ends(introns.start, introns.end), ENDS_RULE)
        yield introns
