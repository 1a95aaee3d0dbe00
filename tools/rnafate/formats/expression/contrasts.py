"""Read differential expression results: DESeq2's, edgeR's, limma's, and papers' supplements."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from rnafate.arrays import Floats
from rnafate.formats.expression.compartments import Sides, compartment_name, words
from rnafate.formats.expression.experiments import warn_of_unread
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.columns import (
    columns_error,
    find_column,
    numeric_column,
    table_error,
)

# These are matched against a header's words, joined by spaces. What is left over names the compartment.
_CHANGE = re.compile(r"(?:log ?2? ?(?:fc|fold ?changes?|fold)|log ?2 ?ratio|\bl2?fc|fold ?change log ?2)\b")
_P = r"p(?: ?val(?:ue)?s?)?"
_ADJUSTED = r"(?:(?:fdr|bh) )?(?:adj(?:ust(?:ed)?)?|corrected)"
_PADJ = re.compile(
    rf"\b(?:{_ADJUSTED} ?{_P}|{_P} ?{_ADJUSTED}(?: value)?|(?:fdr )?q ?val(?:ue)?|fdr(?: {_P})?"
    r"|false discovery rate)\b"
)
_ABOUT_A_VALUE = {"se", "stderr", "sd", "error", "abs", "log", "log2", "log10"}
_FILE_WORDS = re.compile(r"deseq2?|edger|limma|res|results?|de|dge|degs?|table|toptags|csv|tsv|txt|tab|gz")


class Contrast(NamedTuple):
    """One compartment against its control. A compartment of "" is not named by the table."""

    compartment: str
    log2fc: Floats
    padj: Floats | None


def _columns_like(table: pd.DataFrame, form: re.Pattern[str]) -> dict[str, str]:
    """The columns whose header holds `form`, by the rest of the header."""
    found: dict[str, str] = {}
    for column in table.columns:
        rest, count = form.subn(" ", " ".join(words(column)))
        if count and not _ABOUT_A_VALUE & set(rest.split()):
            if (key := "_".join(rest.split())) in found:
                raise table_error(table, f"{found[key]} and {column} are the same measure; keep one of them")
            found[key] = column
    return found


def change_columns(table: pd.DataFrame) -> dict[str, str]:
    return _columns_like(table, _CHANGE)


def bare_columns(table: pd.DataFrame, sides: Sides) -> dict[str, str]:
    """The columns that are headed by a compartment alone."""
    names = {"_".join(words(column)): column for column in table.columns}
    return {name: column for name, column in names.items() if sides.is_compartment(name)}


def _probabilities(table: pd.DataFrame, column: str) -> Floats:
    cells = table[column].astype("string")
    below = cells.str.startswith("<", na=False).to_numpy(bool)  # as in "<0.001"
    values = numeric_column(
        table.assign(**{column: cells.str.lstrip("< ")}) if below.any() else table, column
    )
    if (bad := (values < 0) | (values > 1)).any():
        raise table_error(table, f"{column} should be from 0 to 1, not {values[bad][0]:g}", int(bad.argmax()))
    return np.where(below, np.nextafter(values, 0), values)


def read_contrasts(table: pd.DataFrame, sides: Sides) -> list[Contrast]:
    """Each has a value for every row of the table."""
    changes, padj = change_columns(table), _columns_like(table, _PADJ)
    if not changes:
        changes = bare_columns(table, sides)
        if not changes:
            cause = "has no log2 fold changes, such as log2FoldChange, logFC or nucleus_log2FC"
            raise columns_error(table, cause)
        warn_of_unread(table, [*changes.values(), *padj.values()])
    if len(changes) == 1 and len(padj) == 1:
        padj = dict(zip(changes, padj.values(), strict=True))
    if len(changes) > 1 and "" in changes:
        cause = f"cannot tell the compartments of {', '.join(changes.values())}"
        raise table_error(table, f"{cause}; keep one, or put a compartment in each column's name")
    if padj and (unpaired := [column for key, column in changes.items() if key not in padj]):
        cause = f"cannot tell which of {', '.join(padj.values())} belongs to {unpaired[0]}"
        raise table_error(table, f"{cause}; name the columns alike, such as nucleus_log2FC and nucleus_padj")
    contrasts = [
        Contrast(
            compartment_name(key),
            numeric_column(table, column),
            _probabilities(table, padj[key]) if padj else None,
        )
        for key, column in changes.items()
    ]
    stacked = find_column(table, "compartment", "contrast", "comparison")
    if stacked is None or len(contrasts) > 1:
        return contrasts
    names = table[stacked].map(compartment_name, na_action="ignore")
    if names.isna().any():
        raise table_error(table, f"the {stacked} is missing; fill it in", int(names.isna().argmax()))
    _, log2fc, adjusted = contrasts[0]
    return [Contrast(name, np.where(names == name, log2fc, np.nan), adjusted) for name in names.unique()]


def name_in_path(path: FilePath) -> str:
    """`nucleus` for `DESeq2_Nucleus_vs_total.csv`; "" for a name that says nothing, such as Galaxy's."""
    file = Path(path)
    if file.suffix == ".dat" or file.parent.parts[1:2] in (("dev",), ("proc",)):
        return ""
    return compartment_name(" ".join(word for word in words(file.name) if not _FILE_WORDS.fullmatch(word)))
