"""Pack a table for the page column by column, so that a page of a million rows opens at once."""

import json
import re
from base64 import b64encode
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from isal import igzip

from rnafate.report.glossary import meaning
from rnafate.report.wording import as_rna, place

PAGE_ROWS = 10
PROBABILITY = re.compile(r"p_.*|score")


@dataclass(frozen=True)
class PackedColumn:
    name: str
    heading: str
    meaning: str
    style: str  # text, sequence, number or probability
    first: list[str]  # the cells of the first rows, which show without any script
    array: str  # the JavaScript array that `cells` fills
    cells: str  # numbers; for text, the steps from each row's place among `texts` to the next row's
    texts: str  # for text: null and the distinct cells, as JSON


def packed(data: bytes) -> str:
    return b64encode(igzip.compress(data, compresslevel=1, mtime=0)).decode()


def _shown(number: float, style: str) -> str:
    if np.isnan(number):
        return ""
    return (
        f"{number:.3f}"
        if style == "probability"
        else f"{number:.0f}"
        if number.is_integer()
        else f"{number:.4g}"
    )


def _column(name: str, cells: "pd.Series[Any]") -> PackedColumn:
    heading = f"p({place(name[2:])})" if name.startswith("p_") else name.replace("_", " ")
    if pd.api.types.is_numeric_dtype(cells):
        style, numbers = "probability" if PROBABILITY.fullmatch(name) else "number", cells.to_numpy(float)
        sizes = np.abs(numbers[np.isfinite(numbers) & (numbers != 0)])
        bits = 32 if ((sizes > 1e-37) & (sizes < 1e6)).all() else 64  # 32 hold the six digits of a table
        first = [_shown(number, style) for number in numbers[:PAGE_ROWS].tolist()]
        data = packed(numbers.astype(f"<f{bits // 8}").tobytes())
        return PackedColumn(name, heading, meaning(name), style, first, f"Float{bits}Array", data, "")
    style = "sequence" if name.endswith("consensus") else "text"
    codes, distinct = (cells.map(as_rna, na_action="ignore") if style == "sequence" else cells).factorize()
    texts = [None, *distinct.tolist()]
    steps = np.diff(codes + 1, prepend=0).astype(np.min_scalar_type(len(texts) - 1).newbyteorder("<"))
    first = [texts[at + 1] or "" for at in codes[:PAGE_ROWS]]
    both = packed(steps.tobytes()), packed(json.dumps(texts, separators=(",", ":")).encode())
    return PackedColumn(name, heading, meaning(name), style, first, f"Uint{8 * steps.itemsize}Array", *both)


def _browser_coordinates(table: pd.DataFrame, prefix: str) -> "pd.Series[str]":
    def text(cells: "pd.Series[Any]") -> pa.Array:
        return pa.array(cells).cast(pa.string())

    start, end = (
        text(cells.round().astype("Int64")) for cells in (table[f"{prefix}start"] + 1, table[f"{prefix}end"])
    )
    strand = [text(table[name]) for name in [f"{prefix}strand"] if name in table]
    places = pc.binary_join_element_wise(
        text(table["chrom"]), pc.binary_join_element_wise(start, end, "-"), *strand, ":"
    )
    return pd.Series(pd.array(places, pd.StringDtype("pyarrow", np.nan)), table.index)


def with_one_coordinate(table: pd.DataFrame) -> pd.DataFrame:
    """Every place counts from 1, and one on the genome is a single cell, as a genome browser takes it."""
    if not {"start", "end"} <= set(table.columns):
        return table
    if "chrom" not in table:
        return table.assign(start=table["start"] + 1)
    table = table.copy(deep=False)
    for prefix in [
        prefix for prefix in ("", "new_") if {f"{prefix}start", f"{prefix}end"} <= set(table.columns)
    ]:
        table.insert(
            list(table.columns).index(f"{prefix}start"), f"{prefix}place", _browser_coordinates(table, prefix)
        )
    if "name" in table and (table["name"] == table["place"]).all():
        table = table.drop(columns="name")
    spent = ["chrom", *(prefix + name for prefix in ("", "new_") for name in ("start", "end", "strand"))]
    return table.drop(columns=spent, errors="ignore")


def pack_table(table: pd.DataFrame) -> list[PackedColumn]:
    """Columns that are missing throughout are left out."""
    return [
        _column(str(name), cells) for name, cells in with_one_coordinate(table).items() if cells.notna().any()
    ]
