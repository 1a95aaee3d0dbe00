"""The default recipe: monotone boosted trees on the sequence, plus a term for each piece of evidence."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from rnafate.arrays import Floats, Indexes, Mask
from rnafate.genomics.intron import REAL
from rnafate.introns.features.sequence import FeatureColumns
from rnafate.introns.model import ALL_MODES, feature_matrix
from rnafate.introns.modes import REAL_SHARE, THRESHOLDS
from rnafate.introns.training.evidence_weights import fit_terms, with_terms
from rnafate.introns.training.training_set import ENOUGH_REAL, GIVEN, TrainingSet
from rnafate.learn.predictor import Predictor, sigmoid
from rnafate.learn.training.calibration import calibration_line
from rnafate.learn.training.cross_validation import cross_fit, out_of_fold
from rnafate.learn.training.fit import Examples, Learner

# Each feature, with the only direction in which it may move the score (0 for either). Without this the trees
# learn quirks of the decoys, and do worse on the artifacts of real reads.
DIRECTIONS = {
    **dict.fromkeys(("donor_core", "donor_strength", "acceptor_core", "acceptor_strength"), 1),
    **dict.fromkeys(("weaker_site", "both_sites", "minor_spliceosome"), 1),
    **dict.fromkeys(("branch_point", "polypyrimidine_tract", "ag_free_length"), 1),
    **dict.fromkeys(
        ("gc_ag", "at_ac", "noncanonical", "donor_rival", "acceptor_rival", "opposite_strand"), -1
    ),
    **dict.fromkeys(("flank_similarity", "donor_high_copy", "acceptor_high_copy"), -1),
    **dict.fromkeys(("length", "direct_repeat", "branch_point_distance", "site_gc", "donor_cpg"), 0),
}
SETTINGS = {
    "n_estimators": 250,
    "learning_rate": 0.06,
    "num_leaves": 12,
    "min_data_in_leaf": 30,
    "lambda_l2": 20,
    "feature_fraction": 0.5,
    "max_bin": 127,
}
DECOY_SHARES = {
    "chance": 0.27,
    "template_switch": 0.27,
    "one_site": 0.12,
    "shifted": 0.2,
    "wrong_strand": 0.08,
    "noncanonical": 0.06,
}
GIVEN_SHARE = 0.25
MOST_GIVEN_WEIGHT = 10  # so that a handful of false introns is not learned by heart
CHANCE_KEPT = 0.4  # the trees need fewer of these than the site models do
# Aligners favour good-looking sites, so a decoy's weight rises by this much for each unit of core strength.
HARDNESS = 0.25
# Most of an annotation's non-canonical or tiny introns are errors in it, or patches to the assembly.
DOUBTFUL_WEIGHT, TINY = 0.03, 20
MINOR_WEIGHT, MINOR_SCORE = 5, 15  # U12 introns are 0.3% of all, and would be passed over


@dataclass(frozen=True, eq=False)
class Fitted:
    """What a recipe gives."""

    predictors: dict[str, Predictor]
    thresholds: dict[str, float]
    rows: Indexes  # of the training set, with their weights and their out-of-fold probability in each mode
    weights: Floats
    probabilities: dict[str, Floats]
    notes: dict[str, Any]  # how it was trained
    sequence_alone: Floats | None = None  # the probabilities without the evidence, if there was any


def calibrated(predictor: Predictor, raw: Floats, real: Mask, weights: Floats) -> Predictor:
    """Calibrated on out-of-fold output, for introns of which REAL_SHARE are real."""
    slope, shift = calibration_line(
        raw, real.astype(float), weights / np.where(real, weights[real].sum(), weights[~real].sum())
    )
    return replace(
        predictor, slope=np.array([slope]), shift=np.array([shift + np.log(REAL_SHARE / (1 - REAL_SHARE))])
    )


def _weights(examples: TrainingSet, features: FeatureColumns, seed: int) -> Floats:
    """Both classes weigh the same in all. A row of weight zero is left out."""
    real, kind = examples.real, examples.kind
    weights = examples.novelty * np.where(
        features["noncanonical"] | (features["length"] < TINY), DOUBTFUL_WEIGHT, 1
    )
    weights *= np.where(features["minor_spliceosome"] >= MINOR_SCORE, MINOR_WEIGHT, 1)
    weights /= weights[real].mean()
    hardness = np.exp(HARDNESS * np.minimum(features["donor_core"] + features["acceptor_core"], 0))
    hardness[(kind == "chance") & (np.random.default_rng(seed).random(len(kind)) > CHANCE_KEPT)] = 0
    for name, share in DECOY_SHARES.items():
        if (rows := kind == name).any():
            weights[rows] = share * hardness[rows] / hardness[rows].sum() * real.sum()
    if (given := kind == GIVEN).any():
        weights[given] = min(GIVEN_SHARE / (1 - GIVEN_SHARE) * real.sum() / given.sum(), MOST_GIVEN_WEIGHT)
    weights[~real] *= real.sum() / weights[~real].sum()
    return np.asarray(weights)


def fit_default(
    examples: TrainingSet,
    features: FeatureColumns,
    seed: int,
    threads: int,
    directions: Mapping[str, int] = DIRECTIONS,
) -> Fitted:
    weights = _weights(examples, features, seed)
    rows = np.flatnonzero(weights)
    features = {name: values[rows] for name, values in features.items()}
    weights, real, fold, names = weights[rows], examples.real[rows], examples.fold[rows], tuple(directions)
    table = Examples(names, (REAL,), feature_matrix(features, names), real[:, None].astype(float), weights)
    # The penalty is on sums over rows, and at full size would keep a small set's trees from learning.
    settings = SETTINGS | {"lambda_l2": SETTINGS["lambda_l2"] * min(real.sum().item() / ENOUGH_REAL, 1)}
    learner = Learner("lightgbm", {**settings, "monotone_constraints": list(directions.values())})
    *partial, final = cross_fit(table, fold, learner, seed, threads, and_all=True)
    raw = out_of_fold(table, fold, partial)[:, 0]
    final = calibrated(final, raw, real, weights)
    log_odds = final.slope * raw + final.shift

    with_evidence = log_odds.copy()
    balanced = log_odds - np.log(REAL_SHARE / (1 - REAL_SHARE))
    for held in (fold == number for number in range(len(partial))):
        others = {name: values[~held] for name, values in features.items()}
        for name, term in fit_terms(others, real[~held], balanced[~held], weights[~held]).items():
            with_evidence[held] += term.weight * np.nan_to_num(
                features[name][held].clip(term.low, term.high) - term.center
            )
    terms = fit_terms(features, real, balanced, weights)
    return Fitted(
        predictors={ALL_MODES: with_terms(final, terms)},
        thresholds=THRESHOLDS,
        rows=rows,
        weights=weights,
        probabilities=dict.fromkeys(THRESHOLDS, sigmoid(with_evidence)),
        sequence_alone=sigmoid(log_odds) if terms else None,
        notes={
            "learner": "lightgbm",
            "settings": settings,
            "evidence_terms": {name: asdict(term) for name, term in terms.items()},
        },
    )
