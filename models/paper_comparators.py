"""The models that the papers compare theirs with. Each returns test rows x labels, from 0 to 1."""

import logging
import warnings
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from rnafate.learn.training.fit import Examples, fit
from rnafate.localization.learner_settings import starting_learner

log = logging.getLogger(__name__)

FOLDS = 3
NUCLEAR = ("nucleoplasm", "nucleolus", "lamina", "nuclear_pore")


@dataclass(frozen=True, eq=False)
class Task:
    """All that a comparator may see. The test labels are not in it."""

    train: Examples
    fold: np.ndarray  # of each training row; a gene and its near-copies share one
    test: np.ndarray

    def with_features(self, kept):
        names = np.array(self.train.features)[kept].tolist()
        train = replace(self.train, features=names, matrix=self.train.matrix[:, kept])
        return replace(self, train=train, test=self.test[:, kept])

    def with_labels(self, labels, targets, rows):
        train = replace(self.train, labels=labels, targets=targets.astype(float))
        return replace(self, train=train.take(np.flatnonzero(rows)), fold=self.fold[rows])


def _standardized(task):
    """The training rows, then the test rows, on the scale of the former."""
    return StandardScaler().fit(task.train.matrix).transform(np.vstack([task.train.matrix, task.test]))


def _tuned(task, scores, **grid):
    """`scores(fitted rows, scored rows, **settings)` for the settings with the best cross-validated AUROC."""
    targets, training = task.train.targets, np.arange(len(task.fold))

    def auroc(settings):
        splits = [(training[task.fold != fold], training[task.fold == fold]) for fold in range(FOLDS)]
        mean = np.mean([roc_auc_score(targets[out], scores(kept, out, **settings)) for kept, out in splits])
        log.info("  cross-validated AUROC %.3f with %s", mean, settings)
        return mean

    best = max((dict(zip(grid, values, strict=True)) for values in product(*grid.values())), key=auroc)
    return scores(training, len(training) + np.arange(len(task.test)), **best)


def logistic_regression(task):
    matrix = _standardized(task)

    def scores(fitted, scored, C):
        rows = matrix[fitted]
        models = (LogisticRegression(C=C, max_iter=300).fit(rows, y) for y in task.train.targets[fitted].T)
        return np.column_stack([model.predict_proba(matrix[scored])[:, 1] for model in models])

    return _tuned(task, scores, C=(1e-4, 3e-4, 1e-3, 3e-3, 1e-2))


def svm(task):
    """The kernels are computed once. The margin is squashed so that 0.5 is the SVM's own boundary."""
    matrix = _standardized(task)
    matrix /= np.sqrt(matrix.shape[1], dtype=np.float32)
    distances = euclidean_distances(matrix, squared=True)
    kernels = {
        "linear": matrix @ matrix.T,
        "rbf 0.25": np.exp(-0.25 * distances),
        "rbf 1": np.exp(-distances),
    }

    def scores(fitted, scored, kernel, C):
        within, across = (kernels[kernel][np.ix_(rows, fitted)].astype(float) for rows in (fitted, scored))
        models = (SVC(C=C, kernel="precomputed").fit(within, y) for y in task.train.targets[fitted].T)
        return expit(np.column_stack([model.decision_function(across) for model in models]))

    return _tuned(task, scores, kernel=kernels, C=(0.3, 1, 3))


def network(task):
    """Fully connected and trained by SGD, as DeepLncRNA. scikit-learn has no dropout or L1 penalty."""
    matrix = _standardized(task)

    def scores(fitted, scored, alpha, epochs):
        model = MLPClassifier(
            (64, 64, 64), solver="sgd", learning_rate_init=0.01, alpha=alpha, max_iter=epochs, random_state=0
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # it is stopped early
            model.fit(matrix[fitted], task.train.targets[fitted].squeeze())
        return model.predict_proba(matrix[scored])[:, -len(task.train.labels) :]

    return _tuned(task, scores, alpha=(0.1, 1), epochs=(3, 10, 30))


def trees(task, recipe, library=None):
    """One fit of the learner that `rnafate train --recipe` uses, without its calibration."""
    predictor = fit(task.train, starting_learner(recipe, library), seed=0, threads=1)
    return predictor.calibrated(predictor.raw(task.test))


def forest(task):
    return trees(task, "rnagps")


def sides(labels, targets):
    """Rows x (in a nuclear compartment, in a cytoplasmic one)."""
    nuclear = np.isin(labels, NUCLEAR)
    return np.column_stack([targets[:, nuclear].any(axis=1), targets[:, ~nuclear].any(axis=1)])


def two_tiers(task):
    """The half-guessing and the tiered model: the side's probability times a guess, or a second forest's."""
    labels, targets = np.array(task.train.labels), task.train.targets
    side_of_label, on_side = np.where(np.isin(labels, NUCLEAR), 0, 1), sides(labels, targets)
    first = forest(task.with_labels(["nuclear", "cytoplasmic"], on_side, np.ones(len(targets), bool)))
    second = np.empty((len(task.test), len(labels)))
    for side, rows in enumerate(on_side.T):
        own = side_of_label == side
        second[:, own] = forest(task.with_labels(labels[own].tolist(), targets[:, own], rows))
    guess = np.random.default_rng(0).uniform(size=second.shape)
    return first[:, side_of_label] * guess, first[:, side_of_label] * second
