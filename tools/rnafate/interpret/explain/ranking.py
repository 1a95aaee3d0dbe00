"""The table of features, and the papers' rules for which of them matter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Mask, Matrix
from rnafate.formats.tables.tsv import Columns
from rnafate.interpret.explain.settings import ImportanceRules
from rnafate.sequence.kmers import KMER_FEATURE


class Moments:
    """Running sums for one label: of each feature's values and contributions, over the records seen."""

    def __init__(self, features: int) -> None:
        self.records, self.size = 0, np.zeros(features)
        self.known = np.zeros(features)  # the following count only records that have a value
        self.means, self.squares = np.zeros((2, 2, features))  # of values, then contributions; centred
        self.products = np.zeros(features)

    @classmethod
    def of(cls, values: Matrix, contributions: Matrix) -> "Moments":
        moments, known = cls(values.shape[1]), ~np.isnan(values)
        moments.records, moments.size = len(values), np.abs(contributions).sum(axis=0, dtype=np.float64)
        moments.known = known.sum(axis=0, dtype=np.float64)
        pair = np.where(known, [values, contributions], 0).astype(np.float64)
        moments.means = pair.sum(axis=1) / np.maximum(moments.known, 1)
        pair -= moments.means[:, None]
        pair *= known
        moments.squares, moments.products = np.einsum("prf,prf->pf", pair, pair), np.einsum("rf,rf->f", *pair)
        return moments

    def add(self, other: "Moments") -> None:
        """Chan's update, which loses no precision to a feature that hardly varies."""
        gap, part = other.means - self.means, other.known / np.maximum(self.known + other.known, 1)
        self.squares += other.squares + gap**2 * self.known * part
        self.products += other.products + gap[0] * gap[1] * self.known * part
        self.means += gap * part
        self.known += other.known
        self.size += other.size
        self.records += other.records

    @property
    def correlation(self) -> Floats:
        """NaN where either does not vary, and for two records, which always lie on a line."""
        scale = np.sqrt(self.squares.prod(axis=0))
        defined = (scale > 0) & (self.known > 2)
        return np.asarray(np.divide(self.products, scale, out=np.full(len(scale), np.nan), where=defined))


def _z_scores(importance: Floats, names: Sequence[str]) -> Floats:
    """K-mers are compared with k-mers, and the other features, which are far stronger, with each other."""
    z, is_kmer = (
        np.full(len(names), np.nan),
        np.array([bool(KMER_FEATURE.fullmatch(name)) for name in names], bool),
    )
    for group in (is_kmer, ~is_kmer):
        if group.sum() > 1 and (spread := importance[group].std(ddof=1)) > 0:
            z[group] = (importance[group] - importance[group].mean()) / spread
    return z


@dataclass(frozen=True, eq=False)
class Ranking:
    """Makes each label's rows of features.tsv."""

    descriptions: Mapping[str, str]
    thresholds: ImportanceRules

    def _table(
        self,
        label: str,
        names: Sequence[str],
        importance: Floats,
        important: Mask,
        pcc: Floats,
        z: Floats,
        unit: str,
    ) -> Columns:
        clear = np.abs(pcc) > self.thresholds.min_pcc
        columns: dict[str, NDArray[Any]] = {
            "label": np.full(len(names), label, object),
            "feature": np.array(names, object),
            "description": np.array([self.descriptions.get(name, name) for name in names], object),
            "importance": importance,
            "direction": np.where(clear, np.where(pcc > 0, "toward", "away"), "mixed").astype(object),
            "important": important.astype(np.int64),
            "pcc": pcc,
            "z": z,
            "unit": np.full(len(names), unit, object),
        }
        order = np.argsort(-importance, kind="stable")
        return {name: cells[order] for name, cells in columns.items()}

    def by_shap(self, label: str, names: Sequence[str], moments: Moments, used: Mask, unit: str) -> Columns:
        """Leaves out what the model does not use, and evidence that was not given."""
        kept = np.flatnonzero(used & ((moments.known > 0) | (moments.size > 0)))
        names, pcc = [names[at] for at in kept.tolist()], moments.correlation[kept]
        importance = moments.size[kept] / max(moments.records, 1)
        z = _z_scores(importance, names)
        important = (np.abs(pcc) > self.thresholds.min_pcc) & (z > self.thresholds.min_z)
        return self._table(label, names, importance, important, pcc, z, unit)

    def by_permutation(
        self, label: str, names: Sequence[str], changes: Floats, pcc: Floats, step: float
    ) -> Columns:
        """`changes` in AUROC are features x shuffles; `step` is the AUROC of one pair of records."""
        # Shuffles that all agree have no spread, though AUROC cannot show one finer than a step.
        z = changes.mean(axis=1) / np.maximum(changes.std(axis=1, ddof=1), step)
        important = z <= self.thresholds.max_permutation_z
        return self._table(label, names, 0 - changes.mean(axis=1), important, pcc, z, "AUROC")
