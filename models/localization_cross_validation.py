"""Repeated, grouped cross-validation of the default recipe beside each paper's, on the training sets alone.

All use `train`'s default settings and the same folds. The paper recipes' last models are then scored on the
papers' test sets, to show parity.
"""

import argparse
import tempfile
from pathlib import Path

import pandas as pd
from localization_data import DATA, SETS, labels_of, table

import rnafate


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=2)
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    for name in SETS:
        folder, paper = DATA / name, name.partition("_")[0]
        with tempfile.TemporaryDirectory() as scratch:
            model = Path(scratch) / "model"
            for recipe in ("default", paper):
                metrics = pd.concat(
                    rnafate.train(
                        folder / "train.fa.gz",
                        folder / "train.tsv.gz",
                        model,
                        label_columns=labels_of(name),
                        annotation=folder / "train.bed12.gz",
                        recipe=recipe,
                        seed=seed,
                        threads=options.threads,
                    )
                    for seed in range(options.repeats)
                )
                for part, rows in metrics.groupby("part", sort=False):
                    print(
                        f"{name:16} {recipe:9} {part:9} AUROC {rows['auroc'].mean():.3f}  "
                        f"AUPRC {rows['auprc'].mean():.3f}  "
                        f"worst calibration error {rows['calibration_error'].max():.3f}"
                    )
            predictions = rnafate.predict(folder / "test.fa.gz", model=model)
        auroc = rnafate.evaluate(predictions, table(f"{name}/test")).query("metric == 'auroc'").iloc[-1]
        print(f"{name:16} {paper:9} test set  AUROC {auroc.value:.3f} ({auroc.low:.3f}-{auroc.high:.3f})")


if __name__ == "__main__":
    main()
