"""Find a table's columns, and read their cells as numbers or as true and false."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from rnafate.arrays import DataFrame, Floats, Mask
from rnafate.errors import InputError

MISSING = ("", "NA", "NaN", "nan", "N/A", "n/a", "#N/A", "<NA>")
TRUTH = dict.fromkeys(("true", "t", "yes", "y"), 1.0) | dict.fromkeys(("false", "f", "no", "n"), 0.0)
TRUTH_WORDS = "0/1, TRUE/FALSE, yes/no"

NUMBER = r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?"
# With M for the decimal mark, and G for the mark that groups thousands.
_PLAIN = r"[-+]?((\d+M?\d*|M\d+)(e[-+]?\d+)?|inf|infinity|nan)"
_GROUPED = r"[-+]?[1-9]\d{0,2}(G\d{3})+(M\d*)?"
_SURELY_GROUPED = r"[-+]?[1-9]\d{0,2}G\d{3}((G\d{3})+|(G\d{3})*M\d+)"


def source_of(table: DataFrame, otherwise: str = "the table") -> str:
    """What to call the table in a message: its file, if it was read from one."""
    return str(table.attrs.get("source", otherwise))


def table_error(table: DataFrame, cause: str, row: int | None = None) -> InputError:
    """An error that names the table's file, and the line of the row at position `row`."""
    source = source_of(table)
    if row is not None and table.index.name != "line":
        return InputError(cause, f"{source}, row {row + 1}")
    return InputError(cause, source, None if row is None else int(table.index[row]))


def columns_error(table: DataFrame, cause: str) -> InputError:
    return table_error(table, f"{cause}; its columns are {', '.join(map(str, table.columns[:20]))}")


def spelling(name: object) -> str:
    """A column's name in lower case, with `_` for spaces, dots and dashes."""
    return re.sub(r"[\s._-]+", "_", str(name).strip().lower())


def find_column(table: DataFrame, *names: str) -> str | None:
    """The column that has the first of `names` to be found, in any case and with spaces or dots for `_`."""
    spellings = {spelling(column): column for column in reversed(table.columns)}
    found = (name if name in table.columns else spellings.get(spelling(name)) for name in names)
    return next((column for column in found if column is not None), None)


def require_column(table: DataFrame, *names: str) -> str:
    if (column := find_column(table, *names)) is None:
        raise columns_error(table, f"has no column {names[0]!r}")
    return column


def without_missing(cells: Any, missing: Sequence[str] = MISSING) -> Any:
    """Arrow text, with null for each cell that is spelled as one of `missing`."""
    import pyarrow as pa
    import pyarrow.compute as pc

    absent = pc.is_in(cells, pa.array(missing, cells.type))
    if not pc.any(absent).as_py():
        return cells
    return cells.take(
        pa.array(np.arange(len(cells)), mask=np.asarray(absent))
    )  # if_else garbles a slice in old Arrow


def parse_numbers(
    cells: Any, semicolons: bool, refuse: Callable[[int, str], InputError], kind: type = float
) -> Any:
    """Stripped Arrow text as an array of numbers, NaN where missing. All cells must share one decimal mark.

    `1,234` could be either, so another cell, or the `semicolons` between them, must show which it is.
    `refuse` makes the error for the cell at a position, given what is wrong with it.
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    cells = without_missing(cells)
    with suppress(pa.ArrowInvalid):
        return np.array(cells.cast(pa.from_numpy_dtype(kind)), kind)
    cells = pc.replace_substring(pc.utf8_trim_whitespace(cells), "\N{MINUS SIGN}", "-")

    def match(form: str, mark: str) -> Mask:
        form = form.replace("M", f"[{mark}]").replace("G", "," if mark == "." else "[.]")
        return np.asarray(pc.match_substring_regex(cells, f"(?i)^({form})$").fill_null(False))

    grouped = next((mark for mark in ".," if match(_SURELY_GROUPED, mark).any()), None)
    commas = match(_PLAIN, ",") & ~match(_PLAIN, ".")
    mark = grouped or ("," if (commas & (semicolons | ~match(_GROUPED, "."))).any() else ".")
    sound = match(f"{_PLAIN}|{_GROUPED}" if grouped else _PLAIN, mark) | np.asarray(cells.is_null())
    if not sound.all():
        cell, cause = cells[at := int(sound.argmin())].as_py(), "should be a number such as 1234.5, or NA"
        if mark == "," and re.fullmatch(NUMBER, cell):
            cause = "has both commas and points in its numbers; use one decimal mark, as in 1234.5 or 1234,5"
            raise refuse(at, f"{cause}, since {cell!r} is ambiguous")
        raise refuse(
            at,
            f"{cause}, not {cell[:40]!r}"
            + ", whose comma could mark decimals or thousands" * bool(commas[at]),
        )
    cells = pc.replace_substring_regex(cells, r"^\+|" + ("," if mark == "." else "[.]"), "")
    return np.array(pc.replace_substring(cells, ",", ".").cast(pa.from_numpy_dtype(kind)), kind)


def numeric_column(table: DataFrame, name: str) -> Floats:
    """The column as numbers, NaN where missing."""
    import pandas as pd
    import pyarrow as pa

    cells = table[require_column(table, name)]
    if pd.api.types.is_numeric_dtype(cells):
        return cells.to_numpy(float, na_value=np.nan)
    numbers: Floats = parse_numbers(
        pa.array(cells.astype("string[pyarrow]")),
        table.attrs.get("delimiter") == ";",
        lambda row, cause: table_error(table, f"{name} {cause}", row),
    )
    return numbers


def text_column(table: DataFrame, column: str) -> list[str | None]:
    """Stripped, and None where empty or missing."""
    return [cell or None for cell in table[column].astype("string").str.strip().fillna("").tolist()]


def truth_of(cell: str) -> float | None:
    """1 for a yes and 0 for a no, however it is spelled; None for anything else."""
    if number := re.fullmatch(r"([01])(?:[.,]0*)?(?:e[-+]?0+)?", cell.lower()):
        return float(number[1])
    return TRUTH.get(cell.lower())


def truth_column(table: DataFrame, name: str, words: Mapping[str, float] = {}) -> Floats:
    """The column as 0 and 1, NaN where missing. `words` are further spellings, in lower case."""
    codes, cells = table[require_column(table, name)].astype("string").str.strip().factorize()
    meanings = [np.nan if cell in MISSING else words.get(cell.lower(), truth_of(cell)) for cell in cells]
    if None in meanings:
        allowed, odd = ", ".join(filter(None, [TRUTH_WORDS, "/".join(list(words)[:2])])), meanings.index(None)
        raise table_error(
            table, f"{name} should be {allowed} or NA, not {cells[odd]!r}", int((codes == odd).argmax())
        )
    return np.array([*meanings, np.nan], float).take(codes)
