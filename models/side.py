"""Small learners that each know one kind of RNA, and whose outputs are added to the mean of the main four."""

from dataclasses import replace
from functools import partial

import numpy as np
from examples import BLOCK_SIZES, NAMES, WIDE, bare, features
from learners import LIGHTGBM, OF_THE_WHOLE, frameless, grown, mixed
from localization_data import DATA, SETS, table

from rnafate.formats.transcripts import read_transcripts
from rnafate.learn.predictor import Predictor
from rnafate.learn.training.fit import Examples, fit
from rnafate.learn.training.libraries import Target
from rnafate.learn.training.regression import fit_linear
from rnafate.learn.trees.ensemble import TreeEnsemble
from rnafate.localization.bundled.model import SIDE_LABELS
from rnafate.localization.learner_settings import starting_learner

LNCRNA_CLASS = 2  # the weight of the learner of RNAlight's lncRNAs, against that of its mRNAs
SHARPNESS = 2  # a factor on the log odds, so that doubtful cases count for little
NONCODING_RIDGE, NONCODING_STRETCH = 0.6, 1.7  # the weights of the noncoding ridge, and of it with its trees


def fit_retention(examples, rows, seed):
    """Trees that give the log odds that an RNA retains an intron. Few whole genes may look as if they did.

    They read no feature of the ORF, since annotations state no CDS for such isoforms and so give them away.
    """
    random, parts, columns = np.random.default_rng(seed), [], frameless(examples)
    for form, weight in (
        (examples.whole, 10),
        (examples.whole, 10),
        (examples.fragments, 1),
        (examples.retained, 1),
    ):
        matrix, genes = mixed(form, np.flatnonzero(np.isin(form.gene, rows)), 0, 0.25, random)
        weights = np.full(len(genes), float(weight))
        parts.append((matrix[:, columns], np.full(len(genes), float(form is examples.retained)), weights))
    matrix, labels, weights = map(np.concatenate, zip(*parts, strict=True))
    settings = {
        "n_estimators": 300,
        "learning_rate": 0.1,
        "num_leaves": 32,
        "feature_fraction": 0.2,
        "max_bin": 31,
        "min_data_in_leaf": 40,
    }
    return TreeEnsemble(
        (grown(matrix, columns, Target(labels, 0.0, measured=False), weights, settings, seed),)
    )


def fit_noncoding(examples, rows, seed):
    """Trees for the log odds that an RNA is noncoding; and trees and a ridge for how nuclear it then is.

    Noncoding genes are few, and the networks learn them worse than these two do.
    """
    random, columns, coding = (
        np.random.default_rng(seed),
        frameless(examples),
        examples.genes["coding"].to_numpy(),
    )
    settings = LIGHTGBM | {"n_estimators": 150, "learning_rate": 0.15, "extra_trees": False, "num_leaves": 16}
    matrix, _ = mixed(examples.whole, rows, 0, 0.4, random)
    gate = grown(
        matrix[:, columns],
        columns,
        Target(1.0 - coding[rows], 0.0, measured=False),
        np.ones(len(rows)),
        settings,
        seed,
    )

    rows = rows[~coding[rows] & (examples.weights[rows, 0] > 0)]
    matrix, weights = examples.whole.stated[rows], examples.weights[rows, 0].astype(float)
    values = examples.table[["nuclear", "rnalight"]].mean(axis=1).to_numpy()[rows]
    settings = LIGHTGBM | {"n_estimators": 350, "learning_rate": 0.03, "num_leaves": 12}
    target, both = Target(np.tile(values, 2), 0.0, measured=True), np.vstack([matrix, bare(matrix)])
    trees = grown(both[:, columns], columns, target, np.tile(weights, 2), settings, seed)
    ridge, intercept = fit_linear(
        matrix, values[:, None], weights, OF_THE_WHOLE / BLOCK_SIZES / 200, measured=True
    )
    return gate, trees, ridge, intercept.item(), np.average(values, weights=weights)


def fit_classes(name, examples, rows, seed):
    """As `train` does it, on RNAlight's own isoforms of these genes, with their exons and without."""
    listed = table(f"{name}/train")
    chosen = listed["gene_id"].isin(examples.genes.index[rows]).to_numpy()
    matrix = features(read_transcripts(DATA / name / "train.fa.gz", DATA / name / "train.bed12.gz"))[chosen]
    targets = np.tile(listed[["nuclear"]].to_numpy(float)[chosen], (2, 1))
    given = Examples(
        NAMES,
        ["nuclear"],
        np.vstack([matrix, bare(matrix)]),
        targets,
        np.full(len(targets), 0.5),
        1 / BLOCK_SIZES,
        WIDE,
    )
    return fit(given, starting_learner("default", None), seed, threads=1)


ASIDE = {"retention": fit_retention, "noncoding": fit_noncoding} | {
    name: partial(fit_classes, name) for name in SETS[:2]
}


def side_predictor(retention, noncoding, *classes):
    """The predictor of SIDE_LABELS, from the fits of ASIDE."""
    gate, trees, ridge, ridge_intercept, mean = noncoding
    sets = *retention.sets, gate, trees, *(one.parts[0].sets[0] for one in classes)
    terms = [replace(ridge, weights=NONCODING_RIDGE * ridge.weights), *(one.parts[1] for one in classes)]
    own_label = np.eye(len(SIDE_LABELS), dtype=np.float32)[2:, :, None]
    linear = [
        replace(term, weights=label * term.weights) for term, label in zip(terms, own_label, strict=True)
    ]
    intercept = [0, 0, NONCODING_RIDGE * (ridge_intercept - mean), *(one.intercept.item() for one in classes)]
    slope, shift = (
        [SHARPNESS, SHARPNESS, NONCODING_STRETCH, LNCRNA_CLASS, 1],
        [0, -1, (1 - NONCODING_STRETCH) * mean, 0, 0],
    )
    lines = np.array([intercept, slope, shift, [0.5] * len(SIDE_LABELS)], float)
    return Predictor(
        tuple(NAMES), SIDE_LABELS, (TreeEnsemble(sets), *linear), *lines, measured=SIDE_LABELS[2:]
    )
