"""Two-class metrics from counts. Leading axes are kept, so one call serves many resamples."""

import numpy as np

from rnafate.arrays import Floats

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
METRICS = AREAS + RATES


def _ratio(part: Floats, whole: Floats, otherwise: float = np.nan) -> Floats:
    shares: Floats = np.divide(part, whole, out=np.full(np.shape(part), otherwise, float), where=whole > 0)
    return shares


def areas(counts: Floats) -> Floats:
    """`AREAS`, from ... x (negative, positive) x score levels, the lowest level first.

    Tied scores count half in AUROC. AUPRC is average precision, without interpolation.
    """
    negative, positive = counts[..., 0, ::-1], counts[..., 1, ::-1]
    false_calls, true_calls = negative.cumsum(axis=-1), positive.cumsum(axis=-1)
    positives = true_calls[..., -1]
    ordered = (negative * (true_calls - positive / 2)).sum(axis=-1)
    precise = (positive * _ratio(true_calls, true_calls + false_calls, 0)).sum(axis=-1)
    return np.stack([_ratio(ordered, positives * false_calls[..., -1]), _ratio(precise, positives)], axis=-1)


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
