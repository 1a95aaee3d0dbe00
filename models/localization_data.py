"""The public localization data, which RNAFATE_DATA names, as pandas tables."""

import os
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from rnafate.formats.transcripts import read_transcripts

if not os.environ.get("RNAFATE_DATA"):
    print("skipped: RNAFATE_DATA does not name the reference data")
    sys.exit()

ROOT = Path(os.environ["RNAFATE_DATA"])
DATA = ROOT / "localization"
SETS = ("rnalight_lncrna", "rnalight_mrna", "rnagps")
COMPARTMENTS = [
    "cytosol",
    "er_membrane",
    "mito_matrix",
    "outer_mito_membrane",
    "nucleoplasm",
    "nucleolus",
    "lamina",
    "nuclear_pore",
]


def labels_of(name):
    return COMPARTMENTS if name == "rnagps" else ["nuclear"]


def table(stem, **options):
    return pd.read_csv(DATA / f"{stem}.tsv.gz", sep="\t", **options)


def with_sequences(stem):
    rows = table(stem)
    return rows.assign(sequence=[one.sequence.decode() for one in read_transcripts(DATA / f"{stem}.fa.gz")])


def without_test_genes(rows, *names):
    """The rows that share no gene and no sequence with the test sets of `names`."""
    test = pd.concat([with_sequences(f"{name}/test") for name in names])
    shared = [rows[column].isin(test[column].dropna()) for column in ("gene", "gene_id", "sequence")]
    return rows[~np.any(shared, axis=0)].reset_index(drop=True)
