"""A fitted classifier: trees, and optionally a linear term, over named features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Indexes, Matrix
from rnafate.errors import InputError
from rnafate.learn.trees.nodes import Trees


def sigmoid(log_odds: Floats) -> Floats:
    return np.asarray(np.exp(-np.logaddexp(0, -log_odds)))


def logit(probability: Floats, margin: float = 1e-3) -> Floats:
    """Log-odds, with the probability held `margin` away from 0 and 1."""
    held = np.clip(probability, margin, 1 - margin)
    return np.asarray(np.log(held / (1 - held)))


@dataclass(frozen=True, eq=False)
class Linear:
    """A weighted sum. A missing value adds nothing, and none counts beyond the range seen in training."""

    low: NDArray[np.float32]  # one per feature
    center: NDArray[np.float32]
    high: NDArray[np.float32]
    weights: NDArray[np.float32]  # labels x features

    def deviations(self, matrix: Matrix) -> Matrix:
        """Times `weights`, these are each feature's exact contribution."""
        deviations = np.minimum(matrix, self.high, order="C")
        np.maximum(deviations, self.low, out=deviations)
        deviations -= self.center
        deviations[np.isnan(deviations)] = 0
        return deviations

    def predict(self, matrix: Matrix) -> Floats:
        # A matrix product would round a row differently according to the batch it falls in.
        return np.asarray(np.einsum("rf,lf->rl", self.deviations(matrix), self.weights), np.float64)


@dataclass(frozen=True, eq=False)
class Predictor:
    """Raw output = `intercept` + trees + linear term; probability = sigmoid(`slope` x log-odds + `shift`)."""

    features: tuple[str, ...]
    labels: tuple[str, ...]
    trees: tuple[Trees, ...]  # their outputs, side by side, are the labels
    linear: Linear | None
    intercept: Floats  # this and the following: one per label
    slope: Floats
    shift: Floats
    thresholds: Floats  # the least probability that is called positive
    raw_scale: str = "log-odds"  # or "probability", for a forest

    def columns(self, names: Sequence[str]) -> Indexes:
        """Where this predictor's features are among `names`."""
        place = {name: index for index, name in enumerate(names)}
        if lacking := [name for name in self.features if name not in place]:
            raise InputError(
                f"the model needs {len(lacking)} features that the input lacks, such as {lacking[0]!r}; "
                "make the features with the model's recipe"
            )
        return np.array([place[name] for name in self.features], np.intp)

    def raw(self, matrix: Matrix) -> Floats:
        """Rows x labels, from a matrix whose columns are `features`."""
        raw = self.intercept + np.hstack([trees.predict(matrix) for trees in self.trees])
        return raw + self.linear.predict(matrix) if self.linear else raw

    def log_odds(self, raw: Floats) -> Floats:
        """The raw output as log-odds, before calibration."""
        return logit(raw) if self.raw_scale == "probability" else raw

    def calibrated(self, raw: Floats) -> Floats:
        return sigmoid(self.slope * self.log_odds(raw) + self.shift)

    def probabilities(self, matrix: Matrix) -> Floats:
        return self.calibrated(self.raw(matrix))

    def check(self) -> None:
        """Raise ValueError unless the parts fit together."""
        features, labels = len(self.features), len(self.labels)
        for names in (self.features, self.labels):
            if not all(isinstance(name, str) for name in names) or not 0 < len(names) == len(set(names)):
                raise ValueError("names are missing or repeated")
        for trees in self.trees:
            trees.check(features)
        shapes: list[tuple[NDArray[np.floating], tuple[int, ...]]]
        shapes = [(array, (labels,)) for array in (self.intercept, self.slope, self.shift, self.thresholds)]
        if linear := self.linear:
            shapes += [(array, (features,)) for array in (linear.low, linear.center, linear.high)]
            shapes += [(linear.weights, (labels, features))]
        if (
            sum(trees.value.shape[1] for trees in self.trees) != labels
            or self.raw_scale not in ("log-odds", "probability")
            or not all(array.shape == shape and np.isfinite(array).all() for array, shape in shapes)
        ):
            raise ValueError("its numbers do not fit its labels and features")
