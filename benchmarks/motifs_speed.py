"""Time `motifs` on RNAlight's 4,644 training mRNAs and its published k-mers, and check Tomtom's parity.

RNAFATE_DATA=... python benchmarks/motifs_speed.py
"""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from timing import measure

from rnafate.formats.motifs.databases import read_motifs
from rnafate.interpret.motifs.matching import match_motifs
from rnafate.interpret.motifs.tomtom import Targets

DATA = Path(os.environ["RNAFATE_DATA"]) / "localization"
BUDGET = 60  # seconds


def read(path):
    return pd.read_csv(path, sep="\t", comment="#")


def published_features():
    kmers = read(DATA / "motifs" / "rnalight_mrna_kmer_importance.tsv.gz").query("loc_group != 'others'")
    columns = {"feature": "rna:" + kmers["kmer"], "importance": kmers["mean_abs_shap"]}
    direction = kmers["loc_group"].map({"nuc": "toward", "cyto": "away"})
    return pd.DataFrame({"label": "nuclear", **columns, "direction": direction})


def speed(folder):
    published_features().to_csv(folder / "features.tsv", sep="\t", index=False)
    labels = read(DATA / "rnalight_mrna" / "train.tsv.gz")
    shuffled = labels.assign(nuclear=np.random.default_rng(0).permutation(labels["nuclear"]))
    command = ["rnafate", "motifs", DATA / "rnalight_mrna" / "train.fa.gz", "--quiet"]
    command += ["--features", folder / "features.tsv", "--labels", folder / "labels.tsv", "-o", folder]
    for name, table in ("true labels", labels), ("shuffled labels", shuffled):
        table.to_csv(folder / "labels.tsv", sep="\t", index=False)
        seconds, fdr = measure(*command).seconds, read(folder / "motifs.tsv")["fdr"]
        print(f"{name}: {seconds:.1f} s, {seconds / BUDGET:.2f} of the budget; ", end="")
        print(f"{len(fdr)} motifs, {(fdr <= 0.05).sum()} significant")


def parity():
    reference = DATA / "motifs" / "tomtom_reference"
    queries = read_motifs(reference / "rnagps_erm_cds.query.meme.gz")
    stored = read(reference / "rnagps_erm_cds.tomtom.tsv.gz")
    matrices = DATA / "motifs" / "Ray2013_rbp_Homo_sapiens.dna_encoded.meme.gz"
    for name, database in ("Ray et al.'s matrices", matrices), ("the bundled table", None):
        ours = match_motifs(queries, read_motifs(database), max_fdr=1)
        both = stored.merge(ours, "left", left_on=["Query_ID", "Target_ID"], right_on=["motif", "target"])
        print(f"{name}: {(both['p'] < 0.02).sum()} of RNA-GPS's {len(stored)} hits have p < 0.02")
    from memelite import tomtom

    known, began = read_motifs(matrices), time.perf_counter()
    targets = Targets([motif.matrix for motif in known])
    own = np.array([targets.align(query.matrix).p for query in queries])
    middle = time.perf_counter()
    theirs = tomtom(
        *([motif.matrix.T for motif in some] for some in (queries, known)), reverse_complement=False
    )[0]
    print(f"{middle - began:.2f} s; memelite takes {time.perf_counter() - middle:.1f} s with its compiling")
    print(f"95% of p-values agree within a factor {np.exp(np.quantile(abs(np.log(own / theirs)), 0.95)):.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        speed(Path(scratch))
        os.environ["NUMBA_CACHE_DIR"] = scratch
        parity()
