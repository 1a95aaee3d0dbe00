"""Write result tables. A table is plain columns, so that a command need not import pandas."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import DataFrame
from rnafate.formats.output import open_output
from rnafate.formats.streams import FilePath

Column = Sequence[Any] | NDArray[Any]
Columns = Mapping[str, Column]

_NEEDS_QUOTES = re.compile(r'^"|[\t\r\n]').search


def _cell(value: object) -> str:
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"' if _NEEDS_QUOTES(value) else value
    if isinstance(value, float | np.floating):
        return "NA" if value != value else f"{value:.6g}"
    if isinstance(value, bool | np.bool_):
        return str(int(value))
    return "NA" if value is None else str(value)


def _text_cells(values: Sequence[Any]) -> Iterable[str]:
    """Nearly always no cell of a text column needs quotes, which one look at the whole of it shows."""
    if set(map(type, values)) == {str}:
        whole = "".join(values)
        if not any(mark in whole for mark in '"\t\r\n'):
            return values
    return map(_cell, values)


def _cells(column: Column) -> Iterable[str]:
    if not isinstance(column, np.ndarray):
        return _text_cells(column)
    if column.dtype.kind == "f":
        return [f"{value:.6g}" if value == value else "NA" for value in column.tolist()]
    return map(str, column.tolist()) if column.dtype.kind in "iu" else _text_cells(column.tolist())


def tsv_rows(columns: Columns) -> bytes:
    """The rows as TSV: six significant digits, 0 and 1 for booleans, `NA` for None and NaN."""
    rows = zip(*map(_cells, columns.values()), strict=True)
    return "".join(["\t".join(row) + "\n" for row in rows]).encode()


def tsv_header(names: Iterable[str]) -> bytes:
    return ("\t".join(map(_cell, names)) + "\n").encode()


def write_tsv(batches: Iterable[Columns], path: FilePath | None, header_prefix: str = "") -> None:
    """Write batches that share their columns. An empty table is one batch of no rows."""
    with open_output(path) as stream:
        for number, columns in enumerate(batches):
            if number == 0:
                stream.write(header_prefix.encode() + tsv_header(columns))
            stream.write(tsv_rows(columns))


def to_frame(batches: Iterable[Columns]) -> DataFrame:
    """The same batches as one pandas table, for the Python API."""
    import pandas as pd

    table = pd.concat([pd.DataFrame(dict(columns)) for columns in batches], ignore_index=True)
    return table.infer_objects()  # a batch may have no value at all in a column of text


def from_frame(frame: DataFrame) -> Columns:
    return {
        str(name): column.to_numpy()
        if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf"
        else column.to_numpy(object, na_value=np.nan)
        for name, column in frame.items()
    }


def write_frames(tables: Mapping[str, Any], folder: Path) -> None:
    """`folder`/NAME.tsv for each that is a pandas table."""
    for name, table in tables.items():
        if hasattr(table, "columns"):
            write_tsv([from_frame(table)], folder / f"{name}.tsv")
