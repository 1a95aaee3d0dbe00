"""Permutation importance: how AUROC changes when one feature is shuffled among the rows."""

from collections.abc import Sequence

import numpy as np

from rnafate.arrays import Floats, Matrix
from rnafate.learn.predictor import Assignment
from rnafate.stats.metrics import auroc


class FeatureShuffler:
    """Several threads may use it at once."""

    def __init__(
        self, matrix: Matrix, truth: Floats, assignments: Sequence[Assignment], shuffles: int, seed: int
    ) -> None:
        """`truth` is records x labels: 0, 1, or NaN for unknown. Each label needs both classes."""
        self.matrix, self.shuffles, self.seed = matrix, shuffles, seed
        self._truth = (
            truth.T[:, None] == 1,
            1.0 - np.isnan(truth.T[:, None]) if np.isnan(truth).any() else None,
        )
        self._probabilities, self._intact = np.empty((truth.shape[1], 1, len(matrix))), []
        for one in assignments:
            raw = one.predictor.raw(own := one.matrix(matrix))
            self._probabilities[one.labels, 0, one.rows[:, None]] = one.predictor.calibrated(raw)[
                :, one.outputs
            ]
            self._intact.append((one, raw, [part.changes(own, one.outputs) for part in one.predictor.parts]))
        self.auroc = auroc(self._probabilities, *self._truth)[:, 0]

    def versions(self, feature: int) -> Matrix:
        """Shuffles x records. Each feature has its own random stream, so their order does not matter."""
        random = np.random.default_rng([self.seed, feature])
        return random.permuted(np.tile(self.matrix[:, feature], (self.shuffles, 1)), axis=1)

    def effect(self, feature: int) -> tuple[Floats, Floats]:
        """The change in AUROC (labels x shuffles), and each output's correlation with the feature."""
        versions = self.versions(feature)
        probabilities = self._probabilities.repeat(self.shuffles, axis=1)
        changes = np.zeros_like(probabilities)
        for one, raw, parts in self._intact:
            for own in np.flatnonzero(one.columns == feature).tolist():
                change = np.zeros((raw.shape[1], self.shuffles, len(raw)))
                for add_change in parts:
                    add_change(own, versions.take(one.rows, axis=1), change)
                version, row = np.nonzero(change.any(axis=0))
                change = change[:, version, row].T
                cells = np.array(one.labels), version[:, None], one.rows[row, None]
                probabilities[cells] = one.predictor.calibrated(raw[row] + change)[:, one.outputs]
                changes[cells] = change[:, one.outputs]
        # Both changes average zero by symmetry, so their cosine is their correlation.
        steps = np.nan_to_num(versions - self.matrix[:, feature].astype(np.float64))
        scale = np.sqrt(np.einsum("lvr,lvr->l", changes, changes) * np.square(steps).sum())
        together = np.einsum("lvr,vr->l", changes, steps)
        correlation = np.divide(together, scale, out=np.full(len(scale), np.nan), where=scale > 0)
        return auroc(probabilities, *self._truth) - self.auroc[:, None], correlation
