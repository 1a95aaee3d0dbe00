"""Pack a table for the page, so that a browser can search and sort a million rows."""

import json
import re
from base64 import b64encode
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from isal import igzip
from numpy.typing import NDArray

from rnafate.arrays import Floats
from rnafate.report.wording import as_rna, place

PAGE_ROWS = 10
PROBABILITY = re.compile(r"p_.*|score")
FIXED_POINT = re.compile(r"(p|delta|stop_delta|before)_.*|score")


@dataclass(frozen=True)
class PackedColumn:
    heading: str
    style: str  # text, sequence, number or probability
    first: list[str]  # the cells of the first page, which shows without any script
    values: str  # the distinct cells in sorted order, after one for a missing cell: JSON, gzip, base64
    steps: str  # from each row's place in `values` to the next row's, which packs smaller than the places
    step_bytes: int


def _packed(data: bytes) -> str:
    return b64encode(igzip.compress(data, compresslevel=1, mtime=0)).decode()


def _distinct_numbers(name: str, numbers: Floats) -> tuple[NDArray[Any], list[Any]]:
    """Whole numbers are kept whole, and others to three decimals or four significant digits."""
    finite = numbers[np.isfinite(numbers)]
    if FIXED_POINT.fullmatch(name):
        codes, values = pd.factorize(numbers.round(3) + 0.0, sort=True)
        return codes, [f"{value:.3f}" for value in values.tolist()]
    if not np.isinf(numbers).any() and (finite % 1 == 0).all() and (abs(finite) < 2**53).all():
        codes, values = pd.factorize(numbers, sort=True)
        return codes, values.astype(np.int64).tolist()
    codes, values = pd.factorize(numbers, sort=True)
    merged, texts = pd.factorize(np.array([f"{value:.4g}" for value in values.tolist()], object))
    return np.append(merged, -1)[codes], list(texts)


def _column(name: str, cells: "pd.Series[Any]") -> PackedColumn:
    if pd.api.types.is_float_dtype(cells):
        style = "probability" if PROBABILITY.fullmatch(name) else "number"
        codes, values = _distinct_numbers(name, cells.to_numpy())
    else:
        style = "sequence" if name.endswith("consensus") else "text"
        codes, distinct = (cells.map(as_rna, na_action="ignore") if style == "sequence" else cells).factorize(
            True
        )
        values = distinct.tolist()
    values, places = ["", *values], codes + 1
    steps = np.diff(places, prepend=0).astype(np.min_scalar_type(len(values) - 1).newbyteorder("<"))
    heading = place(name[2:]) if name.startswith("p_") else name
    return PackedColumn(
        heading.replace("_", " "),
        style,
        [str(values[at]) for at in places[:PAGE_ROWS]],
        _packed(json.dumps(values, separators=(",", ":")).encode()),
        _packed(steps.tobytes()),
        steps.itemsize,
    )


def pack_table(table: pd.DataFrame) -> list[PackedColumn]:
    """Columns that are missing throughout are left out."""
    return [_column(str(name), cells) for name, cells in table.items() if cells.notna().any()]
