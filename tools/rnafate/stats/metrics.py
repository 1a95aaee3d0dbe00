"""Two-class metrics from counts. Leading axes are kept, so one call serves many resamples."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Mask

AREAS = ("auroc", "auprc")
RATES = (
    "accuracy",
    "balanced_accuracy",
    "precision",
    "sensitivity",
    "specificity",
    "false_positive_rate",
    "f1",
    "mcc",
)
NUMBER_METRICS = ("spearman", "pearson", "rms_error", "mean_absolute_error", "coverage")
METRICS = AREAS + RATES


def _ratio(part: Floats, whole: Floats, otherwise: float = np.nan) -> Floats:
    shares: Floats = np.divide(part, whole, out=np.full(np.shape(part), otherwise, float), where=whole > 0)
    return shares


def score_counts(scores: Floats, truth: Mask, weights: Floats | None = None) -> NDArray[Any]:
    """From ... x rows of each, ... x (negative, positive) x score levels, the lowest level first."""
    rows = scores.shape[-1]
    starts = np.arange(0, scores.size, max(rows, 1)).repeat(rows)
    order = np.argsort(scores).ravel() + starts
    ordered = scores.take(order)
    # Each score's level is the place of the first one that equals it.
    cells = np.arange(scores.size)
    tied = np.flatnonzero(ordered[1:] == ordered[:-1]) + 1
    tied = tied[tied % rows > 0]
    cells[tied] = np.maximum.accumulate(np.where(np.diff(tied, prepend=-1) > 1, tied - 1, 0))
    cells += np.broadcast_to(truth, scores.shape).take(order) * rows + starts
    counts = np.bincount(
        cells,
        weights if weights is None else np.broadcast_to(weights, scores.shape).take(order),
        2 * scores.size,
    )
    return counts.reshape(*scores.shape[:-1], 2, rows)


def auroc_of_counts(counts: Floats) -> Floats:
    """From `score_counts`. Tied scores count half."""
    negative, positive = counts[..., 0, :], counts[..., 1, :]
    ordered = np.vecdot(positive, negative.cumsum(axis=-1)) - np.vecdot(positive, negative) / 2
    return _ratio(ordered, positive.sum(axis=-1) * negative.sum(axis=-1))


def auroc(scores: Floats, truth: Mask, weights: Floats | None = None) -> Floats:
    """Along the last axis of `scores`; NaN unless both classes are there."""
    return auroc_of_counts(score_counts(scores, truth, weights))


def areas(counts: Floats) -> Floats:
    """`AREAS`, from `score_counts`. AUPRC is average precision, without interpolation."""
    negative, positive = counts[..., 0, ::-1], counts[..., 1, ::-1]
    false_calls, true_calls = negative.cumsum(axis=-1), positive.cumsum(axis=-1)
    precise = (positive * _ratio(true_calls, true_calls + false_calls, 0)).sum(axis=-1)
    return np.stack([auroc_of_counts(counts), _ratio(precise, true_calls[..., -1])], axis=-1)


def rates(counts: Floats) -> Floats:
    """`RATES`, from ... x (negative, positive) x (called negative, called positive).

    As in scikit-learn, precision and MCC are 0 when every call is negative.
    """
    tn, fp, fn, tp = (counts[..., truth, call] for truth in (0, 1) for call in (0, 1))
    sensitivity, specificity = _ratio(tp, tp + fn), _ratio(tn, tn + fp)
    columns = [
        _ratio(tp + tn, tp + tn + fp + fn),
        (sensitivity + specificity) / 2,
        _ratio(tp, tp + fp, 0),
        sensitivity,
        specificity,
        1 - specificity,
        _ratio(2 * tp, 2 * tp + fp + fn, 0),
        _ratio(tp * tn - fp * fn, np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)), 0),
    ]
    # No metric says anything of a set that lacks a class.
    return np.where(np.isnan(columns[1])[..., None], np.nan, np.stack(columns, axis=-1))
