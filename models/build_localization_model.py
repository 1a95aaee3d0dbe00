"""Rebuild the bundled localization model, and print its cross-validated figures. Needs PyTorch.

    RNAFATE_DATA=path/to/data python models/build_localization_model.py WORK_FOLDER [-o MODEL]

Four learners fit every measurement of the `train` genes. Small regressions on their out-of-fold mean turn it
into the model's labels. The work folder keeps each fit, so a stopped build goes on.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from examples import NAMES, bare
from fitting import Fits
from genome_wide import APEX, ENCODE, FOLDS
from learners import FIT, TREES, stacked
from localization_figures import assay_figures, headline_figures
from side import ASIDE, side_predictor

from rnafate.bundled import HELD_OUT_OUTPUTS, LOCALIZATION_MODEL
from rnafate.learn.linear import Linear
from rnafate.learn.model_file import Model, save_model
from rnafate.learn.network import grids
from rnafate.learn.network.perceptron import Perceptron
from rnafate.learn.predictor import Predictor, sigmoid
from rnafate.learn.training.calibration import calibration_line
from rnafate.learn.training.regression import regress
from rnafate.learn.trees.ensemble import MixedTrees
from rnafate.localization.bundled.cautions import CHECKS
from rnafate.localization.bundled.headline import (
    ASSAYS,
    AT,
    COMPARTMENTS,
    MEMBRANE,
    OUTPUTS,
    RATIOS,
    Reconciled,
    locations,
)
from rnafate.localization.bundled.model import (
    CHECKER,
    NETWORK_FEATURES,
    SIDE,
    SIDE_FEATURES,
    YIELDING,
    networks_share,
    side_features,
)
from rnafate.localization.localizer import KIND, NUCLEAR, SEQUENCE
from rnafate.localization.relatives import as_numbers, sketch

SHARES = {"network": 0.36, "trees": 0.33, "perceptron": 0.26, "ridge": 0.05}
SEEDS = {"network": 3, "trees": 1, "perceptron": 3, "ridge": 1}  # more networks would slow prediction
NUCLEAR_SHARES = {NUCLEAR: 0.25, "rnalight": 0.45, "rnalight_mrna": 0.3}
FALSE_ALARMS = (0.02, 0.005)  # the share of real genes that may fail each of the first two CHECKS
MITOCHONDRIAL = 0.97  # of the training genes, only mitochondrial ones and their nuclear copies reach this
# In APEX-seq's rMATS table, the median retained intron is 2.7 log2 units more nuclear than its spliced form,
# which is about 1.6 standard deviations of ENCODE's ratios. A part of that is added to the nuclear targets.
RETENTION_SHIFT = 1.1
NUCLEAR_SIDE = (1.4, 0.55, 0.2)  # what each of SIDE_FEATURES adds besides, for p_nuclear alone
SHIFTED = [
    NUCLEAR,
    "rnalight",
    "rnalight_mrna",
    "encode",
    *ENCODE.values(),
    "apex_nucleoplasm",
    "apex_lamina",
]
ORF_KNOTS = np.log([250, 450])  # between these, the interval narrows from a noncoding RNA's to an mRNA's
CREDIT = "The measurements and sequences that docs/localization-models.md lists"


def shares_by_target(targets):
    """For each learner, its share of each target. The trees and the ridge fit only some."""
    shares = {
        kind: share * (targets.isin(list(TREES)) | (kind in ("network", "perceptron")))
        for kind, share in SHARES.items()
    }
    return {kind: share / sum(shares.values()) for kind, share in shares.items()}


def labels_of(examples):
    """For each of OUTPUTS: its truth, the targets that it is regressed on, and the genes for that fit."""
    table, measured = examples.table, examples.measured
    five_lines, enriched = measured["encode_lines"] >= 5, measured.filter(like="enriched_").sum(axis=1) > 0
    ratio = measured["encode"] - measured["encode"][five_lines].median()
    tested = measured[APEX].notna().any(axis=1)
    consensus = table[NUCLEAR].where(examples.weights[:, 0] >= 0.5)
    labels = {
        NUCLEAR: ((consensus > consensus.median()).where(consensus.notna()), list(NUCLEAR_SHARES), True),
        MEMBRANE: (measured[MEMBRANE], [MEMBRANE, "membrane_ratio"], True),
        "nuclear_ratio": (ratio.where(five_lines), ["encode", NUCLEAR], True),
        "membrane_ratio": (table["membrane_ratio"], ["membrane_ratio"], True),
    }
    # A compartment is told from the others among enriched genes, and then calibrated on all that were tested.
    for place in COMPARTMENTS:
        sources = [*APEX, f"enriched_{place}", NUCLEAR, MEMBRANE]
        labels[place] = measured[f"enriched_{place}"].where(tested), sources, enriched
    for name in ASSAYS:
        also = ["encode"] if name.startswith("encode") else []
        labels[name] = measured[name].clip(-2.5, 2.5) if name in APEX else measured[name], [name, *also], True
    return {name: labels[name] for name in OUTPUTS}


def fit_labels(examples, rows, blend, yielding):
    """Labels x targets, and a predictor with no parts.

    `blend` is (with exons, bare) x `rows` x targets, and `yielding` the same for the labels of YIELDING.
    """
    mixing, lines = np.zeros((len(OUTPUTS), blend.shape[2])), np.zeros((3, len(OUTPUTS)))
    for at, (name, (truth, sources, chosen)) in enumerate(labels_of(examples).items()):
        measured, columns = name in (*RATIOS, *ASSAYS), examples.table.columns.get_indexer(sources)
        values, fitted = (
            np.tile(one.to_numpy(float)[rows], 2) for one in (truth, truth.where(truth.notna() & chosen))
        )
        inputs, known = (
            (yielding if YIELDING[at] else blend).reshape(len(values), -1)[:, columns],
            ~np.isnan(values),
        )
        slopes, intercept = regress(inputs, fitted[:, None], np.ones(len(values)), 10, measured=measured)
        if name == NUCLEAR:  # a regression would favour ENCODE, which measures the most genes
            slopes[:, 0] = slopes.sum() * np.array(list(NUCLEAR_SHARES.values()))
        raw = inputs @ slopes[:, 0] + intercept
        mixing[at, columns] = slopes[:, 0]
        lines[:, at] = intercept.item(), *calibration_line(raw[known], values[known], measured=measured)
    features, halves = (*NAMES, *SIDE_FEATURES, *NETWORK_FEATURES), np.full(len(OUTPUTS), 0.5)
    return mixing, Predictor(features, OUTPUTS, (), *lines, halves, measured=(*RATIOS, *ASSAYS))


def membrane_curve(predicted, truth):
    """The learners fit ranks, since the ratio has two peaks. This takes their output to the mean ratio."""
    bins = pd.DataFrame({"output": predicted, "truth": truth}).dropna()
    means = bins.groupby(pd.qcut(bins["output"], 25), observed=True).mean()
    outputs, ratios = means["output"].to_numpy(), np.maximum.accumulate(means["truth"]) + 1e-3 * np.arange(25)
    return np.array(
        [[outputs[0] - 2, *outputs, outputs[-1] + 2], [ratios.iloc[0] - 1, *ratios, ratios.iloc[-1] + 1]]
    )


def margins(errors, orf_sizes):
    """The 10th and 90th percentile of the errors, for RNAs with a short ORF and with a long one."""
    sides = (errors[(orf_sizes > ORF_KNOTS.mean()) == long] for long in (False, True))
    return np.vstack([ORF_KNOTS, np.transpose([np.nanquantile(side, [0.1, 0.9]) for side in sides])])


def widened(part, weights):
    """Perceptrons that read the same columns as one, with its outputs mixed into the labels."""
    hidden, bias, output = (
        np.hstack([getattr(one, name) for one in part]) for name in ("hidden", "bias", "output")
    )
    return Perceptron(
        part[0].columns, part[0].center, part[0].scale, hidden, bias, np.float32(weights @ output / len(part))
    )


def assemble(fitted, weights, of_side, predictor):
    """The predictor with its parts, and the networks' arrays.

    `weights` are labels x targets, for each learner, and `of_side` labels x SIDE_FEATURES.
    """
    (ridge, ridge_intercept), [trees] = fitted["ridge"][0], fitted["trees"]
    perceptrons, intercepts = zip(*fitted["perceptron"], strict=True)
    of_trees, of_ridge = (weights[kind][list(TREES)].to_numpy() for kind in ("trees", "ridge"))
    bounds = np.full(len(SIDE_FEATURES) + len(OUTPUTS), 100, np.float32)
    linear = Linear(
        np.append(ridge.low, -bounds),
        np.append(ridge.center, 0 * bounds),
        np.append(ridge.high, bounds),
        np.hstack([of_ridge @ ridge.weights, of_side, np.eye(len(OUTPUTS))]).astype(np.float32),
    )
    parts = (
        MixedTrees(trees, np.float32(of_trees)),
        widened(perceptrons, weights["perceptron"].to_numpy()),
        linear,
    )
    intercept = (
        predictor.intercept
        + of_ridge @ ridge_intercept
        + weights["perceptron"].to_numpy() @ np.mean(intercepts, axis=0)
    )
    arrays = stacked(fitted["network"])
    arrays["output"] = grids.on_grid(arrays["output"] @ weights["network"].to_numpy().T, grids.DENSE_BITS)
    return replace(predictor, parts=parts, intercept=intercept), arrays


def side(fits, fold):
    return side_predictor(*(fits.fit(kind, fold)[0] for kind in ASIDE))


def side_outputs(fits, fold):
    """(With exons, bare) x the fold's genes x SIDE_LABELS."""
    matrix = fits.examples.whole.stated[fits.examples.fold == fold]
    return np.stack([side(fits, fold).predict(form) for form in (matrix, bare(matrix))])


def checker(fits):
    (part, intercept), (log_odds, kinds, rows) = fits.fit("checks", None)[0], fits.fit("checks", 0)[1]
    probabilities = sigmoid(log_odds)
    whole = probabilities[rows < len(fits.examples.rnas)]
    thresholds = [max(np.quantile(whole[:, at], 1 - share), 0.5) for at, share in enumerate(FALSE_ALARMS)]
    thresholds = np.array([*thresholds, MITOCHONDRIAL])
    failed = probabilities >= thresholds
    figures = {name: float(failed[kinds == at, :2].any(axis=1).mean()) for at, name in enumerate(CHECKS[:2])}
    figures["real genes"] = float((whole >= thresholds).any(axis=1).mean())
    ones = np.ones(len(CHECKS))
    return Predictor(
        tuple(NAMES), CHECKS, (part,), intercept.astype(float), ones, 0 * ones, thresholds
    ), figures


def held_out_outputs(rnas, outputs):
    """As `StartingModel` reads them, in steps of a sixteenth of each output's spread."""
    center, step = np.float32(outputs.mean(axis=(0, 1))), np.float32(outputs.std(axis=(0, 1)) / 16)
    levels = np.rint((outputs - center) / step).clip(-127, 127).astype(np.int8)
    tables = {
        "sketches": as_numbers(sketch(rna.sequence) for rna in rnas),
        "center": center,
        "step": step,
        "levels": levels,
    }
    return Model("held-out outputs", "default", {}, tables=tables)


def build(fits, folds=range(FOLDS), seeds=SEEDS):
    """The model, fitted on every gene; and what is predicted for `folds`, on which its labels are fitted."""
    jobs = [(kind, None, seed) for kind in FIT for seed in range(seeds[kind])]
    jobs = dict.fromkeys(
        [
            *jobs,
            *((kind, fold, 0) for kind in FIT for fold in folds),
            ("checks", 0, 0),
            ("checks", None, 0),
            *((kind, fold, 0) for kind in ASIDE for fold in (*folds, None)),
        ]
    )
    fits.run(sorted(jobs, key=lambda job: job[0] != "network"))
    examples = fits.examples
    rows, shares = (
        np.concatenate([np.flatnonzero(examples.fold == fold) for fold in folds]),
        shares_by_target(examples.table.columns),
    )
    alone = {kind: np.concatenate([fits.fit(kind, fold)[1] for fold in folds], axis=1) for kind in FIT}
    blend = sum(np.nan_to_num(alone[kind]) * shares[kind] for kind in FIT)
    aside, targets = (
        np.concatenate([side_outputs(fits, fold) for fold in folds], axis=1),
        examples.table.columns,
    )
    # Each of SIDE_FEATURES has a weight on each target. The second counts only for the labels of YIELDING.
    added = np.array([RETENTION_SHIFT * targets.isin(SHIFTED), shares["network"], 0 * shares["network"]])
    added[:, targets.get_loc("rnalight")] += np.divide(NUCLEAR_SIDE, NUCLEAR_SHARES["rnalight"])
    extra, networks = side_features(aside), alone["network"] * shares["network"]
    yielding = blend + extra @ added - networks * (1 - networks_share(aside)[..., [AT[NUCLEAR]]])
    blend = blend + extra[..., ::2] @ added[::2]
    mixing, predictor = fit_labels(examples, rows, blend, yielding)
    of_side = mixing @ added.T
    of_side[:, 1] *= YIELDING

    raw, measured = (
        np.where(YIELDING, yielding @ mixing.T, blend @ mixing.T) + predictor.intercept,
        examples.measured.iloc[rows],
    )
    curve = membrane_curve(
        predictor.calibrated(raw)[..., AT["membrane_ratio"]].ravel(), np.tile(measured["membrane_ratio"], 2)
    )
    values = Reconciled(**vars(predictor), membrane_curve=curve).calibrated(raw)
    errors = labels_of(examples)["nuclear_ratio"][0].to_numpy()[rows] - values[..., AT["nuclear_ratio"]]
    orf_sizes = np.tile(examples.whole.stated[rows, NAMES.index("orf_log_length")], 2)
    # For a table of features that lacks the sequences: the line from the other learners' sum to the whole.
    partial = (raw - networks @ mixing.T * networks_share(aside)).reshape(-1, len(OUTPUTS))
    whole = (predictor.slope * raw + predictor.shift).reshape(partial.shape)
    lines = np.transpose([np.polyfit(*pair, 1) for pair in zip(partial.T, whole.T, strict=True)])

    genes, metrics = examples.genes.iloc[rows], {}
    for kind, outputs in alone.items():
        table = pd.DataFrame(outputs[0], genes.index, examples.table.columns)
        metrics[f"{kind} alone"] = assay_figures(
            table.assign(nuclear_ratio=table["encode"], p_nuclear=table[NUCLEAR]), genes
        )
    for name, outputs in zip(("with exons", "FASTA alone"), values, strict=True):
        table = pd.DataFrame(
            outputs, genes.index, [f"p_{one}" if one not in predictor.measured else one for one in OUTPUTS]
        )
        metrics[name] = assay_figures(table, genes) | headline_figures(
            table.assign(location=locations(outputs)), genes
        )
    checks, metrics["share with a caution"] = checker(fits)

    fitted = {kind: [fits.fit(kind, None, seed)[0] for seed in range(seeds[kind])] for kind in FIT}
    weights = {
        kind: pd.DataFrame(mixing * share, columns=examples.table.columns) for kind, share in shares.items()
    }
    predictor, tables = assemble(fitted, weights, of_side, predictor)
    tables |= {
        "membrane_curve": curve,
        "without_networks": lines,
        "margins": margins(errors.ravel(), orf_sizes),
    }
    training = {
        "genes": len(examples.rnas),
        "folds": len(folds),
        "shares": SHARES,
        "seeds": seeds,
        "credit": CREDIT,
    }
    predictors = {SEQUENCE: predictor, CHECKER: checks, SIDE: side(fits, None)}
    held_out = held_out_outputs([examples.rnas[row] for row in rows], whole.reshape(raw.shape)[::-1])
    return Model(KIND, "default", predictors, metrics, training, tables=tables), held_out


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("work", type=Path, metavar="WORK_FOLDER")
    parser.add_argument(
        "-o", "--output", default=LOCALIZATION_MODEL, help="default: replace the bundled model"
    )
    options = parser.parse_args()
    model, held_out = build(Fits(options.work))
    save_model(model, options.output)
    save_model(held_out, Path(options.output).with_name(HELD_OUT_OUTPUTS.name))
    print(pd.DataFrame(model.metrics).round(3).to_string(na_rep=""))


if __name__ == "__main__":
    main()
