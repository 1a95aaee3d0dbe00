"""The chief reason for a low score."""

import numpy as np

from rnafate.arrays import Texts
from rnafate.genomics.intron import SHORTEST_INTRON
from rnafate.introns.features.sequence import FeatureColumns
from rnafate.introns.modes import Origin
from rnafate.introns.scorer import Scorer

LONG_DIRECT_REPEAT = 8  # SQANTI3's length for a template switch
SIMILAR_FLANKS = 0.7
HIGH_COPY = 0.3
SHORT = 60
UNUSUAL_LENGTH = -5  # under a hundredth as common as the commonest length

EVIDENCE_REASONS = {
    "read_support": "little read support",
    "better_neighbour": "better-supported neighbour",
    "donor_repeat": "in a repeat",
    "acceptor_repeat": "in a repeat",
    "annotated_site_nearby": "near an annotated site",
    "antisense_exon": "antisense exon",
    **{
        f"{site}_{track}": "not conserved"
        for site in ("donor", "acceptor")
        for track in ("phylop", "phastcons")
    },
    "donor_maxentscan": "weak donor",
    "acceptor_maxentscan": "weak acceptor",
}


def _evidence_reasons(scorer: Scorer, features: FeatureColumns) -> Texts:
    """The piece of evidence without which each intron would score highest, if without all it would pass."""
    given = [
        name for name in scorer.model.predictor.features if name in EVIDENCE_REASONS and name in features
    ]
    reasons = np.full(len(features["length"]), None, object)
    if given:
        decisive = scorer.accepts(scorer.probabilities(features, without=given))
        some = {name: values[decisive] for name, values in features.items()}
        worst = np.argmax([scorer.probabilities(some, without=[name]) for name in given], axis=0)
        reasons[decisive] = np.array([EVIDENCE_REASONS[name] for name in given], object)[worst]
    return reasons


def reasons(scorer: Scorer, features: FeatureColumns) -> Texts:
    """The first that applies, from the most specific to the least."""
    donor, acceptor = features["donor_strength"], features["acceptor_strength"]
    evidence = _evidence_reasons(scorer, features)
    high_copy = np.maximum(features["donor_high_copy"], features["acceptor_high_copy"])
    rules = [
        (features["length"] < SHORTEST_INTRON, "very short"),
        (features["noncanonical"], "non-canonical motif"),
        (evidence.astype(bool), evidence),
        (features["flank_similarity"] >= SIMILAR_FLANKS, "similar flanks"),
        (features["direct_repeat"] >= LONG_DIRECT_REPEAT, "direct repeat"),
        (high_copy >= HIGH_COPY, "in a repeat"),
        (features["usual_length"] < UNUSUAL_LENGTH, "unusual length")
        if "usual_length" in scorer.model.predictor.features
        else (features["length"] < SHORT, "very short"),
        (np.maximum(donor, acceptor) < 0, "weak splice sites"),
        (features["gc_ag"] | features["at_ac"], "rare motif"),
        (donor < acceptor, "weak donor"),
    ]
    if scorer.origin is Origin.READS:
        rules = [rules[1], (features["better_neighbour"] > 0, EVIDENCE_REASONS["better_neighbour"])]
    chosen = np.full(
        len(donor), "little read support" if scorer.origin is Origin.READS else "weak acceptor", object
    )
    for applies, reason in reversed(rules):
        chosen = np.where(applies, np.asarray(reason, object), chosen)
    return chosen
