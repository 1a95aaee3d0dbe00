"""Cross-validation that keeps related rows together, and what is chosen by it."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rnafate.arrays import Floats, Indexes, Mask
from rnafate.batches import map_batches, progress
from rnafate.errors import InputError
from rnafate.learn.predictor import Predictor
from rnafate.learn.training.calibration import calibration_error, calibration_line, youden_threshold
from rnafate.learn.training.fit import Examples, Learner, fit
from rnafate.stats.metrics import AREAS, areas, score_counts
from rnafate.wording import counted

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Trained:
    predictor: Predictor  # fitted on all rows; calibration and thresholds come from `out_of_fold`
    out_of_fold: Floats  # rows x labels: each row's raw output from the fit that left out its fold
    metrics: dict[str, dict[str, float]]  # by label, of the out-of-fold probabilities

    @property
    def skill(self) -> float:
        """The mean over the labels of the AUROC, or of the correlation."""
        return float(np.mean([one.get("auroc", one.get("spearman", 0)) for one in self.metrics.values()]))


def assign_folds(examples: Examples, groups: ArrayLike, folds: int, seed: int) -> Indexes:
    """Each row's fold. A group stays whole, and each class, or half of a range, is spread evenly."""
    names, group = np.unique(np.asarray(groups), return_inverse=True)
    middle = [
        np.nanmedian(column) if measured and not np.isnan(column).all() else 0.5
        for column, measured in zip(examples.targets.T, examples.is_measured, strict=True)
    ]
    classes = np.hstack([examples.targets >= middle, examples.targets < middle])
    counts = np.stack([np.bincount(group, column, len(names)) for column in classes.T], axis=1)
    rows, sets = (tally.reshape(2, -1).T for tally in (classes.sum(axis=0), (counts > 0).sum(axis=0)))
    for label, (positive, negative), unrelated in zip(examples.labels, rows, sets, strict=True):
        if label in examples.measured and unrelated.min() < folds:
            raise InputError(
                f"{label!r} has too few numbers to cross-validate, or too few that differ: {positive:,} at "
                f"or above the median and {negative:,} below it; each half needs {folds} unrelated genes, "
                "so add values or use fewer --folds"
            )
        if not positive or not negative:
            raise InputError(
                f"label {label!r} has one class only ({positive:,} positive, {negative:,} negative); add "
                "examples of the other, or leave the label out"
            )
        if unrelated.min() < folds:
            raise InputError(
                f"label {label!r} has too few examples to cross-validate: {positive:,} positive in "
                f"{counted(unrelated[0], 'unrelated group')} and {negative:,} negative in {unrelated[1]:,}, "
                f"where each class needs {folds} groups; add examples, leave the label out, or use fewer "
                "--folds"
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


def _class_metrics(raw: Floats, probabilities: Floats, truth: Mask) -> dict[str, float]:
    threshold = youden_threshold(probabilities, truth)
    return {
        "positives": int(truth.sum()),
        "negatives": int((~truth).sum()),
        **dict(zip(AREAS, areas(score_counts(raw, truth)).tolist(), strict=True)),
        "calibration_error": calibration_error(probabilities, truth),
        "threshold": threshold,
        "sensitivity": float((probabilities >= threshold)[truth].mean()),
        "specificity": float((probabilities < threshold)[~truth].mean()),
    }


def _number_metrics(predicted: Floats, truth: Floats) -> dict[str, float]:
    from scipy.stats import rankdata

    with np.errstate(invalid="ignore"):
        spearman, pearson = (
            np.corrcoef(*pair)[0, 1].item()
            for pair in (map(rankdata, (predicted, truth)), (predicted, truth))
        )
    error = float(np.sqrt(np.square(predicted - truth).mean()))
    return {"n": len(truth), "spearman": spearman, "pearson": pearson, "rms_error": error}


def calibrate(predictor: Predictor, raw: Floats, targets: Floats) -> Trained:
    """Set the calibration, and the Youden threshold of each class, from out-of-fold raw output."""
    cells = {label: (~np.isnan(targets[:, at]), at) for at, label in enumerate(predictor.labels)}
    slope, shift = np.transpose(
        [
            calibration_line(
                predictor.log_odds(raw[cell]), targets[cell], measured=label in predictor.measured
            )
            for label, cell in cells.items()
        ]
    )
    predictor = replace(predictor, slope=slope, shift=shift)
    predicted = predictor.calibrated(raw)
    metrics = {
        label: _number_metrics(predicted[cell], targets[cell])
        if label in predictor.measured
        else _class_metrics(raw[cell], predicted[cell], targets[cell] >= 0.5)
        for label, cell in cells.items()
    }
    thresholds = np.array([one.get("threshold", 0.5) for one in metrics.values()])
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
    """The candidate with the best cross-validated AUROC or correlation; the first, among equals."""

    def score(learner: Learner) -> float:
        predictors = cross_fit(examples, fold, learner, seed, threads)
        trained = calibrate(predictors[0], out_of_fold(examples, fold, predictors), examples.targets)
        log.info(
            "the mean AUROC or correlation is %.4f with the settings %s",
            trained.skill,
            dict(learner.settings),
        )
        return trained.skill

    return max(candidates, key=score)
