"""Correct p-values for the number of tests."""

import numpy as np

from rnafate.arrays import Floats


def false_discovery_rates(p: Floats, hypotheses: Floats | int) -> Floats:
    """Benjamini and Hochberg's, where each p-value has a weight of one over its number of `hypotheses`.

    Hypotheses that are not in `p` count as having a p-value of 1.
    """
    scaled = p * hypotheses
    order = np.argsort(scaled, kind="stable")
    rates = np.empty(len(p))
    rates[order] = np.minimum.accumulate((scaled[order] / np.arange(1, len(p) + 1))[::-1])[::-1]
    return rates.clip(max=1)
