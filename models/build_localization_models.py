"""Rebuild the bundled localization models: RNAFATE_DATA=... python models/build_localization_models.py"""

import logging
import tempfile
from dataclasses import asdict

import pandas as pd
from localization_data import (
    BUNDLED_SETTINGS,
    SETS,
    bundled_training_set,
    labels_of,
    with_sequences,
    without_test_genes,
)

import rnafate
from rnafate.batches import granted_cpus
from rnafate.bundled import CODING_MODEL, LOCALIZATION_MODELS
from rnafate.learn.model_file import Model, save_model
from rnafate.learn.training import cross_validation
from rnafate.learn.training.fit import Examples, Learner
from rnafate.localization.relatives import related_groups, sketch
from rnafate.localization.segments import coding_features
from rnafate.sequence.orfs import longest_orfs

LEARNED_FROM = ("rnalight_mrna", "rnalight_lncrna", "rnagps")


def build_coding_model():
    """Tells mRNAs from lncRNAs. It takes part in every prediction, so it sees no test set's genes."""
    kinds = [with_sequences(f"{name}/train").assign(coding=name == "rnalight_mrna") for name in SETS[:2]]
    rows = without_test_genes(pd.concat(kinds, ignore_index=True), *SETS)
    sequences = [sequence.encode() for sequence in rows["sequence"]]
    block = coding_features(sequences, longest_orfs(sequences))
    examples = Examples(list(block.descriptions), ["coding"], block.values, rows[["coding"]].to_numpy(float))
    groups = related_groups(list(map(sketch, sequences)), [rows["gene_id"].tolist()])
    learner = Learner("lightgbm", {"n_estimators": 200, "num_leaves": 8, "extra_trees": True, "max_bin": 63})
    fold = cross_validation.assign_folds(examples, groups, 5, seed=0)
    trained = cross_validation.train(examples, fold, learner, 0, granted_cpus())
    training = {"transcripts": len(rows), "folds": 5, "seed": 0, "learner": asdict(learner)}
    model = Model("coding", "orf", {"sequence": trained.predictor}, {"sequence": trained.metrics}, training)
    save_model(model, CODING_MODEL)
    print(trained.metrics)


def main():
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    build_coding_model()
    for name, file in zip(LEARNED_FROM, LOCALIZATION_MODELS, strict=True):
        with tempfile.TemporaryDirectory() as folder:
            rows, exons = bundled_training_set(name, folder)
            metrics = rnafate.train(
                rows,
                rows.drop(columns="sequence"),
                file,
                label_columns=labels_of(name),
                annotation=exons,
                settings=BUNDLED_SETTINGS[name],
            )
        print(metrics.round(3).to_string(index=False))


if __name__ == "__main__":
    main()
