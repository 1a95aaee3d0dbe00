"""Fit a predictor once, with given settings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from rnafate.learn.learners import Settings, grow_forest, grow_lightgbm, grow_xgboost
from rnafate.learn.predictor import Predictor, logit
from rnafate.learn.trees import Floats, Indexes, Matrix


@dataclass(frozen=True)
class Learner:
    library: str  # "lightgbm", "xgboost" or "forest"
    settings: Settings


@dataclass(frozen=True, eq=False)
class Examples:
    """What a predictor learns from."""

    features: Sequence[str]
    labels: Sequence[str]
    matrix: Matrix
    targets: Floats  # rows x labels, from 0 to 1; NaN for unknown
    weights: Floats | None = None

    def take(self, rows: Indexes) -> "Examples":
        weights = None if self.weights is None else self.weights[rows]
        return replace(self, matrix=self.matrix[rows], targets=self.targets[rows], weights=weights)


def fit(examples: Examples, learner: Learner, seed: int, threads: int) -> Predictor:
    """An uncalibrated predictor, with thresholds of 0.5."""
    matrix, targets = examples.matrix, examples.targets
    weights = np.ones(len(matrix)) if examples.weights is None else examples.weights
    ones = np.ones(len(examples.labels))
    if learner.library == "forest":
        trees = [grow_forest(matrix, targets, weights, learner.settings, seed, threads)]
        intercept, raw_scale = 0 * ones, "probability"
    else:
        rate = np.einsum("r,rl->l", weights, np.nan_to_num(targets)) / np.einsum(
            "r,rl->l", weights, ~np.isnan(targets)
        )
        intercept, raw_scale = logit(rate), "log-odds"
        grow = {"lightgbm": grow_lightgbm, "xgboost": grow_xgboost}[learner.library]
        start = np.broadcast_to(intercept, targets.shape)
        trees = list(grow(matrix, targets, weights, start, learner.settings, seed, threads))
    return Predictor(
        features=tuple(examples.features),
        labels=tuple(examples.labels),
        trees=tuple(trees),
        linear=None,
        intercept=intercept,
        slope=ones,
        shift=0 * ones,
        thresholds=ones / 2,
        raw_scale=raw_scale,
    )
