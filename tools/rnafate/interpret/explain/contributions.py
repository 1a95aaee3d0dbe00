"""SHAP contributions of one block of records, and the tables that list them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Indexes, Mask
from rnafate.formats.tables.features import FeatureBatch
from rnafate.formats.tables.tsv import Columns
from rnafate.interpret.explain.subjects import Subject
from rnafate.learn.predictor import MEASURED_UNIT, Assignment, Explainer, Predictor

OTHER = "other_features"
WATERFALL_FEATURES = 12
WATERFALL_COLUMNS = (
    *("id", "label", "feature", "description", "value", "contribution"),
    *("baseline", "probability", "unit"),
)


@dataclass(frozen=True, eq=False)
class Explained:
    """The arrays hold NaN, or for `contributions` 0, where a record cannot be scored."""

    batch: FeatureBatch
    labels: Sequence[str]
    contributions: NDArray[np.float32]  # records x labels x features
    baseline: Floats  # this and the next two: records x labels
    raw: Floats
    probability: Floats
    used: Mask  # labels x features: whether the model sees it
    units: Sequence[str]  # of each label's contributions

    def take(self, rows: Indexes) -> "Explained":
        arrays = self.contributions[rows], self.baseline[rows], self.raw[rows], self.probability[rows]
        return Explained(self.batch.take(rows), self.labels, *arrays, self.used, self.units)

    def records_table(self) -> Columns:
        columns = {name: cells.repeat(len(self.labels)) for name, cells in self.batch.records.items()}
        genes = {"gene_id": columns.pop("gene"), "gene_name": columns.pop("gene_name")}
        if "caution" in columns:
            genes["caution"] = columns.pop("caution")
        return {
            "id": columns.pop("id"),
            "label": np.tile(np.array(self.labels, object), len(self.batch)),
            **columns,
            "probability": self.probability.ravel(),
            "raw": self.raw.ravel(),
            "baseline": self.baseline.ravel(),
            **genes,
        }

    def contributions_table(self, top: int | None) -> Columns:
        """Of each record and label, the `top` largest that are not zero, and then the sum of the others."""
        scored, features = self.batch.scored, len(self.batch.names)
        top = min(top or features, features)
        shape = len(scored), len(self.labels), top + 1
        columns, amounts = np.full(shape, features), np.zeros(shape)
        for label in range(len(self.labels)):
            every = self.contributions[scored, label]
            largest = np.sort(np.argpartition(-np.abs(every), top - 1, axis=1)[:, :top])
            order = np.argsort(-np.abs(np.take_along_axis(every, largest, 1)), axis=1, kind="stable")
            columns[:, label, :top] = largest = np.take_along_axis(largest, order, 1)
            amounts[:, label, :top] = np.take_along_axis(every, largest, 1)
            np.put_along_axis(every, largest, 0, 1)
            amounts[:, label, top] = every.sum(axis=1, dtype=np.float64)
        row, label_of, _ = cells = np.nonzero(amounts)
        row, column = scored[row], columns[cells]
        return {
            "id": self.batch.records["id"][row],
            "label": np.array(self.labels, object)[label_of],
            "feature": np.array([*self.batch.names, OTHER], object)[column],
            "value": np.where(column < features, self.batch.matrix[row, column % features], np.nan),
            "contribution": amounts[cells],
        }

    def waterfall_table(self, label: int, descriptions: Mapping[str, str]) -> Columns:
        """For the first record."""
        table = self.contributions_table(WATERFALL_FEATURES)
        rows = np.flatnonzero(np.asarray(table["label"]) == self.labels[label])
        own = {name: np.asarray(cells)[rows] for name, cells in table.items()}
        words = {**descriptions, OTHER: "all other features"}
        own["description"] = np.array([words.get(name, name) for name in own["feature"]], object)
        own["baseline"], own["probability"] = (
            np.full(len(rows), cells[0, label]) for cells in (self.baseline, self.probability)
        )
        own["unit"] = np.full(len(rows), self.units[label], object)
        return {name: own[name] for name in WATERFALL_COLUMNS}


class BlockExplainer:
    """Several threads may use it at once."""

    def __init__(self, subject: Subject, labels: Sequence[str]) -> None:
        self.subject, self.labels = subject, labels
        self._explainers: dict[Predictor, Explainer] = {}
        self._lock = Lock()

    def _explainer(self, assigned: Assignment) -> Explainer:
        with self._lock:
            if assigned.predictor not in self._explainers:
                self._explainers[assigned.predictor] = Explainer(assigned.predictor, assigned.outputs)
            return self._explainers[assigned.predictor]

    def __call__(self, batch: FeatureBatch) -> Explained:
        shape = len(batch), len(self.labels), len(batch.names)
        contributions, used = np.zeros(shape, np.float32), np.zeros(shape[1:], np.bool_)
        baseline, raw, probability = np.full((3, *shape[:2]), np.nan)
        units = ["log-odds"] * len(self.labels)
        for assigned in self.subject.assignments(batch, self.labels):
            explainer, matrix = self._explainer(assigned), assigned.matrix(batch.matrix)
            for label, own in zip(assigned.labels, explainer.contributions(matrix), strict=True):
                contributions[assigned.rows[:, None], label, assigned.columns] = own
            cells, output = (assigned.rows[:, None], assigned.labels), assigned.predictor.raw(matrix)
            baseline[cells], raw[cells] = explainer.baseline, output[:, assigned.outputs]
            probability[cells] = assigned.predictor.calibrated(output)[:, assigned.outputs]
            used[assigned.labels, assigned.columns[:, None]] = True
            for at in assigned.labels:
                units[at] = (
                    MEASURED_UNIT
                    if self.labels[at] in assigned.predictor.measured
                    else assigned.predictor.raw_scale
                )
        return Explained(batch, self.labels, contributions, baseline, raw, probability, used, units)
