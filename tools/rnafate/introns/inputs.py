"""Introns as the Python functions take them: a path, a typed coordinate or a pandas table."""

import os
from typing import TYPE_CHECKING, Union

import numpy as np

from rnafate.errors import InputError
from rnafate.formats.junctions.read import read_introns
from rnafate.formats.streams import FilePath
from rnafate.genomics.intron import MAX_INTRON_LENGTH, Introns

if TYPE_CHECKING:
    import pandas as pd

IntronInput = Union[FilePath, "pd.DataFrame"]
TABLE = "the table of introns"


def _of_table(table: "pd.DataFrame") -> Introns:
    import pandas as pd

    if lacking := [name for name in ("chrom", "start", "end") if name not in table]:
        raise InputError(f"has no column {lacking[0]!r}; it needs chrom, start and end, as in BED", TABLE)
    start, end = (
        pd.to_numeric(table[name], errors="coerce").to_numpy(float, na_value=np.nan)
        for name in ("start", "end")
    )
    valid = (
        (start >= 0) & (start < end) & (end - start <= MAX_INTRON_LENGTH) & (start % 1 == 0) & (end % 1 == 0)
    )
    if not valid.all():
        cause = f"start and end should be whole numbers from 0, 1 to {MAX_INTRON_LENGTH:,} apart"
        raise InputError(f"in row {valid.argmin() + 1}, {cause}", TABLE)
    texts = {
        name: [str(cell) for cell in table[name].to_numpy(object, na_value=".")]
        for name in ("chrom", "strand", "name", "transcript_ids")
        if name in table
    }
    strand = [sign if sign in ("+", "-") else "." for sign in texts.pop("strand", ["."] * len(table))]
    return Introns.of(texts.pop("chrom"), start, end, strand, **texts)


def load_introns(source: IntronInput) -> tuple[Introns, str]:
    """The introns, and what to call their source in a message."""
    if isinstance(source, str | os.PathLike):
        return read_introns(source), "standard input" if source == "-" else os.fspath(source)
    return _of_table(source), TABLE
