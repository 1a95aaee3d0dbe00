"""IntronOrNot's recipe: one XGBoost model for each mode, on the features of its report."""

import logging
from dataclasses import replace
from itertools import product
from typing import cast

import numpy as np

from rnafate.arrays import Indexes
from rnafate.genomics.intron import REAL
from rnafate.introns.evidence.gather import EVIDENCE_FEATURES
from rnafate.introns.features.sequence import FeatureColumns
from rnafate.introns.model import feature_matrix
from rnafate.introns.training.default_recipe import Fitted, calibrated
from rnafate.introns.training.training_set import GIVEN, TrainingSet
from rnafate.learn.training.cross_validation import best_learner, cross_fit, out_of_fold
from rnafate.learn.training.fit import Examples, Learner
from rnafate.learn.trees.ensemble import TreeEnsemble
from rnafate.learn.trees.nodes import LEAF
from rnafate.stats.metrics import auroc
from rnafate.wording import counted

log = logging.getLogger(__name__)

SETTINGS = {
    "n_estimators": 200,
    "learning_rate": 0.01,
    "max_depth": 7,
    "min_child_weight": 1,
    "subsample": 0.8,
    "colsample_bytree": 0.9,
}
GRID: dict[str, list[float]] = {
    "n_estimators": [50, 100, 150, 200],
    "learning_rate": [0.01, 0.1, 0.2, 0.3],
    "max_depth": [5, 6, 7],
    "min_child_weight": [1, 3, 5],
    "subsample": [0.8, 0.9, 1.0],
    "colsample_bytree": [0.8, 0.9, 1.0],
}
GRID_FOLDS = 3
# scale_pos_weight is negatives / positives, divided by this.
POSITIVE_DIVISORS = {"high-recall": 1, "standard": 2, "high-precision": 4}
# The core strengths stand in for MaxEntScan where it is not given, and our branch point for BPP's.
FEATURES = (
    *("read_support", "better_neighbour", "donor_repeat", "acceptor_repeat", "antisense_exon"),
    *(
        "donor_distance",
        "acceptor_distance",
        "donor_maxentscan",
        "acceptor_maxentscan",
        "donor_core",
        "acceptor_core",
    ),
    *("gc", "cpg_ratio", "cpg_island", "length", "gc_ag", "at_ac", "noncanonical"),
    *("donor_phylop", "acceptor_phylop", "donor_phastcons", "acceptor_phastcons"),
    *("branch_point", "branch_point_distance", "polypyrimidine_tract"),
)
# Each kind of evidence is hidden from this share of rows, whatever their class, so that the trees learn that
# its absence says nothing. IntronOrNot needs no such step, as it refuses to run without all of it.
HIDDEN_SHARE = 0.2


def _only(table: Examples, names: list[str]) -> Examples:
    return replace(
        table, features=names, matrix=table.matrix[:, [table.features.index(name) for name in names]]
    )


def eliminate_features(table: Examples, fold: Indexes, learner: Learner, seed: int, threads: int) -> Examples:
    """RFECV: drop the least important feature again and again, and keep the set with the best AUROC."""
    best, best_auroc = table, 0.0
    while table.features:
        predictors = cross_fit(table, fold, learner, seed, threads)
        area = float(auroc(out_of_fold(table, fold, predictors)[:, 0], table.targets[:, 0] == 1))
        log.info("the AUROC is %.4f with %s", area, counted(len(table.features), "feature"))
        if area >= best_auroc:
            best, best_auroc = table, area
        importance = np.zeros(len(table.features))
        for (ensemble,) in (predictor.parts for predictor in predictors):
            [trees] = cast(TreeEnsemble, ensemble).sets
            splits = trees.left != LEAF
            importance += np.bincount(trees.feature[splits], trees.cover[splits], len(importance))
        table = _only(table, [name for at, name in enumerate(table.features) if at != importance.argmin()])
    return best


def fit_ion(
    examples: TrainingSet, features: FeatureColumns, rfecv: bool, grid_search: bool, seed: int, threads: int
) -> Fitted:
    """The false introns are those given, or decoys if none is."""
    random, given = np.random.default_rng(seed), examples.kind == GIVEN
    decoys = random.random(len(given)) < examples.real.sum() / (~examples.real).sum()
    rows = np.flatnonzero(examples.real | (given if given.any() else decoys))
    real, fold = examples.real[rows], examples.fold[rows]
    names = tuple(name for name in FEATURES if name in features)
    matrix = feature_matrix(features, names)[rows]
    for kind in EVIDENCE_FEATURES.values():
        matrix[np.ix_(random.random(len(rows)) < HIDDEN_SHARE, np.isin(names, kind))] = np.nan

    # The ratio goes in the rows' weights, so that boosting starts from even odds as XGBoost 1.6 did.
    ratio = float((~real).sum() / real.sum())
    table = Examples(names, (REAL,), matrix, real[:, None].astype(float), np.where(real, ratio, 1.0))
    learner = Learner("xgboost", SETTINGS)
    if rfecv:
        table = eliminate_features(table, fold, learner, seed, threads)
    if grid_search:
        grid = [
            Learner("xgboost", dict(zip(GRID, values, strict=True))) for values in product(*GRID.values())
        ]
        learner = best_learner(table, fold % GRID_FOLDS, grid, seed, threads)

    parts, thresholds, probabilities = {}, {}, {}
    for mode, divisor in POSITIVE_DIVISORS.items():
        weighted = replace(learner, settings={**learner.settings, "scale_pos_weight": 1 / divisor})
        *partial, final = cross_fit(table, fold, weighted, seed, threads, and_all=True)
        raw = out_of_fold(table, fold, partial)
        parts[mode] = calibrated(final, raw[:, 0], real, np.ones(len(real)))
        thresholds[mode] = float(parts[mode].calibrated(np.zeros(1))[0])  # XGBoost's own 0.5
        probabilities[mode] = parts[mode].calibrated(raw)[:, 0]
    scales = {mode: ratio / divisor for mode, divisor in POSITIVE_DIVISORS.items()}
    notes = {"learner": "xgboost", "settings": dict(learner.settings), "scale_pos_weight": scales}
    return Fitted(
        parts,
        thresholds,
        rows,
        np.ones(len(rows)),
        probabilities,
        notes | {"rfecv": rfecv, "grid_search": grid_search},
    )
