"""Time and peak memory of `explain`, and its TreeSHAP against the shap library's in the same run.

python benchmarks/explain_speed.py [--threads N] [--forest MODEL]

`--forest` is a model of `rnafate train --recipe rnagps`; without it one is trained first.
"""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from timing import LOCALIZATION as DATA

from rnafate.formats.transcripts import read_transcripts


def command(title, *arguments):
    start = time.perf_counter()
    line = [Path(sys.executable).with_name("rnafate"), *map(str, arguments), "--quiet"]
    process = subprocess.Popen(line, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{title} failed")
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(f"{title}: {seconds:.1f} s, {cpu:.1f} s of CPU, {usage.ru_maxrss / 1024:.0f} MB", flush=True)


def against_shap():
    import lightgbm
    import shap

    import rnafate
    from rnafate.learn.predictor import Explainer
    from rnafate.learn.training.fit import Examples, Learner, fit

    table = rnafate.featurize(DATA / "rnalight_mrna/test.fa.gz", recipe="rnalight")
    matrix = table.filter(regex="^rna:").to_numpy(np.float32)
    truth = np.random.default_rng(0).random(len(matrix)) < 0.5
    settings = {"n_estimators": 400, "num_leaves": 31, "min_data_in_leaf": 5, "feature_fraction": 0.1}
    settings |= {"learning_rate": 0.01, "max_bin": 31}
    examples = Examples(list(map(str, range(matrix.shape[1]))), ["label"], matrix, truth[:, None] * 1.0)
    predictor = fit(examples, Learner("lightgbm", settings), 0, 1)
    booster = lightgbm.LGBMClassifier(**settings, n_jobs=1, verbose=-1).fit(matrix, truth).booster_
    seconds = []
    for explain in Explainer(predictor).contributions, shap.TreeExplainer(booster).shap_values:
        start = time.process_time()
        explain(matrix)
        seconds.append(time.process_time() - start)
    print(f"TreeSHAP on 400 trees of 31 leaves: {seconds[1] / seconds[0]:.1f} times as fast as shap, by CPU")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--forest")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        many, forest = Path(scratch, "many.fa"), options.forest or Path(scratch, "forest.model")
        threads, gps = ("--threads", options.threads), DATA / "rnagps"
        explain = ("explain", "-o", Path(scratch, "explained"), *threads)
        command("518 mRNAs, nuclear", *explain, DATA / "rnalight_mrna/test.fa.gz", "--label", "nuclear")

        with many.open("wb") as stream:
            transcripts = itertools.cycle(read_transcripts(DATA / "rnalight_mrna/train.fa.gz"))
            stream.writelines(b">t%d\n%b\n" % (at, next(transcripts).sequence) for at in range(20_000))
        command("20,000 transcripts, all labels", *explain, many)
        size = sum(file.stat().st_size for file in Path(scratch, "explained").rglob("*"))
        print(f"  which wrote {size / 1e6:.0f} MB")

        if not options.forest:
            training = (gps / "train.fa.gz", "--labels", gps / "train.tsv.gz", "--recipe", "rnagps")
            command("training the forest", "train", *training, "--folds", 2, "-o", forest, *threads)
        permute = (*explain, gps / "test.fa.gz", "--method", "permutation", "--labels", gps / "test.tsv.gz")
        command("permutation, 366 RNAs, forest of 4,032 features", *permute, "--model", forest)
        command("permutation, 366 RNAs, bundled model", *permute)
        command("SHAP, 366 RNAs, forest", *explain, gps / "test.fa.gz", "--model", forest)
    against_shap()


if __name__ == "__main__":
    main()
