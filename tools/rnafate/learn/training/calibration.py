"""Turn out-of-fold scores into honest probabilities and a threshold."""

import numpy as np

from rnafate.arrays import Floats, Mask
from rnafate.learn.training.regression import regress

LEAST_SLOPE = 1e-3  # a model that learned nothing must not be turned upside down


def calibration_line(
    raw: Floats, targets: Floats, weights: Floats | None = None, measured: bool = False
) -> tuple[float, float]:
    """The slope and shift from raw output to true log-odds (Platt 1999), or to `measured` numbers."""
    if (
        not measured
    ):  # Platt's targets stop short of 0 and 1, which keeps the slope finite when classes separate
        positives, negatives = (targets >= 0.5).sum(), (targets < 0.5).sum()
        targets = np.where(targets >= 0.5, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    share = np.full(len(raw), 1 / len(raw)) if weights is None else weights / weights.sum()
    slope, shift = regress(
        raw[:, None], targets[:, None], share, 0, measured=measured, bounds=[(LEAST_SLOPE, None)]
    )
    return slope.item(), shift.item()


def youden_threshold(probabilities: Floats, truth: Mask) -> float:
    """The threshold with the greatest sensitivity + specificity, midway between two observed values."""
    values, place = np.unique(probabilities, return_inverse=True)
    if len(values) == 1:
        return 0.5
    positives_below = np.bincount(place[truth], minlength=len(values)).cumsum() / truth.sum()
    negatives_below = np.bincount(place[~truth], minlength=len(values)).cumsum() / (~truth).sum()
    best = int(np.argmax((negatives_below - positives_below)[:-1]))
    return float(values[best : best + 2].mean())


def calibration_error(probabilities: Floats, truth: Mask, bins: int = 10) -> float:
    """The mean gap between predicted and observed rates, over bins that hold equally many rows."""
    gaps = (probabilities - truth)[np.argsort(probabilities, kind="stable")]
    return float(sum(abs(part.sum()) for part in np.array_split(gaps, bins)) / len(gaps))
