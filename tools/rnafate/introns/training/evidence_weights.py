"""Evidence enters the default model as terms added to the log-odds, so that what is left out adds nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from rnafate.arrays import Floats, Mask
from rnafate.introns.evidence.gather import EVIDENCE_FEATURES
from rnafate.introns.features.sequence import FeatureColumns
from rnafate.learn.linear import Linear
from rnafate.learn.predictor import Predictor
from rnafate.learn.training.regression import regress

# The range of each weight, in log-odds per unit. The signs are biology's. The limits hold where the training
# set overstates the evidence, as when no decoy has a read: twice the reads at most doubles the odds.
WEIGHT_LIMITS = {
    "read_support": (0, 1),
    "donor_repeat": (-2, 0),
    "acceptor_repeat": (-2, 0),
    "annotated_site_nearby": (-3, 0),
    "antisense_exon": (-3, 0),
    **{
        f"{site}_{name}": (0, most)
        for site in ("donor", "acceptor")
        for name, most in (("phylop", 1), ("phastcons", 2), ("maxentscan", 1))
    },
}
PENALTY = 2.0  # on the squared weights, where the rows' weights sum to their number
OUTLIERS = 0.001


@dataclass(frozen=True)
class Term:
    """`weight` x (the feature, held between `low` and `high`, less `center`)."""

    weight: float
    low: float
    center: float
    high: float


def fit_terms(features: FeatureColumns, real: Mask, log_odds: Floats, weights: Floats) -> dict[str, Term]:
    """What each evidence feature adds to `log_odds`, the rest of the model's out-of-fold output."""
    terms, columns = {}, []
    for name in WEIGHT_LIMITS:
        values = np.asarray(features.get(name, np.nan * log_odds), float)
        if not (present := np.isfinite(values) & real).any():
            continue
        low, high = np.quantile(values[np.isfinite(values)], [OUTLIERS, 1 - OUTLIERS])
        center = np.average(values[present].clip(low, high), weights=weights[present])
        if name == "read_support":  # its zero is already neutral
            low, center, high = -np.log(1e3), 0, np.log(1e6)
        elif name in ("annotated_site_nearby", "antisense_exon"):  # rarely above zero
            low, center, high = 0, 0, max(high, 1)
        terms[name] = Term(0, float(low), float(center), float(high))
        columns.append(np.nan_to_num(values.clip(low, high) - center))
    if not terms:
        return {}
    # Users give any subset, so the rows are seen with all the evidence and again with each kind alone.
    kinds = [shown for names in EVIDENCE_FEATURES.values() if any(shown := [name in names for name in terms])]
    views = [[True] * len(terms)] * max(len(kinds), 1) + kinds
    matrix = np.vstack([np.column_stack(columns) * shown for shown in views])
    share = np.tile(weights / weights.mean() / len(views), len(views))
    real, log_odds = np.tile(real, len(views)), np.tile(log_odds, len(views))

    # The intercept only absorbs this set's share of real introns, and is not kept.
    limits = [WEIGHT_LIMITS[name] for name in terms]
    slopes, _ = regress(
        matrix, real[:, None].astype(float), share, PENALTY, offset=log_odds[:, None], bounds=limits
    )
    return {
        name: replace(terms[name], weight=weight.item()) for name, weight in zip(terms, slopes, strict=True)
    }


def with_terms(predictor: Predictor, terms: Mapping[str, Term]) -> Predictor:
    """A calibrated predictor of trees alone, with the evidence features after its own."""
    if not terms:
        return predictor
    unused = [Term(0, 0, 0, 0)] * len(predictor.features)
    weight, low, center, high = np.array(
        [
            (term.weight / predictor.slope[0], term.low, term.center, term.high)
            for term in (*unused, *terms.values())
        ],
        np.float32,
    ).T
    parts = (*predictor.parts, Linear(low, center, high, weight[None]))
    return replace(predictor, features=(*predictor.features, *terms), parts=parts)
