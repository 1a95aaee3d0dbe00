"""Rebuild the model behind `--rna-type auto`: RNAFATE_DATA=... python models/build_coding_model.py"""

from dataclasses import asdict

import pandas as pd
from genome_wide import training_genes
from localization_data import SETS, with_sequences, without_test_genes

from rnafate.batches import granted_cpus
from rnafate.bundled import CODING_MODEL
from rnafate.learn.model_file import Model, save_model
from rnafate.learn.training import cross_validation
from rnafate.learn.training.fit import Examples, Learner
from rnafate.localization.relatives import related_groups, sketch
from rnafate.localization.segments import coding_features
from rnafate.sequence.orfs import longest_orfs


def build_coding_model():
    """Tells mRNAs from lncRNAs. It takes part in every prediction, so it sees only `train` genes."""
    kinds = [with_sequences(f"{name}/train").assign(coding=name == "rnalight_mrna") for name in SETS[:2]]
    rows = without_test_genes(pd.concat(kinds, ignore_index=True), *SETS)
    rows = rows[rows["gene_id"].isin(training_genes().index)]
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


if __name__ == "__main__":
    build_coding_model()
