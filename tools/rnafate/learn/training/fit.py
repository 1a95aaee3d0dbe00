"""Fit a predictor once, with given settings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Indexes, Matrix
from rnafate.learn.predictor import Predictor, logit
from rnafate.learn.training.boosting import Settings, grow_forest, grow_lightgbm, grow_xgboost
from rnafate.learn.training.regression import fit_linear, most_correlated


@dataclass(frozen=True)
class Learner:
    library: str  # "lightgbm", "xgboost" or "forest"
    settings: Settings
    linear_share: float = 0  # of the log-odds, the part that comes from logistic regression; not for a forest
    linear_penalty: float = 10
    wide_kept: int = 100  # how many of the `wide` features the trees see


@dataclass(frozen=True, eq=False)
class Examples:
    """What a predictor learns from."""

    features: Sequence[str]
    labels: Sequence[str]
    matrix: Matrix
    targets: Floats  # rows x labels, from 0 to 1; NaN for unknown
    weights: Floats | None = None
    prior_variance: Floats | None = (
        None  # each feature's prior variance in the linear term, before the penalty
    )
    wide: NDArray[np.bool_] | None = None  # features so many and weak that trees see only the most telling

    def take(self, rows: Indexes) -> "Examples":
        weights = None if self.weights is None else self.weights[rows]
        return replace(self, matrix=self.matrix[rows], targets=self.targets[rows], weights=weights)


def _tree_columns(examples: Examples, learner: Learner) -> Indexes | slice:
    if examples.wide is None or not examples.wide.any():
        return slice(None)
    wide = np.flatnonzero(examples.wide)
    kept = wide[most_correlated(examples.matrix[:, wide], examples.targets, learner.wide_kept)]
    return np.union1d(np.flatnonzero(~examples.wide), kept)


def fit(examples: Examples, learner: Learner, seed: int, threads: int) -> Predictor:
    """An uncalibrated predictor, with thresholds of 0.5."""
    targets, columns = examples.targets, _tree_columns(examples, learner)
    matrix, features = examples.matrix[:, columns], len(examples.features)
    weights = np.ones(len(matrix)) if examples.weights is None else examples.weights
    ones, linear, share = np.ones(len(examples.labels)), None, 0.0
    if learner.library == "forest":
        trees = [grow_forest(matrix, targets, weights, learner.settings, seed, threads)]
        intercept, raw_scale = 0 * ones, "probability"
    else:
        known = weights[:, None] * ~np.isnan(targets)
        intercept, raw_scale = logit(np.nansum(known * targets, axis=0) / known.sum(axis=0)), "log-odds"
        grow = {"lightgbm": grow_lightgbm, "xgboost": grow_xgboost}[learner.library]
        start = np.broadcast_to(intercept, targets.shape)
        trees = list(grow(matrix, targets, weights, start, learner.settings, seed, threads))
        if share := learner.linear_share:
            prior_variance = (
                np.full(features, 1 / features)
                if examples.prior_variance is None
                else examples.prior_variance
            )
            linear, offset = fit_linear(
                examples.matrix, targets, weights, prior_variance / learner.linear_penalty
            )
            linear = replace(linear, weights=linear.weights * np.float32(share))
            intercept = (1 - share) * intercept + share * offset
    place = np.arange(features, dtype=np.int32)[columns]
    return Predictor(
        features=tuple(examples.features),
        labels=tuple(examples.labels),
        trees=tuple(
            replace(grown, feature=place[grown.feature], value=grown.value * np.float32(1 - share))
            for grown in trees
        ),
        linear=linear,
        intercept=intercept,
        slope=ones,
        shift=0 * ones,
        thresholds=ones / 2,
        raw_scale=raw_scale,
    )
