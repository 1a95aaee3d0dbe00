"""Fit each of the four learners on some genes, and have it predict every target."""

from dataclasses import replace

import numpy as np
from examples import BLOCK_SIZES, NAMES, WIDE, bare
from genome_wide import APEX
from networks import fit_network, fit_perceptron
from targets import GRANULES
from variants import without_exons

from rnafate.learn.network.convolution import Networks
from rnafate.learn.training.libraries import Target, grow_lightgbm
from rnafate.learn.training.regression import fit_linear
from rnafate.learn.trees.ensemble import TreeEnsemble
from rnafate.localization.bundled.tokens import embedding, network_input
from rnafate.localization.inputs import batched

# The targets that get trees, and how many. The others are left to the networks.
TREES = dict.fromkeys(("encode", "membrane_ratio", *GRANULES[:2]), 500)
TREES |= {"nuclear": 300, "rnalight": 400}
TREES |= dict.fromkeys(("membrane_bound", GRANULES[2], *APEX), 250)
LIGHTGBM = {
    "num_leaves": 24,
    "extra_trees": True,
    "feature_fraction": 0.15,
    "min_data_in_leaf": 30,
    "lambda_l2": 20,
    "max_bin": 31,
}
WITHOUT_FRAME = ("nuclear",)  # so that a stated CDS seldom changes a nuclear call
TOTAL_RATE = 17  # the learning rate times the number of trees
RIDGE_PENALTY = 30
OF_THE_WHOLE = np.array([name.startswith(("rna:", "rna_", "first400", "log_length")) for name in NAMES])


def frameless(examples):
    """The features that do not depend on which ORF is read."""
    same = np.isclose(examples.whole.stated, examples.whole.unstated, equal_nan=True)
    return ~WIDE & (same.mean(axis=0) > 0.999)


def mixed(form, picked, unstated, bared, random):
    """Rows of a form, of which these shares lack a stated CDS and lack exons; and their genes."""
    matrix = np.where(random.random((len(picked), 1)) < unstated, form.unstated[picked], form.stated[picked])
    return np.where(random.random((len(picked), 1)) < bared, bare(matrix), matrix), form.gene[picked]


def grown(matrix, columns, target, weights, settings, seed):
    """`matrix` holds only `columns`, and the trees are renumbered to read all features."""
    [trees] = grow_lightgbm(matrix, [target], weights, settings, seed, threads=1)
    return replace(trees, feature=np.flatnonzero(columns).astype(np.int32)[trees.feature])


def fit_trees(examples, rows, seed):
    random, parts = np.random.default_rng(seed), []
    # Of each form, the share of rows that is used, their weight, and the share of those that lack exons.
    for form, share, weight, bared in (
        (examples.whole, 1, 1, 0),
        (examples.whole, 0.5, 0.6, 1),
        (examples.fragments, 0.25, 0.5, 0.2),
    ):
        picked = np.flatnonzero(np.isin(form.gene, rows) & (random.random(len(form.gene)) < share))
        matrix, genes = mixed(form, picked, 0.5 * (share < 1), bared, random)
        parts.append((matrix[:, ~WIDE], examples.targets[genes], examples.weights[genes] * weight))
    (matrix, targets, weights), sets = map(np.vstack, zip(*parts, strict=True)), []
    for name, count in TREES.items():
        known = weights[:, at := examples.table.columns.get_loc(name)] > 0
        settings = LIGHTGBM | {"n_estimators": count, "learning_rate": TOTAL_RATE / count}
        target = Target(targets[known, at], 0.0, measured=True)
        columns = frameless(examples) if name in WITHOUT_FRAME else ~WIDE
        sets.append(
            grown(matrix[known][:, columns[~WIDE]], columns, target, weights[known, at], settings, seed)
        )
    return TreeEnsemble(tuple(sets))


def fit_ridge(examples, rows, _):
    """On the k-mers, of which the trees and the perceptron see only the shortest."""
    targets = examples.table[list(TREES)].to_numpy()[rows]
    variances = OF_THE_WHOLE / BLOCK_SIZES / RIDGE_PENALTY
    return fit_linear(examples.whole.stated[rows], targets, np.ones(len(rows)), variances, measured=True)


FIT = {"network": fit_network, "trees": fit_trees, "perceptron": fit_perceptron, "ridge": fit_ridge}


def stacked(networks):
    return {name: np.stack([one[name] for one in networks]).astype(np.float32) for name in networks[0]}


def predict(kind, fitted, targets, matrix, rnas):
    """RNAs x `targets`, NaN for those that the learner does not fit. `fitted` is a list of its fits."""
    if kind == "network":
        arrays = stacked(fitted)
        networks = Networks.from_arrays(arrays, embedding(arrays["motifs"], arrays["codons"]))
        return np.vstack([networks.predict(network_input(batch)) for batch in batched(rnas)])
    outputs = [one.predict(matrix) if kind == "trees" else one[0].predict(matrix) + one[1] for one in fitted]
    if kind == "perceptron":
        return np.mean(outputs, axis=0)
    found = np.full((len(matrix), len(targets)), np.nan)
    found[:, [list(targets).index(name) for name in TREES]] = np.mean(outputs, axis=0)
    return found


def predict_both(kind, fitted, examples, rows):
    """For those genes with their exons, and then as bare FASTA."""
    matrix, rnas = examples.whole.stated[rows], [examples.rnas[row] for row in rows]
    forms = (matrix, rnas), (bare(matrix), map(without_exons, rnas))
    return np.stack([predict(kind, fitted, examples.table.columns, *form) for form in forms])
