"""Read the scores and calls in a table of predictions."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rnafate.arrays import Floats, Indexes, Mask
from rnafate.formats.tables.columns import (
    columns_error,
    find_column,
    numeric_column,
    table_error,
    truth_column,
)
from rnafate.formats.tables.labels import label_name
from rnafate.formats.tables.read import TableInput, read_table
from rnafate.genomics.intron import REAL, VERDICTS
from rnafate.localization.bundled.headline import ASSAYS, RATIOS

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Prediction:
    """Of one label, for each row; NaN where the row has none. At least one of the two is given."""

    scores: Floats | None
    calls: Floats | None  # 0 or 1
    low: Floats | None = None  # this and the next: the interval of a measured number, which is in `scores`
    high: Floats | None = None

    @property
    def best(self) -> Floats:
        """The scores, else the calls."""
        return next(values for values in (self.scores, self.calls) if values is not None)

    def take(self, rows: Indexes) -> "Prediction":
        """Row -1 has no prediction."""
        return Prediction(
            *(None if of is None else np.append(of, np.nan)[rows] for of in vars(self).values())
        )

    def covers(self, truth: Floats) -> Floats | None:
        return (
            None
            if self.low is None or self.high is None
            else ((self.low <= truth) & (truth <= self.high)).astype(float)
        )


@dataclass(frozen=True, eq=False)
class Predictions:
    table: pd.DataFrame
    columns: dict[
        str, dict[str, str]
    ]  # for each label, the names of its "p" and "call" columns, or its "number"

    @property
    def numbers(self) -> list[str]:
        return [label for label, names in self.columns.items() if "number" in names]

    @property
    def in_training(self) -> Mask:
        if find_column(self.table, "in_training") is None:
            return np.zeros(len(self.table), bool)
        return np.asarray(truth_column(self.table, "in_training") == 1)

    def of(self, label: str) -> Prediction:
        """Calls that the table lacks are made at a probability of 0.5 or more."""
        names = self.columns[label]
        if number := names.get("number"):
            ends = (find_column(self.table, f"{number}_{end}") for end in ("low", "high"))
            return Prediction(
                numeric_column(self.table, number),
                None,
                *(numeric_column(self.table, end) if end else None for end in ends),
            )
        scores = numeric_column(self.table, names["p"]) if "p" in names else None
        found = Prediction(
            scores, truth_column(self.table, names["call"], VERDICTS) if "call" in names else None
        )
        if found.scores is not None and found.calls is not None:  # a column of NA is as good as absent
            if np.isnan(found.scores).all():
                return replace(found, scores=None)
            if np.isnan(found.calls).all():
                found = replace(found, calls=None)
        if scores is None or found.calls is not None:
            return found
        if ((scores < 0) | (scores > 1)).any():
            log.warning(
                "%s is not a probability and has no calls, so it gets only AUROC and AUPRC", names["p"]
            )
            return found
        return replace(found, calls=np.where(np.isnan(scores), np.nan, scores >= 0.5))


def read_predictions(source: TableInput, numbers: Sequence[str] = ()) -> Predictions:
    """Only columns that are named as predictions count: a bare `nuclear` may well be the truth.

    A number is named so by its interval, by being one of the bundled model's, or by being among `numbers`.
    """
    table = read_table(source, ("id", "p_*", "call_*", "score", "call", *numbers))
    columns: dict[str, dict[str, str]] = {}
    for column in table.columns:
        if named := re.fullmatch(r"(p|call)_(.+)", label_name(column)):
            columns.setdefault(named[2], {})[named[1]] = column
    for column in table.columns:
        label = label_name(column)
        if label not in columns and (
            find_column(table, f"{column}_low") or label in (*RATIOS, *ASSAYS, *map(label_name, numbers))
        ):
            columns[label] = {"number": column}
    for kind, name in ("p", "score"), ("call", "call"):
        if found := find_column(table, name):
            columns.setdefault(REAL, {})[kind] = found
    if not columns:
        cause = "name the columns p_LABEL or call_LABEL (for introns, score or call), "
        cause += "or name a column of numbers with --label-column"
        raise columns_error(table, f"has no predictions; {cause}")
    if table.empty:
        raise table_error(table, "has no rows to evaluate")
    return Predictions(table, columns)
