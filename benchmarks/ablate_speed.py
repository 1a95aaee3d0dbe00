"""Time the ablation of Ray et al.'s 102 PWMs on RNA-GPS's 366 test RNAs, against predicting them once."""

import tempfile

import pandas as pd
from timing import LOCALIZATION as DATA
from timing import measure

FASTA, PWMS = DATA / "rnagps/test.fa.gz", DATA / "motifs/Ray2013_rbp_Homo_sapiens.meme.gz"
TARGET_SECONDS = 120

with tempfile.TemporaryDirectory() as folder:
    once = measure("rnafate", "predict", FASTA, "--quiet", repeats=2)
    labels = ("--labels", DATA / "rnagps/test.tsv.gz")
    every = measure("rnafate", "ablate", FASTA, "--pwms", PWMS, *labels, "-o", folder, "--quiet")
    changes = pd.read_csv(f"{folder}/changes.tsv", sep="\t")

print(f"predict: {once}")
print(f"ablate --pwms: {every} ({every.cpu_seconds:.1f} s of CPU; the target is {TARGET_SECONDS} s)")
print(f"{changes['change'].nunique()} PWMs cost {every.seconds / once.seconds:.1f} times one prediction")
print(
    f"{(changes['status'] == 'ok').sum():,} of {len(changes):,} pairs have a site, and were predicted again"
)
