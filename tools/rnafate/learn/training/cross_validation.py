"""Cross-validation that keeps related rows together, and what is chosen by it."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rnafate.arrays import Floats, Indexes
from rnafate.batches import map_batches, progress
from rnafate.errors import InputError
from rnafate.learn.predictor import Predictor
from rnafate.learn.training.calibration import calibration_error, platt, youden_threshold
from rnafate.learn.training.fit import Examples, Learner, fit

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Trained:
    predictor: Predictor  # fitted on all rows; calibration and thresholds come from `out_of_fold`
    out_of_fold: Floats  # rows x labels: each row's raw output from the fit that left out its fold
    metrics: dict[str, dict[str, float]]  # by label, of the out-of-fold probabilities


def assign_folds(examples: Examples, groups: ArrayLike, folds: int, seed: int) -> Indexes:
    """Each row's fold. A group stays whole, and each class of each label is spread evenly."""
    names, group = np.unique(np.asarray(groups), return_inverse=True)
    classes = np.hstack([examples.targets >= 0.5, examples.targets < 0.5])
    counts = np.stack([np.bincount(group, column, len(names)) for column in classes.T], axis=1)
    rows, sets = (tally.reshape(2, -1).T for tally in (classes.sum(axis=0), (counts > 0).sum(axis=0)))
    for label, (positive, negative), unrelated in zip(examples.labels, rows, sets, strict=True):
        if not positive or not negative:
            raise InputError(
                f"label {label!r} has one class only ({positive} positive, {negative} negative); "
                "add the other, or leave the label out"
            )
        if unrelated.min() < folds:
            raise InputError(
                f"label {label!r} has too few examples to cross-validate: {positive} positive in "
                f"{unrelated[0]} unrelated groups and {negative} negative in {unrelated[1]}, "
                f"where each class needs {folds}; "
                "add examples, leave the label out, or use fewer folds"
            )
    shares = counts / counts.sum(axis=0)
    shuffled = np.random.default_rng(seed).permutation(len(names))
    held = np.zeros((folds, shares.shape[1]))
    fold = np.empty(len(names), np.intp)
    # The groups that hold most of some class go first, each to the fold that has least of its classes.
    for index in shuffled[np.argsort(-shares.max(axis=1)[shuffled], kind="stable")]:
        fold[index] = np.argmin((held * shares[index]).sum(axis=1))
        held[fold[index]] += shares[index]
    return fold[group]


def cross_fit(
    examples: Examples, fold: Indexes, learner: Learner, seed: int, threads: int, and_all: bool = False
) -> list[Predictor]:
    """One predictor per fold, fitted without that fold; with `and_all`, a last one fitted on every row."""
    from threadpoolctl import threadpool_limits

    def without(left_out: int) -> Predictor:
        # One thread per fit is quicker on tables of this size, and makes the result the same for any number.
        return fit(examples.take(np.flatnonzero(fold != left_out)), learner, seed, threads=1)

    predictors = []
    jobs = range(int(fold.max()) + 1 + and_all)
    with threadpool_limits(1, "blas"), progress("fits", len(jobs)) as advance:
        for predictor in map_batches(without, jobs, threads, capped=False):
            predictors.append(predictor)
            advance(1)
    return predictors


def out_of_fold(examples: Examples, fold: Indexes, predictors: Sequence[Predictor]) -> Floats:
    raw = np.empty(examples.targets.shape)
    for left_out, predictor in enumerate(predictors):
        raw[fold == left_out] = predictor.raw(examples.matrix[fold == left_out])
    return raw


def calibrate(predictor: Predictor, raw: Floats, targets: Floats) -> Trained:
    """Set the predictor's calibration and Youden thresholds from out-of-fold raw output."""
    from sklearn.metrics import average_precision_score, roc_auc_score

    known, truth = ~np.isnan(targets), targets >= 0.5
    cells = [(known[:, column], column) for column in range(targets.shape[1])]
    slope, shift = np.array([platt(predictor.log_odds(raw[cell]), truth[cell]) for cell in cells]).T
    predictor = replace(predictor, slope=slope, shift=shift)
    probabilities = predictor.calibrated(raw)
    thresholds = np.array([youden_threshold(probabilities[cell], truth[cell]) for cell in cells])
    metrics = {
        label: {
            "positives": int(truth[cell].sum()),
            "negatives": int((~truth[cell]).sum()),
            "auroc": float(roc_auc_score(truth[cell], raw[cell])),
            "auprc": float(average_precision_score(truth[cell], raw[cell])),
            "calibration_error": calibration_error(probabilities[cell], truth[cell]),
            "threshold": float(threshold),
            "sensitivity": float((probabilities[cell] >= threshold)[truth[cell]].mean()),
            "specificity": float((probabilities[cell] < threshold)[~truth[cell]].mean()),
        }
        for label, cell, threshold in zip(predictor.labels, cells, thresholds, strict=True)
    }
    return Trained(replace(predictor, thresholds=thresholds), raw, metrics)


def train(examples: Examples, fold: Indexes, learner: Learner, seed: int, threads: int) -> Trained:
    """Cross-validate, fit on all rows, and calibrate."""
    *predictors, final = cross_fit(examples, fold, learner, seed, threads, and_all=True)
    return calibrate(final, out_of_fold(examples, fold, predictors), examples.targets)


def random_learners(
    base: Learner, space: Mapping[str, Sequence[Any]], count: int, seed: int
) -> list[Learner]:
    """`base`, then `count` variants of it with settings drawn from `space`."""
    random = np.random.default_rng(seed)
    draws = [
        {name: values[int(random.integers(len(values)))] for name, values in space.items()}
        for _ in range(count)
    ]
    return [base] + [replace(base, settings={**base.settings, **draw}) for draw in draws]


def best_learner(
    examples: Examples, fold: Indexes, candidates: Iterable[Learner], seed: int, threads: int
) -> Learner:
    """The candidate with the highest cross-validated macro AUROC; the first, among equals."""

    def score(learner: Learner) -> float:
        predictors = cross_fit(examples, fold, learner, seed, threads)
        trained = calibrate(predictors[0], out_of_fold(examples, fold, predictors), examples.targets)
        auroc = float(np.mean([metrics["auroc"] for metrics in trained.metrics.values()]))
        log.info("AUROC %.4f with %s", auroc, dict(learner.settings))
        return auroc

    return max(candidates, key=score)
