"""Read the important k-mers from the table of features that `explain` writes."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rnafate.formats.tables.read import (
    TableInput,
    as_table,
    find_column,
    numeric_column,
    require_column,
    table_error,
)
from rnafate.localization.segments import REGIONS

DIRECTIONS = ("toward", "away", "mixed")

_KMER = re.compile(rf"({'|'.join(REGIONS)}):([ACGT]+)")


@dataclass(frozen=True)
class KmerSet:
    """K-mers that are tiled together."""

    label: str
    segment: str
    direction: str
    importance: dict[str, float]  # of each k-mer


def _choices(
    table: pd.DataFrame, name: str, allowed: tuple[str, ...], absent: str, missing: str
) -> list[str]:
    if (column := find_column(table, name)) is None:
        return [absent] * len(table)
    cells: list[str] = table[column].astype("string").str.lower().fillna(missing).tolist()
    for row, cell in enumerate(cells):
        if cell not in allowed:
            raise table_error(table, f"{name} should be one of {', '.join(allowed[:4])}, not {cell!r}", row)
    return cells


def read_kmer_sets(features: TableInput) -> dict[str, list[KmerSet]]:
    """The sets of each label, which may have none. Without the column `important`, every row is."""
    table = as_table(features)
    labels, names = (table[require_column(table, name)].astype("string") for name in ("label", "feature"))
    if (blank := (labels.isna() | names.isna()).to_numpy()).any():
        raise table_error(
            table, "the label or the feature is missing; fill it in or delete the row", int(blank.argmax())
        )
    flags = _choices(table, "important", ("1", "0", "true", "false", "1.0", "0.0"), "1", "0")
    directions = _choices(table, "direction", DIRECTIONS, "mixed", "mixed")
    weights = numeric_column(table, "importance") if find_column(table, "importance") else np.ones(len(table))
    found: dict[tuple[str, str], dict[str, dict[str, float]]] = {}
    rows = zip(labels, names, flags, directions, np.abs(np.nan_to_num(weights)).tolist(), strict=True)
    for label, name, flag, direction, weight in rows:
        if flag in ("1", "true", "1.0") and (kmer := _KMER.fullmatch(name)):
            found.setdefault((label, kmer[1]), {}).setdefault(direction, {})[kmer[2]] = weight
    sets: dict[str, list[KmerSet]] = {label: [] for label in labels}
    for (label, segment), kmers in sorted(found.items()):
        # A k-mer of no clear direction may be a piece of a motif of either.
        for direction in [one for one in DIRECTIONS[:2] if one in kmers] or ["mixed"]:
            sets[label].append(KmerSet(label, segment, direction, kmers.get("mixed", {}) | kmers[direction]))
    return sets
