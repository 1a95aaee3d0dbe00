"""Read tables as people, R and spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, Union

import numpy as np
from numpy.typing import NDArray

from rnafate.errors import InputError
from rnafate.formats.streams import HEAD_BYTES, FilePath, Source, open_source
from rnafate.formats.tables.ids import first_repeat

if TYPE_CHECKING:
    import pandas as pd

TableInput = Union[FilePath, "pd.DataFrame"]  # as the Python functions take a table

MISSING = ("", "NA", "NaN", "nan", "N/A", "n/a", "#N/A", "<NA>")
SAMPLE_ROWS = 200
SAMPLE_BYTES = 1 << 18  # several rows of even a table of features

_VALUE = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?|true|false|yes|no|na", re.IGNORECASE)
_DECIMAL_COMMA = r"^([-+]?\d+),(\d+(?:[eE][-+]?\d+)?)$"
_THOUSANDS = r"[-+]?[1-9]\d{0,2},\d{3}"
_FENCE = re.compile(rb"^ *```\w* *(?=\r?$)", re.MULTILINE)  # around a table copied from Markdown

_Row = tuple[int, list[str]]  # the line on which it ends, and its cells


class Header(NamedTuple):
    delimiter: str
    line: int
    names: list[str]  # one for each cell of a row; empty where a column has none


def _rows(data: bytes, delimiter: str, name: str) -> Iterator[_Row]:
    """Empty rows and comments are left out."""
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8", errors="replace", newline="")
    reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells) and not (cells[0].startswith("#") and not any(cells[1:])):
                yield reader.line_num, cells
    except csv.Error as error:
        raise InputError(f"is not a table ({error}); is a quote left open?", name, reader.line_num) from error


def _delimiter(head: bytes, name: str) -> str:
    lines = [line for line in head.splitlines()[:SAMPLE_ROWS] if line.strip()]
    head = b"\n".join([line for line in lines if not line.startswith(b"#")] or lines)
    if re.match(rb'"[^"]*" "', head):  # R's write.table, whose cells may all hold commas
        return " "
    for delimiter in "\t;, ":
        rows = list(_rows(head, delimiter, name))
        if sum(len(cells) > 1 for _, cells in rows) > len(rows) / 2 and len(rows[-1][1]) > 1:
            # Lists within the cells of a CSV are often written with semicolons, but never in its header.
            if delimiter == ";" and all(b"," in line for line in lines) and len(rows[0][1]) == 1:
                continue
            return delimiter
    return "\t"


def _header(rows: list[_Row], delimiter: str) -> int:
    """Which of the first rows names the columns. Those above it are a title or comments."""
    filled = [sum(map(bool, cells)) for _, cells in rows]
    widest = max(filled[len(rows) // 2 :])
    has_values = [any(map(_VALUE.fullmatch, cells)) for _, cells in rows]
    for at, (line, cells) in enumerate(rows[:-1]):
        if filled[at] < widest - 1:  # R leaves the column of row names unnamed
            continue
        if has_values[at + 1] or not cells[0] or filled[at + 1] < max(filled[at], widest):
            return at
        # The next row could be a header too. This one is a title if it is marked, short or set apart.
        marked = cells[0].startswith("#") or filled[at] < widest or rows[at + 1][0] > line + 1
        if not (marked and 2 * sum(has_values[at + 2 :]) > len(rows) - at - 2) and (
            filled[at] >= min(2, widest) or delimiter == " "
        ):
            return at
    return len(rows) - 1


def _unfenced(data: bytes) -> bytes:
    return _FENCE.sub(b"", data) if b"```" in data else data


def read_header(data: bytes, name: str) -> Header:
    """From the start of a table: whole lines, and a few rows below the header if it has them."""
    data = _unfenced(data)
    if b"\0" in data[:HEAD_BYTES]:
        raise InputError("is a binary file, a workbook or UTF-16; save it as CSV or TSV in UTF-8", name)
    delimiter = _delimiter(data[:SAMPLE_BYTES], name)
    sample = list(islice(_rows(data, delimiter, name), SAMPLE_ROWS))
    if not sample:
        raise InputError("is empty; a table needs at least a header", name)
    at = _header(sample, delimiter)
    names = [sample[at][1][0].lstrip("# "), *sample[at][1][1:]]
    below = [cells for _, cells in sample[at + 1 :]]
    if below and all(len(cells) == len(names) + 1 for cells in below) and any(cells[-1] for cells in below):
        names.insert(0, "")  # R's write.table gives the row names no header cell
    names[0] = names[0] or "row_name"
    if repeat := first_repeat(filter(None, names)):
        raise InputError(f"has two columns named {repeat!r}; rename one", name, sample[at][0])
    return Header(delimiter, sample[at][0], names)


def _body(data: bytes, header: Header, name: str) -> tuple[list[Any], NDArray[Any]]:
    """The columns below the header, as Arrow text, and the line of each row."""
    import pyarrow as pa
    import pyarrow.csv

    delimiter, width = header.delimiter, len(header.names)
    names = [str(column) for column in range(width)]
    if not any(mark in data for mark in (b'"', b"\n#")) and delimiter != " ":
        # If no row is short or long either, this gives the same as below, many times faster.
        with suppress(pa.ArrowInvalid):
            table = pa.csv.read_csv(
                io.BytesIO(data),
                pa.csv.ReadOptions(column_names=names, skip_rows=header.line, use_threads=False),
                pa.csv.ParseOptions(delimiter=delimiter, ignore_empty_lines=False),
                pa.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
            )
            return table.columns, header.line + 1 + np.arange(len(table))
    rows = [row for row in _rows(data, delimiter, name) if row[0] > header.line]
    unpaired = data.count(b'"') % 2
    for line, cells in rows:
        if any(cells[width:]):
            cause = f"has {len(cells)} cells, but the header has {width}"
            raise InputError(f"{cause}; put quotes around a cell that holds {delimiter!r}", name, line)
        if unpaired and (swallowed := sum(cell.count("\n") for cell in cells)):
            raise InputError("a quote is opened and never closed; remove it", name, line - swallowed)
    # Editors trim empty cells from the ends of lines, but a last line that just stops is a loss.
    if rows and len(rows[-1][1]) < width and not data.endswith((b"\n", b"\r")):
        raise InputError("has fewer cells than the header; is the file cut short?", name, rows[-1][0])
    columns = [[cells[at] if at < len(cells) else "" for _, cells in rows] for at in range(width)]
    return [pa.array(column, pa.large_string()) for column in columns], np.array(
        [row[0] for row in rows], int
    )


def read_table(source: FilePath | Source) -> "pd.DataFrame":
    """Stripped text cells, missing where empty or `NA`. An `id` column keeps an id that is spelled NA.

    The index holds each row's line number and `attrs["source"]` the file's name, for messages. A first
    column with no name, such as R's row names, is called `row_name`.
    """
    import pandas as pd
    import pyarrow as pa
    import pyarrow.compute as pc

    if not isinstance(source, Source):
        with open_source(source) as opened:
            return read_table(opened)
    data = source.head if b"\0" in source.head else _unfenced(source.stream.read())
    header = read_header(data, source.name)
    columns, lines = _body(data, header, source.name)
    cells, used = {}, np.zeros(len(lines), bool)
    is_header = np.full(len(lines), len(columns) > 1)  # tables joined with cat keep each one's header
    for name, column in zip(header.names, columns, strict=True):
        column = pc.utf8_trim_whitespace(column)
        used |= np.asarray(pc.not_equal(column, ""))
        if is_header.any() and name != "row_name":
            is_header &= np.asarray(pc.equal(pc.utf8_ltrim(column, "# "), name))
        if header.delimiter == ";" and name.lower() != "id":
            column = pc.replace_substring_regex(column, _DECIMAL_COMMA, r"\1.\2")
        missing = pa.array([""] if name.lower() == "id" else MISSING, pa.large_string())
        if name:
            cells[name] = pc.if_else(pc.is_in(column, missing), None, column)
    used &= ~is_header
    table: pd.DataFrame = pa.table(cells).to_pandas().set_axis(pd.Index(lines, name="line"))[used]
    table.attrs["source"] = source.name
    return table


def as_table(table: TableInput | Source) -> "pd.DataFrame":
    """A pandas table as it is; anything else through `read_table`."""
    import pandas as pd

    return table if isinstance(table, pd.DataFrame) else read_table(table)


def source_of(table: "pd.DataFrame", otherwise: str = "the table") -> str:
    """What to call the table in a message: its file, if it was read from one."""
    return str(table.attrs.get("source", otherwise))


def listed_columns(table: "pd.DataFrame") -> str:
    return "its columns are " + ", ".join(map(str, table.columns[:20]))


def table_error(table: "pd.DataFrame", cause: str, row: int | None = None) -> InputError:
    """An error that names the table's file, and the line of the row at position `row`."""
    source = source_of(table)
    if row is not None and table.index.name != "line":
        return InputError(cause, f"{source}, row {row + 1}")
    return InputError(cause, source, None if row is None else int(table.index[row]))


def spelling(name: object) -> str:
    """A column's name in lower case, with `_` for spaces, dots and dashes."""
    return re.sub(r"[\s._-]+", "_", str(name).strip().lower())


def find_column(table: "pd.DataFrame", *names: str) -> str | None:
    """The column that has the first of `names` to be found, in any case and with spaces or dots for `_`."""
    spellings = {spelling(column): column for column in reversed(table.columns)}
    found = (name if name in table.columns else spellings.get(spelling(name)) for name in names)
    return next((column for column in found if column is not None), None)


def find_columns(table: "pd.DataFrame", names: Iterable[str]) -> list[str]:
    """The column of each of `names` that has one."""
    return [column for name in names if (column := find_column(table, name))]


def require_column(table: "pd.DataFrame", *names: str) -> str:
    if (column := find_column(table, *names)) is None:
        raise table_error(table, f"has no column {names[0]!r}; {listed_columns(table)}")
    return column


def numeric_column(table: "pd.DataFrame", name: str) -> NDArray[np.float64]:
    """The column as numbers, NaN where missing."""
    import pandas as pd
    import pyarrow as pa

    cells = table[require_column(table, name)]
    if pd.api.types.is_numeric_dtype(cells):
        return cells.to_numpy(float, na_value=np.nan)
    try:
        return np.array(pa.array(cells, from_pandas=True).cast(pa.float64()), float)
    except (pa.ArrowInvalid, pa.ArrowTypeError, pa.ArrowNotImplementedError):
        text = cells.astype("string").str.strip().str.replace("\N{MINUS SIGN}", "-")
    commas = text[text.str.contains(",", na=False)]
    if not commas.str.fullmatch(_THOUSANDS).all():  # 1,234 alone could be either
        text = text.str.replace(_DECIMAL_COMMA, r"\1.\2", regex=True)
    numbers = pd.to_numeric(text, errors="coerce").to_numpy(float, na_value=np.nan)
    if (bad := np.isnan(numbers) & (text.notna() & ~text.isin(MISSING)).to_numpy(bool)).any():
        cause = f"{name} should be a number such as 1234.5, or NA, not {text.iloc[int(bad.argmax())]!r}"
        raise table_error(table, cause, int(bad.argmax()))
    return numbers
