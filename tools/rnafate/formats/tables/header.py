"""Find a table's delimiter, and its header among the titles and comments above it."""

import re
from collections.abc import Sequence
from fnmatch import translate
from itertools import accumulate, pairwise
from typing import NamedTuple

from rnafate.errors import InputError
from rnafate.formats.tables.cells import split_cells
from rnafate.formats.tables.columns import spelling

SAMPLE_LINES = 200
SAMPLE_BYTES = 1 << 18
LEAST_LINES = 8  # of a table of features, whose rows are long

REMARK = r"^(#|```\w*$)"  # alone in its row: a comment, or the fence around a table copied from Markdown
_VALUE = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?|true|false|yes|no|na", re.IGNORECASE)


class Header(NamedTuple):
    delimiter: str
    names: list[str]  # one for each cell of a row; empty where a column has none
    lines: int  # down to its end
    size: int  # the same in bytes
    found: int  # how many of its names are needed


class _Row(NamedTuple):
    cells: list[str]
    line: int
    last_line: int

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def has_values(self) -> bool:
        return any(map(_VALUE.fullmatch, self.cells))

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith("#")


def _rows(lines: list[bytes], delimiter: str, name: str) -> list[_Row]:
    """Without empty rows and remarks."""
    cells = split_cells(b"".join(lines), delimiter, lines[-1].count(delimiter.encode()) + 1, name)
    starts = cells.lines.tolist()
    rows = (_Row(cells.row(at), starts[at], starts[at + 1] - 1) for at in range(len(cells.widths)))
    return [row for row in rows if row.filled > bool(re.match(REMARK, row.cells[0]))]


def _split(lines: list[bytes], name: str) -> tuple[str, list[_Row]]:
    """By the first delimiter that divides most rows."""
    plain = [line for line in lines if line.strip() and not line.startswith(b"#")] or lines
    # R's write.table puts spaces between quoted cells, which may all hold commas.
    for delimiter in " " if re.match(rb'"[^"]*" "', plain[0]) else "\t;, ":
        rows = _rows(lines, delimiter, name) if any(delimiter.encode() in line for line in plain) else []
        divided = [len(row.cells) > 1 for row in rows if not row.is_comment] or [bool(rows)]
        # Lists within the cells of a CSV are often written with semicolons, but never in its header.
        lists = delimiter == ";" and not divided[0] and all(b"," in line for line in plain)
        if 2 * sum(divided) > len(divided) and divided[-1] and not lists:
            return delimiter, rows
    return "\t", _rows(lines, "\t", name)


def _choose(rows: list[_Row], delimiter: str, needed: Sequence[str], name: str) -> tuple[int, int]:
    """Which row is the header, and how many of its names are needed."""
    is_needed = re.compile("|".join(translate(spelling(pattern)) for pattern in needed) or "(?!)").match
    width = max(row.filled for row in rows[len(rows) // 2 :])
    # A short row is a title, unless it is the header of one column, to which R has added row names.
    from_r = [
        not row.cells[0] or below.has_values or delimiter == " " for row, below in pairwise([*rows, rows[-1]])
    ]
    wide = [at for at, row in enumerate(rows) if 2 * row.filled + from_r[at] > width] or [0]
    found = {at: sum(bool(is_needed(spelling(cell.lstrip("# ")))) for cell in rows[at].cells) for at in wide}
    data = next((at for at in wide if rows[at].has_values and not rows[at].is_comment), None)
    # A header comes before the first number, unless such rows are only notes on the table.
    above = [at for at in wide if at < (data if data is not None else len(rows)) or not rows[at].has_values]
    if not (candidates := [at for at in above if found[at]]):
        last = next((at for at in wide if not rows[at].is_comment), wide[-1]) + 1 if data is None else data
        candidates = [at for at in wide if at < last] or wide[:1]

    def standing(at: int) -> tuple[object, ...]:
        # In a table of words alone, a comment above an unknown header looks just like a header above data.
        uncommented = not rows[at].is_comment and (data is not None or found[at] > 0)
        return uncommented, found[at], not rows[at].has_values, min(rows[at].filled, width)

    best = max(candidates, key=standing)
    for other in candidates:
        if standing(other) == standing(best) and rows[other].cells != rows[best].cells:
            cause = f"both this line and line {rows[other].line} could be the header"
            raise InputError(f"{cause}; delete the lines above the header", name, rows[best].line)
    return best, found[best]


def find_header(data: bytes, name: str, needed: Sequence[str]) -> Header:
    """From the start of a table. `needed` are the names that the caller looks for; * stands for any text."""
    lines = data[: LEAST_LINES * SAMPLE_BYTES].splitlines(keepends=True)[:SAMPLE_LINES]
    ends = list(accumulate(map(len, lines)))
    lines = lines[: max(LEAST_LINES, sum(end <= SAMPLE_BYTES for end in ends))]
    delimiter, rows = _split(lines, name) if lines else ("", [])
    if not rows:
        raise InputError("is empty; a table needs at least a header", name)
    at, found = _choose(rows, delimiter, needed, name)
    names, below = (
        [rows[at].cells[0].lstrip("# "), *rows[at].cells[1:]],
        [row.cells for row in rows[at + 1 :]],
    )
    if below and all(len(cells) == len(names) + 1 for cells in below) and any(cells[-1] for cells in below):
        names.insert(0, "")  # R's write.table gives the row names no header cell
    names[0] = names[0] or "row_name"
    last = min(rows[at].last_line, len(lines))
    return Header(delimiter, names, last, ends[last - 1], found)
