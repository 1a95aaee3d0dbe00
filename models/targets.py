"""What the trees, the ridge and the network are asked to predict: each measurement on one common scale."""

import numpy as np
import pandas as pd
from genome_wide import APEX, ENCODE
from localization_data import COMPARTMENTS

# The weight of each assay of the nucleus against the cytoplasm in their consensus.
CONSENSUS = {
    "encode": 1.0,
    "apex_contrast": 0.6,
    "rip_contrast": 0.4,
    "lorna_nucleus": 0.15,
    "lncatlas": 0.3,
    "rnalight_mrna": 0.8,
    "rnalight_lncrna": 0.5,
}
OTHERS = ["rip_er", "lorna_membrane", "lorna_mitochondrion", "lorna_membrane_share", "er_ribosomes"]
GRANULES = ["granule_p_body", "granule_stress", "granule_tis"]


def standardized(values):
    """The mean of a value's rank and its clipped z-score, so that outliers count but do not rule."""
    clipped = values.clip(*values.quantile([0.02, 0.98]))
    scaled = [(one - one.mean()) / one.std() for one in (clipped, values.rank())]
    return (scaled[0] + scaled[1]) / 2


def training_targets(measured, coding):
    """Genes by targets, with a mean of 0 and a spread near 1, and the weight of each cell."""
    apex = measured[APEX].clip(-2.5, 2.5)
    inside = apex[["apex_nucleoplasm", "apex_lamina"]].mean(axis=1)
    outside = apex[["apex_cytosol", "apex_er_membrane", "apex_outer_mito_membrane"]].mean(axis=1)
    rip = measured["rip_nucleus"].clip(-2, 2) - measured["rip_cytosol"].clip(-2, 2)
    values = measured.assign(**apex, apex_contrast=inside - outside / 2, rip_contrast=rip)
    names = [*CONSENSUS, *ENCODE.values(), *APEX, *OTHERS, *GRANULES, "membrane_ratio", "membrane_bound"]
    targets = values[names].apply(standardized)
    targets["membrane_ratio"] = standardized(measured["membrane_ratio"].rank())
    # Among the genes that APEX-seq finds enriched anywhere, where they are.
    calls = measured[[f"enriched_{place}" for place in COMPARTMENTS]]
    targets[calls.columns] = ((calls := calls[calls.sum(axis=1) > 0]) - calls.mean()) / calls.std()

    weights = targets.notna().astype(float)
    # A gene that few cell lines express, or that few of APEX-seq's tests reach, is measured with much noise.
    weights["encode"] *= measured["encode_lines"] / (measured["encode_lines"] + 2) * 11 / 9
    weights[APEX] = weights[APEX].mul((0.2 + measured[APEX].count(axis=1) / 10), axis=0)
    votes = weights[list(CONSENSUS)].fillna(0) * pd.Series(CONSENSUS)
    assays = targets[list(CONSENSUS)].copy()
    for name in ("lncatlas", "rnalight_lncrna"):  # these hold only lncRNAs, which are more nuclear than most
        assays[name] += targets["encode"][assays[name].notna() & ~coding].mean()
    total = votes.sum(axis=1)
    targets.insert(0, "nuclear", (assays * votes).sum(axis=1) / total.where(total > 0))
    weights.insert(0, "nuclear", 1.5 * total / (total + 1))
    # RNAlight's classes, which pool further assays, are one target for mRNAs and lncRNAs.
    targets["rnalight"] = assays["rnalight_mrna"].fillna(assays["rnalight_lncrna"])
    weights["rnalight"] = 1.0
    return targets, weights.fillna(0).where(targets.notna(), np.float64(0))


def importance(targets):
    """How much each target counts for a learner that fits them all at once."""
    counts = pd.Series(0.4, targets.columns)
    counts[["nuclear", "encode"]], counts["membrane_ratio"], counts[GRANULES[:2]] = 3, 2, 1.5
    counts[APEX], counts[list(ENCODE.values())], counts["rnalight"] = 0.7, 0.2, 1.5
    return counts
