"""Fit a predictor once, with given settings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from rnafate.arrays import Floats, Indexes, Mask, Matrix
from rnafate.errors import UsageError
from rnafate.learn.predictor import Part, Predictor, logit
from rnafate.learn.training.libraries import Settings, Target, grow_forest, grow_lightgbm, grow_xgboost
from rnafate.learn.training.regression import fit_linear, most_correlated
from rnafate.learn.trees.ensemble import TreeEnsemble


@dataclass(frozen=True)
class Learner:
    library: str  # "lightgbm", "xgboost" or "forest"
    settings: Settings
    linear_share: float = 0  # of the log-odds, the part that comes from logistic regression; not for a forest
    linear_penalty: float = 25
    wide_kept: int = 100  # how many of the `wide` features the trees see


@dataclass(frozen=True, eq=False)
class Examples:
    """What a predictor learns from."""

    features: Sequence[str]
    labels: Sequence[str]
    matrix: Matrix
    targets: Floats  # rows x labels: from 0 to 1 for a class, any number if measured, NaN for unknown
    weights: Floats | None = None
    prior_variance: Floats | None = None  # of each feature's weight in the linear term, before the penalty
    wide: Mask | None = None  # features so many and weak that trees see only the strongest

    measured: tuple[str, ...] = ()  # the labels that are numbers, not classes

    @property
    def is_measured(self) -> Mask:
        return np.array([label in self.measured for label in self.labels])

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
    columns, measured, features = (
        _tree_columns(examples, learner),
        examples.is_measured,
        len(examples.features),
    )
    matrix, targets, ones = examples.matrix[:, columns], examples.targets, np.ones(len(examples.labels))
    weights = np.ones(len(matrix)) if examples.weights is None else examples.weights
    linear: list[Part] = []
    if learner.library == "forest":
        if measured.any():
            raise UsageError("a forest learns only classes; use lightgbm or xgboost for measured numbers")
        sets = [grow_forest(matrix, targets, weights, learner.settings, seed, threads)]
        intercept, raw_scale, share = 0 * ones, "probability", 0.0
    else:
        known = weights[:, None] * ~np.isnan(targets)
        mean = np.nansum(known * targets, axis=0) / known.sum(axis=0)
        intercept, raw_scale = np.where(measured, mean, logit(mean)), "log-odds"
        grow = {"lightgbm": grow_lightgbm, "xgboost": grow_xgboost}[learner.library]
        each = map(Target, targets.T, intercept, measured)
        sets = list(grow(matrix, each, weights, learner.settings, seed, threads))
        if share := learner.linear_share:
            variances = (
                np.full(features, 1 / features)
                if examples.prior_variance is None
                else examples.prior_variance
            )
            term, offset = fit_linear(
                examples.matrix, targets, weights, variances / learner.linear_penalty, measured
            )
            linear = [replace(term, weights=term.weights * np.float32(share))]
            intercept = (1 - share) * intercept + share * offset
    place = np.arange(features, dtype=np.int32)[columns]
    sets = [replace(one, feature=place[one.feature], value=one.value * np.float32(1 - share)) for one in sets]
    names, parts = (tuple(examples.features), tuple(examples.labels)), (TreeEnsemble(tuple(sets)), *linear)
    return Predictor(*names, parts, intercept, ones, 0 * ones, ones / 2, raw_scale, examples.measured)
