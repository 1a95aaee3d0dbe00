"""Penalized logistic and least-squares regression."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from rnafate.arrays import Floats, Indexes, Mask, Matrix
from rnafate.learn.linear import Linear
from rnafate.learn.predictor import sigmoid

SPREADS = 4  # how many standard deviations from its mean a feature can count


def _standardizer(matrix: Matrix) -> tuple[Linear, Matrix]:
    """A linear term with no weights, and one over each feature's spread (0 for a constant)."""
    known = ~np.isnan(matrix)
    count = np.maximum(known.sum(axis=0), 1)
    center = (matrix.sum(axis=0, where=known, dtype=np.float64) / count).astype(np.float32)
    spread = np.sqrt(np.square(matrix - center).sum(axis=0, where=known) / count).astype(np.float32)
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-6 * np.abs(center))
    no_weights = np.zeros((0, len(center)), np.float32)
    return Linear(center - SPREADS * spread, center, center + SPREADS * spread, no_weights), scale


def most_correlated(matrix: Matrix, targets: Floats, count: int) -> Indexes:
    """The `count` columns that correlate most with any one label."""
    frame, scale = _standardizer(matrix)
    errors = np.nan_to_num(targets - np.nanmean(targets, axis=0))
    errors /= np.maximum(np.linalg.norm(errors, axis=0), 1e-12)
    strength = np.abs(errors.T.astype(np.float32) @ frame.deviations(matrix)).max(axis=0) * scale
    return np.sort(np.argsort(-strength, kind="stable")[:count])


def regress(
    inputs: Any,
    targets: Floats,
    weights: Floats,
    penalty: float,
    *,
    measured: Mask | bool = False,
    offset: Floats | float = 0,
    bounds: Sequence[tuple[float | None, float | None]] | None = None,
    constant: float = 1,
    tolerance: float = 1e-9,
    iterations: int = 200,
) -> tuple[Floats, Floats]:
    """The slopes (inputs x labels) and intercepts with the least weighted loss + `penalty` x slopes² / 2.

    `inputs` is a dense or sparse matrix, and `targets` is rows x labels with NaN for unknown. The loss is
    logistic, or squared error for a label that is `measured`. `offset` is added to every fitted value, and
    `bounds` limit the slopes of a single label. `constant` should be about the length of a row of inputs.
    """
    from scipy.optimize import minimize

    cell_weights, truth = weights[:, None] * ~np.isnan(targets), np.nan_to_num(targets)

    def loss(flat: Floats) -> tuple[float, Floats]:
        slopes, intercepts = np.split(flat.reshape(-1, truth.shape[1]), [-1])
        fitted = inputs @ slopes.astype(inputs.dtype) + constant * intercepts + offset
        errors = cell_weights * (np.where(measured, fitted, sigmoid(fitted)) - truth)
        misfit = np.where(measured, (fitted - truth) ** 2 / 2, np.logaddexp(0, fitted) - truth * fitted)
        gradient = [
            (errors.T.astype(inputs.dtype) @ inputs).T + penalty * slopes,
            constant * errors.sum(axis=0),
        ]
        cost = (cell_weights * misfit).sum() + penalty * np.square(slopes).sum() / 2
        return float(cost), np.vstack(gradient).ravel()

    start, limits = np.zeros((inputs.shape[1] + 1) * truth.shape[1]), bounds and [*bounds, (None, None)]
    options = {"ftol": tolerance, "maxiter": iterations}
    solution = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=limits, options=options).x
    solution = solution.reshape(-1, truth.shape[1])
    return solution[:-1], constant * solution[-1]


def fit_linear(
    matrix: Matrix, targets: Floats, weights: Floats, variances: Floats, measured: Mask | bool = False
) -> tuple[Linear, Floats]:
    """The linear term and its intercepts, given the prior variance of each standardized weight."""
    frame, scale = _standardizer(matrix)
    scale = scale * np.sqrt(variances).astype(np.float32)
    inputs, constant = frame.deviations(matrix) * scale, float(np.sqrt(variances.sum() / 10))
    slopes, intercepts = regress(
        inputs, targets, weights, 1, measured=measured, constant=constant, tolerance=1e-6
    )
    return replace(frame, weights=np.ascontiguousarray(slopes.T * scale, np.float32)), intercepts
