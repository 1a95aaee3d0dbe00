"""Metrics with percentile bootstrap intervals, in time that hardly grows with the number of rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Indexes, Mask
from rnafate.stats.metrics import AREAS, METRICS, areas, rates

# Up to this many groups and distinct scores, this is the textbook bootstrap. Beyond, groups are dealt at
# random into this many blocks, which are as independent as the groups are and are resampled in their place.
MAX_BLOCKS = 2000
MAX_LEVELS = 2000
RESAMPLES_AT_ONCE = 250


@dataclass(frozen=True, eq=False)
class Resamples:
    """Share one between labels and between models, and their results are paired."""

    block: Indexes  # of each row
    draws: NDArray[np.uint8]  # resamples x blocks: how often each was drawn


def resample(groups: Indexes, count: int, seed: int) -> Resamples:
    """Rows of one group are drawn together."""
    random = np.random.default_rng(seed)
    names, group = np.unique(groups, return_inverse=True)
    blocks = min(len(names), MAX_BLOCKS)
    draws = np.empty((count, blocks), np.uint8)
    for drawn in draws:
        drawn[:] = np.bincount(random.integers(blocks, size=blocks), minlength=blocks)
    return Resamples(random.permutation(len(names))[group] % blocks, draws)


def _coarse(scores: Floats, truth: Mask) -> Indexes:
    """Levels cut at the quantiles of each class, so that a rare class keeps its resolution."""
    steps = np.linspace(0, 1, MAX_LEVELS // 2)
    edges = [np.quantile(scores[side], steps, method="lower") for side in (truth, ~truth)]
    return np.searchsorted(np.unique(np.concatenate(edges)), scores, side="right") - 1


def _estimates(
    metric: Callable[[Floats], Floats], truth: Mask, level: Indexes, block: Indexes, draws: NDArray[np.uint8]
) -> Floats:
    """`metric` of all rows, then of each resample."""
    from scipy.sparse import csr_array

    levels = max(2, int(level.max(initial=0)) + 1)
    cell = truth * levels + level
    tally = csr_array((np.ones(len(cell)), (cell, block)), shape=(2 * levels, draws.shape[1]))
    results = [metric(tally.sum(axis=1).reshape(1, 2, levels))]
    for start in range(0, len(draws), RESAMPLES_AT_ONCE):
        counts = tally @ draws[start : start + RESAMPLES_AT_ONCE].T.astype(float)
        results.append(metric(np.ascontiguousarray(counts.T).reshape(-1, 2, levels)))
    return np.concatenate(results)


def measure(truth: Floats, scores: Floats | None, calls: Floats | None, resamples: Resamples) -> Floats:
    """(1 + resamples) x `METRICS`; the first row is of the data as they are.

    `truth` is 0, 1, or NaN for a row to leave out. What needs absent `scores` or `calls` is NaN.
    """
    known = ~np.isnan(truth)
    positive, block, draws = truth[known] == 1, resamples.block[known], resamples.draws
    result = np.full((1 + len(draws), len(METRICS)), np.nan)
    if positive.all() or not positive.any():
        return result
    if calls is not None:
        made = ~np.isnan(calls[known])  # a record may have a score but no call
        result[:, len(AREAS) :] = _estimates(
            rates, positive[made], calls[known][made].astype(np.intp), block[made], draws
        )
    if scores is not None:
        distinct, level = np.unique(scores[known], return_inverse=True)
        exact = _estimates(areas, positive, level, block, draws[:0])
        if len(distinct) > MAX_LEVELS:
            level = _coarse(level.astype(float), positive)
        estimates = _estimates(areas, positive, level, block, draws)
        # Coarse levels give only the spread; it is centred on the exact value.
        result[:, : len(AREAS)] = np.clip(exact + (estimates - estimates[0]), 0, 1)
    return result


def interval(resampled: Floats, confidence: float) -> tuple[float, float]:
    """The central share of the values. Resamples that lack a class (NaN) do not count."""
    values = resampled[~np.isnan(resampled)]
    if not len(values):
        return np.nan, np.nan
    low, high = np.quantile(values, [(1 - confidence) / 2, (1 + confidence) / 2])
    return float(low), float(high)


def p_value(differences: Floats) -> float:
    """Two-sided, for a true difference of zero; at least 2 / (resamples + 1)."""
    values = differences[~np.isnan(differences)].round(12)
    rarer_side = min(int((values <= 0).sum()), int((values >= 0).sum()))
    return min(1.0, 2 * (rarer_side + 1) / (len(values) + 1)) if len(values) else np.nan


def measure_numbers(truth: Floats, predicted: Floats, covered: Floats | None, resamples: Resamples) -> Floats:
    """(1 + resamples) x `NUMBER_METRICS`. `truth` is NaN for a row to leave out. Ranks are not drawn anew."""
    from scipy.stats import rankdata

    known = ~np.isnan(truth)
    x, y, block = predicted[known], truth[known], resamples.block[known]
    weights = np.vstack([np.ones(resamples.draws.shape[1]), resamples.draws])

    def mean(values: Floats) -> Floats:
        totals, counts = (weights @ np.bincount(block, one, weights.shape[1]) for one in (values, None))
        return np.asarray(totals / counts)

    def correlation(a: Floats, b: Floats) -> Floats:
        a, b = a - a.sum() / max(len(a), 1), b - b.sum() / max(len(b), 1)
        spreads = (mean(a * a) - mean(a) ** 2) * (mean(b * b) - mean(b) ** 2)
        return np.asarray((mean(a * b) - mean(a) * mean(b)) / np.sqrt(np.where(spreads > 0, spreads, np.nan)))

    with np.errstate(invalid="ignore"):
        errors = np.sqrt(mean((x - y) ** 2)), mean(abs(x - y))
        coverage = mean(np.nan * x if covered is None else covered[known])
        return np.column_stack([correlation(rankdata(x), rankdata(y)), correlation(x, y), *errors, coverage])
