"""The bundled localization model on the `test` split, and on the assays that it never learned from."""

import numpy as np
import pandas as pd
from genome_wide import FOLDER, genes, measurements, training_genes
from localization_data import table
from localization_figures import assay_figures, headline_figures, nuclear_ratios, spearman

import rnafate


def split_figures(found, rows):
    ratios = nuclear_ratios(found.index).dropna()
    inside = ratios.between(*(found[f"nuclear_ratio_{end}"][ratios.index] for end in ("low", "high")))
    figures = assay_figures(found, rows) | headline_figures(found, rows)
    figures |= {"inside the 80% interval": inside.mean(), "no caution": found["caution"].isna().mean()}
    for source, some in rows[~rows["coding"]].groupby("sequence_source"):
        if (count := some.index.isin(ratios.index).sum()) >= 20:
            figures[f"ENCODE, {count} noncoding from {source}"] = spearman(
                found["nuclear_ratio"][some.index], ratios
            )
    return figures


def show_interval(name, predicted, truth):
    pairs = pd.concat([predicted, truth], axis=1).dropna()
    samples = (pairs.sample(frac=1, replace=True, random_state=seed) for seed in range(500))
    low, high = np.quantile([sample.corr("spearman").iloc[0, 1] for sample in samples], [0.025, 0.975])
    print(f"{name}: {pairs.corr('spearman').iloc[0, 1]:.3f} ({low:.3f} to {high:.3f}), n = {len(pairs):,}")


def main():
    rows = genes().query("split == 'test'")
    inputs = {"with exons": FOLDER / "genes.bed12.gz", "FASTA alone": None}
    every = {
        name: rnafate.predict(FOLDER / "genes.fa.gz", annotation=exons, assays=True).set_index("id")
        for name, exons in inputs.items()
    }
    print(
        pd.DataFrame({name: split_figures(found.loc[rows.index], rows) for name, found in every.items()})
        .round(3)
        .to_string()
    )

    found, measured = every["with exons"], measurements()
    for kind, some in rows.groupby(np.where(rows["coding"], "coding", "noncoding")):
        show_interval(f"ENCODE, {kind}", found["nuclear_ratio"], nuclear_ratios(some.index))
    show_interval(
        "membrane fraction", found["membrane_ratio"], measured["membrane_ratio"][rows.index[rows["coding"]]]
    )

    # These assays were never learned from, and here neither were the genes.
    unseen, cortex = found.drop(training_genes().index), table("genome_wide/cortex").set_index("gene_id")
    for age in ("adult", "prenatal"):
        show_interval(f"cortex, {age}", unseen["nuclear_ratio"], cortex[f"{age}_log2_nuc_over_cyt"])
    isoforms = table("genome_wide/isoform_membrane").set_index("transcript_id")
    membrane = rnafate.predict(FOLDER / "isoform_membrane.fa.gz").set_index("id")["membrane_ratio"]
    show_interval(
        "isoform_membrane", membrane, isoforms["membrane_dmso"][isoforms["gene_id"].isin(unseen.index)]
    )
    tiles = table("genome_wide/reporter_tiles")
    show_interval(
        "reporter_tiles",
        rnafate.predict(tiles[["id", "sequence"]])["p_nuclear"],
        tiles["log2_nuc_over_total_rep12"],
    )
    mitochondrial = genes().index[genes()["chrom"] == "chrM"]
    for name, found in every.items():
        print(
            f"mitochondrial genes, {name}:",
            found["location"][mitochondrial].value_counts(dropna=False).to_dict(),
        )


if __name__ == "__main__":
    main()
