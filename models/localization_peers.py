"""RNAlight and RNA-GPS beside the bundled model, on all measured genes of the `test` split.

    RNAFATE_DATA=path/to/data python models/localization_peers.py

Each peer is rebuilt with its paper's recipe on its paper's training set, less the genes of that split.
"""

import tempfile
from pathlib import Path

import numpy as np
from genome_wide import FOLDER, genes, measurements
from localization_data import COMPARTMENTS, labels_of, with_sequences
from localization_figures import nuclear_ratios, spearman

import rnafate


def rebuilt(name, recipe, test, folder):
    rows = with_sequences(f"{name}/train")
    rows = rows[~rows["gene_id"].isin(test.index) & ~rows["gene"].isin(test["gene"].dropna())]
    rnafate.train(rows, rows[["id", *labels_of(name)]], folder / name, recipe=recipe, from_scratch=True)
    sequences = test.assign(sequence=[rna.sequence.decode() for rna in test["rna"]]).reset_index()
    return rnafate.predict(
        sequences[["id", "sequence", "cds_start", "cds_end"]], model=folder / name
    ).set_index("id")


def main(folder):
    test = genes().query("split == 'test'")
    measured, ratios, coding = measurements().loc[test.index], nuclear_ratios(test.index), test["coding"]
    own = [
        rnafate.predict(FOLDER / "genes.fa.gz", annotation=exons, assays=True).set_index("id").loc[test.index]
        for exons in (None, FOLDER / "genes.bed12.gz")
    ]
    mrna, lncrna = (rebuilt(f"rnalight_{kind}", "rnalight", test, folder) for kind in ("mrna", "lncrna"))
    gps = rebuilt("rnagps", "rnagps", test, folder)
    # The peer, and for each measurement its values, the peer's column and rnafate's.
    comparisons = {
        "nuclear ratio, coding": (mrna, [(ratios[coding], "p_nuclear", "nuclear_ratio")]),
        "nuclear ratio, noncoding": (lncrna, [(ratios[~coding], "p_nuclear", "nuclear_ratio")]),
        # Of its eight labels, this one agrees best with the membrane fraction, in its training set too.
        "membrane ratio": (
            gps,
            [(measured["membrane_ratio"][coding], "p_outer_mito_membrane", "membrane_ratio")],
        ),
        "APEX-seq": (
            gps,
            [(measured[f"apex_{one}"][coding], f"p_{one}", f"apex_{one}") for one in COMPARTMENTS],
        ),
    }
    print("measurement: genes, peer, rnafate from FASTA, rnafate with exons")
    for name, (peer, columns) in comparisons.items():
        figures = [
            [truth.count(), spearman(peer[theirs], truth), *(spearman(table[ours], truth) for table in own)]
            for truth, theirs, ours in columns
        ]
        print(f"{name}: {np.mean(figures, axis=0).round(3).tolist()}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
