"""Read tables as people, R and spreadsheets save them."""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Union

import numpy as np

from rnafate.arrays import Indexes
from rnafate.errors import InputError
from rnafate.formats.streams import FilePath, Source, open_source
from rnafate.formats.tables.cells import split_cells
from rnafate.formats.tables.columns import MISSING, without_missing
from rnafate.formats.tables.header import REMARK, Header, find_header
from rnafate.formats.tables.workbook import as_delimited
from rnafate.wording import counted

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)

_SUM = re.compile(
    r"(?:(?:grand )?totals?|sum|mean|average|median)(?: result| reads| counts?)?:?", re.IGNORECASE
)

TableInput = Union[FilePath, "pd.DataFrame"]  # as the Python functions take a table


class TableBlock(NamedTuple):
    """Some rows of a table."""

    header: Header
    cells: Any  # Arrow text, column after column; empty where a row stops short
    lines: Indexes
    widths: Indexes  # of each row, as it was written
    unended: bool  # whether the last row lacks the line end that a Unix file gives it

    def column(self, number: int) -> Any:
        return self.cells.slice(number * len(self.lines), len(self.lines))


def _block(data: bytes, header: Header, name: str, first_line: int) -> TableBlock:
    """Without empty rows, remarks and repeats of the header."""
    import pyarrow as pa
    import pyarrow.compute as pc

    width = len(header.names)
    split = split_cells(data, header.delimiter, width, name, first_line)
    cells, lines, widths = split.texts, split.lines[:-1], split.widths
    if (spanning := np.diff(split.lines) > 1).any() and data.count(b'"') % 2:
        raise InputError("a quote is opened and never closed; remove it", name, lines[spanning.argmax()])
    for row in np.flatnonzero(widths > width).tolist():
        if any((texts := split.row(row))[width:]) and not texts[0].startswith("#"):
            cause = f"has {counted(len(texts), 'cell')}, but the header has {width}"
            raise InputError(
                f"{cause}; put quotes around a cell that holds {header.delimiter!r}", name, lines[row]
            )
    if (widths != width).any():
        columns = np.arange(width)[:, None]
        places = pa.array((split.first + columns * split.step).ravel(), mask=(columns >= widths).ravel())
        cells = cells.take(places).fill_null("")
    block = TableBlock(header, cells, lines, widths, not data.endswith((b"\n", b"\r")) and b"\r" not in data)
    filled = np.asarray(pc.binary_length(cells)).reshape(width, -1) > 0
    remark = np.asarray(pc.match_substring_regex(block.column(0), REMARK))
    used = np.where(remark, filled[1:].any(axis=0) & (widths <= width), filled.any(axis=0))
    is_header = np.full(len(lines), width > 1)  # tables joined with cat keep each one's header
    for number, column in enumerate(header.names):
        if column != "row_name" and is_header.any():
            is_header &= np.asarray(pc.equal(pc.utf8_ltrim(block.column(number), "# "), column))
    # Editors trim empty cells from the ends of lines, but a last line that just stops is a loss.
    if used[-1] and widths[-1] < width and not data.endswith((b"\n", b"\r")):
        raise InputError(
            "has fewer cells than the header; is the file cut short or damaged?", name, lines[-1]
        )
    if not (used := used & ~is_header).all():
        cells, unended = cells.filter(np.tile(used, width)), block.unended and used[-1]
        block = TableBlock(header, cells, lines[used], widths[used], unended)
    return block


def read_blocks(source: Source, needed: Sequence[str], size: int = -1) -> Iterator[Callable[[], TableBlock]]:
    """Blocks of about `size` bytes, or else the whole table. Any thread may call one to parse it."""
    source = as_delimited(source, needed)
    data = source.stream.read(size) + source.stream.readline()
    header = find_header(data, source.name, needed)
    data, line = data[header.size :], header.lines + 1
    while True:
        yield partial(_block, data, header, source.name, line)
        line += data.count(b"\n") if size > 0 else 0
        if not (data := source.stream.read(size) + source.stream.readline()):
            return


def _closing_sums(block: TableBlock, name: str) -> int:
    """How many of the last rows are a spreadsheet's totals or means."""
    rows = 0
    while rows < len(block.lines) - 1:
        last = len(block.lines) - 1 - rows
        cells = (block.column(number)[last].as_py() for number in range(min(len(block.header.names), 2)))
        if not _SUM.fullmatch(title := next(filter(None, cells), "")):
            break
        log.info(
            "%s: the row %r at line %d looks like a total or an average, and is left out",
            name,
            title,
            block.lines[last],
        )
        rows += 1
    return rows


def read_table(table: TableInput | Source, needed: Sequence[str], others: bool = True) -> "pd.DataFrame":
    """Of a file, stripped text cells that are missing where empty or `NA`. A pandas table stays one.

    The header is the row that has the `needed` columns (see `find_header`), and without `others` only those
    are kept. An `id` column keeps an id that is spelled NA, and a first column with no name, such as R's row
    names, is called `row_name`. The index holds each row's line, and `attrs` the `source` and `delimiter`.
    """
    import pandas as pd
    import pyarrow as pa

    if isinstance(table, pd.DataFrame):
        numbered = table.index.name in (None, "line") and pd.api.types.is_integer_dtype(table.index)
        return table if numbered or table.empty else table.reset_index(names=table.index.name or "row_name")
    if not isinstance(table, Source):
        with open_source(table) as source:
            return read_table(source, needed, others)
    block, columns = next(read_blocks(table, needed))(), dict[str, Any]()
    for number, name in enumerate(block.header.names):
        if name and (others or name in needed):
            cells = without_missing(block.column(number), [""] if name.lower() == "id" else MISSING)
            if not columns.setdefault(name, cells).equals(cells):  # rMATS writes its ID twice
                raise InputError(
                    f"has two columns named {name!r}; rename one", table.name, block.header.lines
                )
    frame: pd.DataFrame = pa.table(columns).to_pandas().reindex(range(len(block.lines)))
    frame.index = pd.Index(block.lines, name="line")
    frame = frame.iloc[: len(frame) - _closing_sums(block, table.name)]
    frame.attrs = {"source": table.name, "delimiter": block.header.delimiter}
    return frame
