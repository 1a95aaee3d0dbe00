"""Join two predictors of the same labels, by weights that their out-of-fold outputs earn."""

from dataclasses import replace
from typing import cast

import numpy as np

from rnafate.arrays import Floats, Indexes, Mask
from rnafate.learn.linear import Linear
from rnafate.learn.training.cross_validation import Trained, calibrate
from rnafate.learn.training.fit import Examples
from rnafate.learn.training.regression import fit_linear, regress
from rnafate.learn.trees.ensemble import TreeEnsemble

PRIOR_VARIANCE = 0.01  # of each standardized weight; for a measured number, a third of that
PULL = 3.0  # towards equal weights, in units of one row's information


def linear_model(examples: Examples, fold: Indexes) -> tuple[Linear, Floats, Floats]:
    """A penalized regression on all rows, its intercepts, and each row's output from the other folds."""

    def fit(rows: Mask) -> tuple[Linear, Floats]:
        variances = np.full(len(examples.features), PRIOR_VARIANCE / (3 if examples.measured else 1))
        return fit_linear(
            examples.matrix[rows],
            examples.targets[rows],
            np.ones(rows.sum()),
            variances,
            examples.is_measured,
        )

    raw = np.empty(examples.targets.shape)
    for held in (fold == number for number in np.unique(fold)):
        term, intercepts = fit(~held)
        raw[held] = term.predict(examples.matrix[held]) + intercepts
    return *fit(fold >= 0), raw


def _weights(first: Floats, second: Floats, targets: Floats, measured: bool) -> Floats:
    """Neither is negative."""
    known = ~np.isnan(targets)
    scale = np.nanstd(targets) if measured else 1
    inputs = np.column_stack([first, second])[known] / scale
    inputs -= inputs.mean(axis=0)
    change, _ = regress(
        inputs,
        targets[known, None] / scale,
        np.ones(len(inputs)),
        PULL,
        measured=measured,
        offset=inputs.mean(axis=1, keepdims=True),
        bounds=[(-0.5, None)] * 2,
    )
    return 0.5 + change[:, 0]


def blended(own: Trained, others: Examples, fold: Indexes) -> Trained:
    """Boosted trees and their linear term, plus a regression on the further features of `others`."""
    term, intercepts, raw = linear_model(others, fold)
    columns = own.out_of_fold.T, raw.T, others.targets.T, others.is_measured
    first, second = np.array([_weights(*label) for label in zip(*columns, strict=True)], np.float32).T
    trees, linear = cast(tuple[TreeEnsemble, Linear], own.predictor.parts)
    sets = tuple(
        replace(one, value=one.value * weight) for one, weight in zip(trees.sets, first, strict=True)
    )
    joined = Linear(
        np.append(linear.low, term.low),
        np.append(linear.center, term.center),
        np.append(linear.high, term.high),
        np.hstack([linear.weights * first[:, None], term.weights * second[:, None]]),
    )
    predictor = replace(
        own.predictor,
        features=(*own.predictor.features, *others.features),
        parts=(TreeEnsemble(sets), joined),
        intercept=first * own.predictor.intercept + second * intercepts,
    )
    return calibrate(predictor, first * own.out_of_fold + second * raw, others.targets)
