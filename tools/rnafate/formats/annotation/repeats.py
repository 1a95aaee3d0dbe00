"""Read where the repeats are: RepeatMasker's .out, UCSC's rmsk table (also as R exports it), BED or GFF."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from rnafate.arrays import Integers, Texts
from rnafate.errors import InputError
from rnafate.formats.rows import head_rows, read_rows
from rnafate.formats.streams import FilePath, Source, as_text, open_source

LINES_AT_ONCE = 100_000
REPEATMASKER_HEADERS = (b"SW", b"score", b"bit", b"...", b"There")  # "There were no repetitive sequences..."


class Repeats(NamedTuple):
    contig: Texts
    start: Integers
    end: Integers
    lengths: dict[str, int]  # of the contigs, where the file says how much is left after a repeat


class _Columns(NamedTuple):
    contig: int
    start: int  # the end is the next column
    first_base: int = 0
    left: bool = False  # whether the column after the end holds the bases that are left, negated


def _is_repeatmasker(row: list[str]) -> bool:
    if row[0].partition(" ")[0].encode() in REPEATMASKER_HEADERS:
        return True
    return len(row) >= 14 and row[8] in ("+", "C") and row[7].startswith("(")


def _read_repeatmasker(source: Source) -> Iterator[Repeats]:
    lines = enumerate(source.stream, 1)
    while block := list(islice(lines, LINES_AT_ONCE)):
        contigs: list[str] = []
        spans: list[int] = []
        lengths: dict[str, int] = {}
        for number, line in block:
            cells = line.split(None, 7)
            if not cells or cells[0] in REPEATMASKER_HEADERS or cells[0].startswith(b"#"):
                continue
            if len(cells) < 8 or not all(cell.isdigit() and len(cell) < 13 for cell in cells[5:7]):
                cause = "columns 6 and 7 of RepeatMasker output should hold positions; is the file cut short?"
                raise InputError(cause, source.name, number)
            contigs.append(as_text(cells[4], source.name, number))
            spans += int(cells[5]) - 1, int(cells[6])
            if contigs[-1] not in lengths and (left := re.match(rb"\((\d{1,12})\)", cells[7])):
                lengths[contigs[-1]] = spans[-1] + int(left[1])
        starts, ends = np.array(spans, np.int64).reshape(-1, 2).T
        yield Repeats(np.array(contigs, object), starts, ends, lengths)


def _columns(row: list[str], header: list[str], name: str) -> _Columns:
    def whole(*columns: int) -> bool:
        return len(row) > max(columns) and all(row[column][:1].isdecimal() for column in columns)

    if header[:4] == ["seqnames", "start", "end", "width"]:  # a GRanges, which is 1-based
        row_names = len(row) - len(header)
        return _Columns(row_names, row_names + 1, first_base=1)
    for bin_column in (1, 0):
        if whole(0, 1, 2, 3, bin_column + 5, bin_column + 6) and row[bin_column + 8 :][:1] in (["+"], ["-"]):
            return _Columns(bin_column + 4, bin_column + 5, left=True)
    if whole(1, 2):
        return _Columns(0, 1)
    if whole(3, 4) and len(row) >= 8:
        return _Columns(0, 3, first_base=1)
    raise InputError("is not in a known format; give RepeatMasker .out, UCSC's rmsk table, BED or GFF", name)


def read_repeats(path: FilePath) -> Iterator[Repeats]:
    """A block at a time, 0-based and half-open."""
    with open_source(path) as source:
        rows = head_rows(source)
        if rows and _is_repeatmasker(rows[0]):
            yield from _read_repeatmasker(source)
            return
        skip = int(bool(rows) and not any(cell.isdecimal() for cell in rows[0]))
        if source.head.startswith(b">"):
            raise InputError(
                "is FASTA, not a list of repeats; to take the genome's lower-case bases as repeats, use "
                "--soft-masked",
                source.name,
            )
        if len(rows) == skip and (not rows or b"start" in source.head.lower()):  # at most a header
            return
        header = [cell.strip('"') for cell in rows[0]] if skip else []
        contig, start, first_base, left = _columns(rows[min(skip, len(rows) - 1)], header, source.name)
        for block in read_rows(source, "a table of repeats", start + 2, start + 3, skip):
            names, codes = block.categories(contig)
            starts, ends = block.integers(start, "start") - first_base, block.integers(start + 1, "end")
            block.require(starts <= ends, "the start is after the end")
            firsts = np.unique(codes, return_index=True)[1][: len(names) * left]
            rests = zip(firsts.tolist(), block[firsts].cells(start + 2), strict=True)
            lengths = {
                names[codes[row]]: int(ends[row]) - int(rest)
                for row, rest in rests
                if re.fullmatch("0|-[0-9]{1,12}", rest)
            }
            yield Repeats(names[codes], starts, ends, lengths)
