"""The public localization data, which RNAFATE_DATA names, as pandas tables."""

import os
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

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


def _bed(path):
    return pd.read_csv(path, sep="\t", header=None, dtype=str)


def _major_isoforms(genes):
    """BED12 rows of GENCODE's major isoform of each gene, named by the gene."""
    names = _bed(ROOT / "introns/human/gencode.v30.GRCh38.all_chromosomes.bed12.gz")[3].str.split("|")
    gene_of = dict(zip(names.str[0].str.split(".").str[0], names.str[1], strict=True))
    bed = pd.concat(
        [_bed(DATA / f"quantitative/gencode_v30_major_{kind}.bed12.gz") for kind in ("mrna", "lncrna")]
    )
    bed[3] = bed[3].str.split(".").str[0].map(gene_of)
    return bed[bed[3].isin(genes)].drop_duplicates(3)


def _softened(rows):
    """Each call averaged with how likely the gene's fold changes make it, so that near misses count a little.

    The average stays on its side of 0.5, so calibration and metrics still refer to the calls.
    """
    changes = table("quantitative/apex_seq_log2fc").drop_duplicates("gene_id").set_index("gene_id")
    changes = changes.drop(columns=["gene", "source"]).reindex(rows["gene_id"]).clip(-2, 2.5)
    measured = changes.notna().all(axis=1).to_numpy()
    rows = rows.astype(dict.fromkeys(COMPARTMENTS, float))
    for label in changes.columns.intersection(COMPARTMENTS):
        calls = rows.loc[measured, label]
        likely = LogisticRegression(C=10).fit(changes[measured], calls).predict_proba(changes[measured])[:, 1]
        rows.loc[measured, label] = (calls + likely.clip(0, 0.99)) / 2
    return rows


def bundled_training_set(name, folder):
    """What a set's bundled model learns from: sequences with labels, and a BED12 file of their exons."""
    rows, bed = with_sequences(f"{name}/train"), _bed(DATA / name / "train.bed12.gz")
    if name == "rnagps":
        extra = with_sequences("rnagps/train_extra")
        rows, bed = (
            pd.concat([rows, extra], ignore_index=True),
            pd.concat([bed, _major_isoforms(extra["id"])]),
        )
    rows = without_test_genes(rows, name)
    bed.to_csv(exons := Path(folder) / f"{name}.bed", sep="\t", header=False, index=False)
    return _softened(rows) if name == "rnagps" else rows, exons


# Where cross-validation preferred other settings than those that `train` starts from.
BUNDLED_SETTINGS = {
    "rnalight_lncrna": {"num_leaves": 8, "min_data_in_leaf": 20, "n_estimators": 800, "learning_rate": 0.015},
    "rnalight_mrna": {"num_leaves": 31, "n_estimators": 800, "learning_rate": 0.014},
    "rnagps": {},
}
