"""Read the important k-mers from the table of features that `explain` writes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rnafate.formats.tables.columns import (
    find_column,
    numeric_column,
    require_column,
    table_error,
    text_column,
    truth_column,
)
from rnafate.formats.tables.read import TableInput, read_table
from rnafate.sequence.kmers import KMER_FEATURE

DIRECTIONS = ("toward", "away", "mixed")


@dataclass(frozen=True)
class KmerSet:
    """K-mers that are tiled together."""

    label: str
    segment: str
    direction: str
    importance: dict[str, float]  # of each k-mer


def _directions(table: pd.DataFrame) -> list[str]:
    column = find_column(table, "direction")
    cells = [
        (cell or "mixed").lower() for cell in (text_column(table, column) if column else [None] * len(table))
    ]
    for row, cell in enumerate(cells):
        if cell not in DIRECTIONS:
            raise table_error(table, f"direction should be one of {', '.join(DIRECTIONS)}, not {cell!r}", row)
    return cells


def read_kmer_sets(features: TableInput) -> dict[str, list[KmerSet]]:
    """The sets of each label, which may have none. Without the column `important`, every row is."""
    table = read_table(features, ("label", "feature", "important"))
    labels, names = (table[require_column(table, name)].astype("string") for name in ("label", "feature"))
    if (blank := (labels.isna() | names.isna()).to_numpy()).any():
        raise table_error(
            table, "the label or the feature is missing; fill it in or delete the row", int(blank.argmax())
        )
    flags = truth_column(table, "important") if find_column(table, "important") else np.ones(len(table))
    directions = _directions(table)
    weights = numeric_column(table, "importance") if find_column(table, "importance") else np.ones(len(table))
    found: dict[tuple[str, str], dict[str, dict[str, float]]] = {}
    rows = zip(labels, names, flags, directions, np.abs(np.nan_to_num(weights)).tolist(), strict=True)
    for label, name, flag, direction, weight in rows:
        if flag == 1 and (kmer := KMER_FEATURE.fullmatch(name)):
            found.setdefault((label, kmer[1]), {}).setdefault(direction, {})[kmer[2]] = weight
    sets: dict[str, list[KmerSet]] = {label: [] for label in labels}
    for (label, segment), kmers in sorted(found.items()):
        # A k-mer of no clear direction may be a piece of a motif of either.
        for direction in [one for one in DIRECTIONS[:2] if one in kmers] or ["mixed"]:
            sets[label].append(KmerSet(label, segment, direction, kmers.get("mixed", {}) | kmers[direction]))
    return sets
