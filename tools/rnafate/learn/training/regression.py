"""Logistic regression, which gathers many weak features where trees can use only a few."""

import numpy as np

from rnafate.arrays import Floats, Indexes, Matrix
from rnafate.learn.predictor import Linear, sigmoid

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


def fit_linear(matrix: Matrix, targets: Floats, weights: Floats, variances: Floats) -> tuple[Linear, Floats]:
    """The linear term and its intercepts, given the prior variance of each standardized weight."""
    from scipy.optimize import minimize

    frame, scale = _standardizer(matrix)
    scale = scale * np.sqrt(variances).astype(np.float32)
    inputs = frame.deviations(matrix) * scale
    cell_weights, truth = weights[:, None] * ~np.isnan(targets), np.nan_to_num(targets)
    # The intercept is a last, unpenalized weight; this input makes its steps like the others'.
    constant = float(np.sqrt(variances.sum() / 10))

    def loss(flat: Floats) -> tuple[float, Floats]:
        slopes, intercepts = np.split(flat.reshape(-1, truth.shape[1]), [-1])
        log_odds = inputs @ slopes.astype(np.float32) + constant * intercepts
        errors = cell_weights * (sigmoid(log_odds) - truth)
        misfit = (cell_weights * (np.logaddexp(0, log_odds) - truth * log_odds)).sum()
        gradient = [(errors.T.astype(np.float32) @ inputs).T + slopes, constant * errors.sum(axis=0)]
        return float(misfit + np.square(slopes).sum() / 2), np.vstack(gradient).ravel()

    start = np.zeros((len(scale) + 1) * truth.shape[1])
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6, "maxiter": 200})
    solution = best.x.reshape(-1, truth.shape[1])
    slopes = np.ascontiguousarray(solution[:-1].T * scale, np.float32)
    return Linear(frame.low, frame.center, frame.high, slopes), constant * solution[-1]
