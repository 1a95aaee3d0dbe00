"""Measure what drawing on the bundled model gains, and print the table of docs/train.md.

    RNAFATE_DATA=path/to/data python models/localization_transfer.py

The assays are those of `genome_wide/` that the bundled model never learned from. Models are trained on genes
outside the `test` split and scored on those in it, which the bundled model did not see either.
"""

import tempfile
from pathlib import Path

import numpy as np
from genome_wide import FOLDER, assay, genes

import rnafate

SIZES, DRAWS = (200, 500, 2000), 3


def measurements():
    rip = assay("apex_rip").query("mito_input_fpkm >= 1")
    return {
        "Nucleus over cytosol in adult cortex": assay("cortex")["adult_log2_nuc_over_cyt"],
        "Membrane share under ER stress": assay("lorna_membrane")["membrane_thapsigargin"],
        "Mitochondria, by APEX-RIP": rip["mito_log2fc"],
    }


def row(name, measured, features, size, model):
    measured = measured.dropna().rename("measured").rename_axis("id")
    split = genes()["split"].reindex(measured.index)
    test, pool = measured[split == "test"], measured[split == "train"]
    found = []
    for draw in range(DRAWS):
        labels = pool.sample(min(size, len(pool)), random_state=draw)
        for scratch in (True, False):
            crossed = rnafate.train(
                features.loc[labels.index],
                labels.reset_index(),
                model,
                label_columns=["measured"],
                as_numbers=True,
                from_scratch=scratch,
            )
            predictions = rnafate.predict(features.loc[test.index], model=model)
            metrics = rnafate.evaluate(predictions, test.reset_index(), bootstrap=0).set_index("metric")[
                "value"
            ]
            found += [metrics["spearman"], crossed["spearman"].iloc[-1], metrics["coverage"]]
    alone, _, _, drawing, crossed, covered = np.reshape(found, (DRAWS, -1)).mean(axis=0)
    cells = f"{name}, {len(test)}", f"{len(labels):,}", *(f"{one:.2f}" for one in (alone, drawing, crossed))
    return f"| {' | '.join(cells)} | {covered:.0%} |"


if __name__ == "__main__":
    features = rnafate.featurize(FOLDER / "genes.fa.gz", annotation=FOLDER / "genes.bed12.gz").set_index(
        "id", drop=False
    )
    print("| assay, test genes | genes | from nothing | drawing on it | its cross-validation | covered |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, measured in measurements().items():
            for size in SIZES:
                print(row(name, measured, features, size, Path(folder, "model")), flush=True)
