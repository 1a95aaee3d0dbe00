"""Stream a table of thousands of numeric columns, in the forms that `read_table` takes."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

from rnafate.errors import InputError
from rnafate.formats.streams import Source
from rnafate.formats.tables.read import MISSING, Header, read_header

BLOCK_BYTES = 1 << 24
SAMPLE_LINES = 20

_NUMBER = re.compile(r"\s*[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?\s*")
_NO_ROW = re.compile(rb'[\s,;"`]*')  # blank, bare separators, or the end of a Markdown code fence
_BAD_CELL = re.compile(r"column #(\d+): Row #(\d+): .*invalid value (.*)", re.DOTALL)
_BAD_ROW = re.compile(r"Row #(\d+): Expected (\d+) columns, got (\d+)")


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def _blocks(source: Source) -> Iterator[list[bytes]]:
    """Whole lines, with their ends."""
    while lines := source.stream.readlines(BLOCK_BYTES):
        yield lines[0].splitlines(keepends=True) if len(lines) == 1 else lines


def _options(header: Header, text: Sequence[bool], sample: list[bytes]) -> Any:
    """A column whose first rows hold words and no number is text too: a note that the user added."""
    import pyarrow as pa
    import pyarrow.csv

    rows = csv.reader((line.decode(errors="replace") for line in sample), delimiter=header.delimiter)
    cells = [{cell.strip() for cell in column}.difference(MISSING) for column in zip(*rows, strict=False)]
    cells += [set()] * (len(text) - len(cells))
    numeric = [
        not is_text and (not seen or any(map(is_number, seen)))
        for is_text, seen in zip(text, cells, strict=False)
    ]
    numbers = "".join(chain.from_iterable(seen for kept, seen in zip(numeric, cells, strict=False) if kept))
    return pa.csv.ConvertOptions(
        column_types={str(at): pa.float32() if kept else pa.string() for at, kept in enumerate(numeric)},
        null_values=MISSING,
        decimal_point="," if "," in numbers and "." not in numbers else ".",
    )


def _located(error: Exception, header: Header, lines: list[int], name: str) -> InputError:
    """Arrow counts the rows of one block, and gives their numbers only in its message."""
    if cell := _BAD_CELL.search(str(error)):
        cause = f"{header.names[int(cell[1])]} should be a number such as 1234.5, or NA, not {cell[3][:40]}"
        return InputError(cause, name, lines[int(cell[2]) - 1])
    if row := _BAD_ROW.search(str(error)):
        cause = f"has {row[3]} cells, but the header has {row[2]}; is the file cut short or damaged?"
        return InputError(cause, name, lines[int(row[1]) - 1])
    return InputError(f"is damaged ({str(error)[:160]}); save it as CSV or TSV in UTF-8", name)


def read_wide_table(source: Source, text_columns: Callable[[list[str]], Sequence[bool]]) -> Iterator[Any]:
    """At least one Arrow table. `text_columns` says, given the names, which hold no numbers."""
    import pyarrow as pa
    import pyarrow.csv

    blocks = _blocks(source)
    block = next(blocks, [])
    header = read_header(b"".join(block[:SAMPLE_LINES]), source.name)
    text, options, read = text_columns(header.names), None, header.line
    header_line, unix = block[header.line - 1], b"\r" not in block[0]
    block = block[header.line :]
    while block or options is None:
        # Tables joined with cat keep each one's header.
        kept = [at for at, line in enumerate(block) if line != header_line and not _NO_ROW.fullmatch(line)]
        rows, lines = [block[at] for at in kept], [read + 1 + at for at in kept]
        # rnafate, R and pandas end the last line. Spreadsheets may not, but they write Windows line ends.
        if unix and rows and not rows[-1].endswith((b"\n", b"NA")):
            cause = "has no line end, so it may be cut short or damaged; add one if the row is whole"
            raise InputError(cause, source.name, lines[-1])
        try:
            options = options or _options(header, text, rows[:SAMPLE_LINES])
            table = pa.csv.read_csv(
                io.BytesIO(b"".join(rows) or b"\n"),
                pa.csv.ReadOptions(
                    column_names=list(map(str, range(len(text)))),
                    use_threads=False,
                    block_size=2 * BLOCK_BYTES,
                ),
                pa.csv.ParseOptions(delimiter=header.delimiter),
                options,
            )
        except (pa.ArrowInvalid, csv.Error) as error:
            raise _located(error, header, lines, source.name) from error
        if len(table) != len(rows):
            raise InputError("a quote is left open, or a cell holds a line break; remove it", source.name)
        yield table.rename_columns(header.names)
        read, block = read + len(block), next(blocks, [])
