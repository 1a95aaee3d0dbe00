"""Plant a motif in generated RNAs and look for it with train, explain and motifs; then shuffle the labels.

python benchmarks/motifs_planted.py [--sets 10] [--recipe default] [--method shap]
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

RNAS = 300


def generate(random):
    """Every RNA holds a shared word twice, and 85% of the positives hold the planted one once."""

    def letters(count):
        return "".join(random.choice(list("ACGT"), count))

    planted, shared, length = letters(random.integers(7, 11)), letters(8), random.choice([300, 600, 1200])
    labels, sequences = np.arange(RNAS) % 2, []
    for label in labels:
        words = [shared, shared, planted if label and random.random() < 0.85 else letters(len(planted))]
        parts = [letters(random.integers(length // 8, 3 * length // 8)) for _ in range(4)]
        sequences.append(
            "".join(part + word for part, word in zip(parts, [*random.permutation(words), ""], strict=True))
        )
    return planted, sequences, labels


def significant_motifs(folder, sequences, labels, options):
    fasta, table, model = folder / "rna.fa", folder / "labels.tsv", folder / "model"
    fasta.write_text("".join(f">t{number}\n{text}\n" for number, text in enumerate(sequences)))
    table.write_text(
        "id\tnuclear\n" + "".join(f"t{number}\t{label}\n" for number, label in enumerate(labels))
    )
    method = ["--method", options.method, *(["--labels", table] if options.method == "permutation" else [])]
    for name, *arguments in (
        ["train", "--labels", table, "--recipe", options.recipe, "-o", model],
        ["explain", "--model", model, *method, "-o", folder / "why"],
        [
            "motifs",
            "--features",
            folder / "why" / "features.tsv",
            "--labels",
            table,
            "--logos",
            0,
            "-o",
            folder / "motifs",
        ],
    ):
        command = [Path(sys.executable).with_name("rnafate"), name, fasta, *arguments, "--quiet"]
        subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
    return pd.read_csv(folder / "motifs" / "motifs.tsv", sep="\t").query("fdr <= 0.05")["consensus"].tolist()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", type=int, default=10)
    parser.add_argument("--recipe", default="default")
    parser.add_argument("--method", default="shap")
    options, first, false = parser.parse_args(), 0, 0
    with tempfile.TemporaryDirectory() as scratch:
        for seed in range(options.sets):
            random = np.random.default_rng(seed)
            planted, sequences, labels = generate(random)
            found = significant_motifs(Path(scratch), sequences, labels, options)
            noise = significant_motifs(Path(scratch), sequences, random.permutation(labels), options)
            first, false = first + (found[:1] == [planted]), false + bool(noise)
            print(f"planted {planted}: significant {found}; with shuffled labels {noise}", flush=True)
    print(f"of {options.sets} sets: planted motif first in {first}; any motif after shuffling in {false}")
