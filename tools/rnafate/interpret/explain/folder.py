"""Write the tables of an explanation as their batches arrive."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from rnafate.formats.tables.tsv import Columns, tsv_header, tsv_rows
from rnafate.interpret.explain.run import frames

PER_RECORD = ("records", "contributions")


def write_tables(tables: Iterable[tuple[str, Columns]], folder: Path) -> dict[str, pd.DataFrame]:
    """Write `folder`/NAME.tsv, and return the tables that do not grow with the input."""
    kept: dict[str, list[Columns]] = {}
    for name, columns in tables:
        with (folder / f"{name}.tsv").open("ab") as stream:
            if not stream.tell():
                stream.write(tsv_header(columns))
            stream.write(tsv_rows(columns))
        if name not in PER_RECORD:
            kept.setdefault(name, []).append(columns)
    return frames(kept)
