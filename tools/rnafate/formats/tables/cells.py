"""Split delimited text into cells. Arrow's CSV reader does all the parsing."""

import re
from typing import Any, NamedTuple

import numpy as np

from rnafate.arrays import Indexes
from rnafate.errors import InputError
from rnafate.formats.streams import as_text

BLOCK_BYTES = 1 << 24  # also the longest row
_QUOTED = rb'("(?:[^"]++|"")*+")'


class Cells(NamedTuple):
    """Rows of any widths. Cell `c` of row `r` is `texts[first[r] + c * step[r]]`."""

    texts: Any  # Arrow text, stripped
    first: Indexes
    step: Indexes
    widths: Indexes
    lines: Indexes  # on which each row starts, and then the line after the last

    def row(self, number: int) -> list[str]:
        places = self.first[number] + np.arange(self.widths[number]) * self.step[number]
        cells: list[str] = self.texts.take(places).to_pylist()
        return cells


def _unpadded(data: bytes, delimiter: str) -> bytes:
    """Arrow sees a quote only at the very start of a cell, and each space as a delimiter."""
    if delimiter == " ":
        return re.sub(_QUOTED + rb"|(?<![^\r\n]) +| +(?= |\r|$)", rb"\1", data, flags=re.MULTILINE)
    if b'"' not in data or b' "' not in data:  # one byte is far quicker to look for
        return data
    return re.sub(rb"(?<![^\r\n%b]) *" % delimiter.encode() + _QUOTED, rb"\1", data)


def _of_width(data: bytes, delimiter: str, width: int) -> tuple[list[Any], list[Any]]:
    """The cells of the rows of that width, column after column, and the rows of other widths."""
    import pyarrow as pa
    import pyarrow.csv

    others: list[Any] = []

    def set_aside(row: Any) -> str:
        others.append(row)
        return "skip"

    names = list(map(str, range(width)))
    table = pa.csv.read_csv(
        pa.BufferReader(data),
        pa.csv.ReadOptions(column_names=names, use_threads=False, block_size=BLOCK_BYTES),
        pa.csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values=b'"' in data,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pa.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string()), check_utf8=False),
    )
    return [chunk for column in table.columns for chunk in column.chunks], others


def split_cells(data: bytes, delimiter: str, width: int, name: str, first_line: int = 1) -> Cells:
    """Every row of `data`, empty ones included. Most should have `width` cells, since those are fastest."""
    import pyarrow as pa
    import pyarrow.compute as pc

    if not data.isascii():
        as_text(data, name, first_line)
    try:
        chunks, others = _of_width(_unpadded(data, delimiter) or b"\n", delimiter, width)
        usual = np.ones(sum(map(len, chunks)) // width + len(others), bool)
        groups: dict[int, list[Any]] = {}
        for row in others:
            usual[row.number - 1] = False
            groups.setdefault(row.actual_columns, []).append(row)
        rows_of = {width: np.flatnonzero(usual)}
        for size, rows in groups.items():
            chunks += _of_width("\n".join(row.text for row in rows).encode(), delimiter, size)[0]
            rows_of[size] = np.array([row.number - 1 for row in rows])
    except pa.ArrowInvalid as error:
        cause = f"has a row of over {BLOCK_BYTES >> 20} MB; is a quote left open, or is this not a table?"
        raise InputError(cause, name) from error
    texts, chunks = pa.chunked_array(chunks, pa.large_string()).combine_chunks(), []
    breaks = np.asarray(pc.count_substring(texts, "\n")) if b'"' in data else None
    first, step, widths, spanned = np.zeros((4, len(usual)), np.intp)
    start = 0
    for size, numbers in rows_of.items():
        first[numbers], step[numbers], widths[numbers] = start + np.arange(len(numbers)), len(numbers), size
        if breaks is not None:
            spanned[numbers] = breaks[start : start + size * len(numbers)].reshape(size, -1).sum(axis=0)
        start += size * len(numbers)
    lines = first_line + np.append(0, np.cumsum(spanned + 1))
    padded = not data.isascii() or any(mark in data for mark in b' \t"'.replace(delimiter.encode(), b""))
    return Cells(pc.utf8_trim_whitespace(texts) if padded else texts, first, step, widths, lines)
