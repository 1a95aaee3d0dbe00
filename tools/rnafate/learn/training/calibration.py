"""Turn out-of-fold scores into honest probabilities and a threshold."""

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats
from rnafate.learn.predictor import sigmoid

LEAST_SLOPE = 1e-3  # a model that learned nothing must not be turned upside down


def platt(log_odds: Floats, truth: NDArray[np.bool_], weights: Floats | None = None) -> tuple[float, float]:
    """The slope and shift for which sigmoid(slope x log-odds + shift) fits best (Platt 1999)."""
    from scipy.optimize import minimize

    positives, negatives = truth.sum(), (~truth).sum()
    # Platt's targets stop short of 0 and 1, which keeps the slope finite when the classes separate.
    target = np.where(truth, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    share = np.full(len(truth), 1 / len(truth)) if weights is None else weights / weights.sum()

    def loss(line: Floats) -> tuple[float, Floats]:
        fitted = line[0] * log_odds + line[1]
        error = share * (sigmoid(fitted) - target)
        gradient = np.array([(error * log_odds).sum(), error.sum()])
        return float((share * (np.logaddexp(0, fitted) - target * fitted)).sum()), gradient

    slope, shift = minimize(loss, [1.0, 0.0], jac=True, bounds=[(LEAST_SLOPE, None), (None, None)]).x
    return float(slope), float(shift)


def youden_threshold(probabilities: Floats, truth: NDArray[np.bool_]) -> float:
    """The threshold with the greatest sensitivity + specificity, midway between two observed values."""
    values, place = np.unique(probabilities, return_inverse=True)
    if len(values) == 1:
        return 0.5
    positives_below = np.bincount(place[truth], minlength=len(values)).cumsum() / truth.sum()
    negatives_below = np.bincount(place[~truth], minlength=len(values)).cumsum() / (~truth).sum()
    best = int(np.argmax((negatives_below - positives_below)[:-1]))
    return float(values[best : best + 2].mean())


def calibration_error(probabilities: Floats, truth: NDArray[np.bool_], bins: int = 10) -> float:
    """The mean gap between predicted and observed rates, over bins that hold equally many rows."""
    gaps = (probabilities - truth)[np.argsort(probabilities, kind="stable")]
    return float(sum(abs(part.sum()) for part in np.array_split(gaps, bins)) / len(gaps))
