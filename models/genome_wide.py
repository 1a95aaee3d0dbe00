"""The genome-wide measurements as one table, and the genes that a bundled model may learn from."""

from functools import cache

import numpy as np
import pandas as pd
from localization_data import COMPARTMENTS, DATA, SETS, table, with_sequences

from rnafate.formats.transcripts import read_transcripts
from rnafate.localization.relatives import related_groups, sketch

FOLDER = DATA / "genome_wide"
LINES = ["HepG2", "MCF-7", "GM12878", "HeLa-S3", "SK-N-SH", "IMR-90", "K562", "H1", "A549"]
ENCODE = {line: "encode_" + line.lower().replace("-", "") for line in LINES}
APEX = [f"apex_{place}" for place in COMPARTMENTS]
FOLDS = 5


def assay(name):
    return table(f"genome_wide/{name}").drop_duplicates("gene_id").set_index("gene_id")


@cache
def genes():
    """One row for each gene, with its `rna`: a transcript, with exons where they are known."""
    rows = table("genome_wide/genes").set_index("id")
    transcripts = read_transcripts(FOLDER / "genes.fa.gz", FOLDER / "genes.bed12.gz")
    return rows.assign(rna=list(transcripts), coding=rows["cds_start"].notna())


@cache
def training_genes():
    """The `train` split, less the relatives of any other gene or of a paper's test sequence, in folds.

    A fold is made of whole chromosomes, and relatives on two chromosomes go with the first of them.
    """
    rows, papers = genes(), pd.concat([with_sequences(f"{name}/test") for name in SETS])
    sequences = [rna.sequence for rna in rows["rna"]] + [text.encode() for text in papers["sequence"]]
    names = [
        pd.concat([rows[column], papers[column]]).replace({np.nan: None}) for column in ("gene", "gene_id")
    ]
    family = related_groups(list(map(sketch, sequences)), [column.tolist() for column in names])
    held_out = np.append(rows["split"] != "train", np.ones(len(papers), bool))
    rows = rows.assign(family=family[: len(rows)])
    rows = rows[~rows["family"].isin(family[held_out])]
    sizes, fold_of = np.zeros(FOLDS), {}
    for chrom, size in rows["chrom"].fillna("unknown").value_counts().items():
        fold_of[chrom] = sizes.argmin()
        sizes[fold_of[chrom]] += size
    return rows.assign(
        fold=rows["chrom"].fillna("unknown").map(fold_of).groupby(rows["family"]).transform("first")
    )


@cache
def measurements():
    """Every gene by every assay. Positive is nuclear, or enriched. Only `train` genes set any centre."""
    rows = genes()
    training = rows.index[rows["split"] == "train"]
    lines = -assay("encode_fractions")[LINES].rename(columns=ENCODE)
    lines -= lines.reindex(training).median()
    apex, rip, shares = assay("apex_seq"), assay("apex_rip"), assay("lorna_sedimentation")
    granules, bodies = assay("tis_granule"), assay("p_body")
    columns = {"encode": lines.mean(axis=1), "encode_lines": lines.count(axis=1), **lines}
    for place in COMPARTMENTS:
        change, padj = apex[f"{place}_log2fc"], apex[f"{place}_padj"]
        columns[f"apex_{place}"] = change.where(padj.notna())
        columns[f"enriched_{place}"] = ((change > 0) & (padj < 0.05)).astype(float)
    for place in ("nucleus", "cytosol", "er"):
        columns[f"rip_{place}"] = rip[f"{place}_log2fc"].where(rip[f"{place}_input_fpkm"] >= 1)
    for place in ("nucleus", "membrane", "mitochondrion"):
        columns[f"lorna_{place}"] = np.log2((shares[place] + 0.02) / (shares["cytosol"] + 0.02))
    papers = [table(f"{name}/train").drop_duplicates("gene_id").set_index("gene_id") for name in SETS[:2]]
    columns |= {
        "lncatlas": 1 - assay("lncatlas_calls").drop(columns="gene").mean(axis=1),
        "rnalight_lncrna": papers[0]["nuclear"],
        "rnalight_mrna": papers[1]["nuclear"],
        "membrane_ratio": assay("membrane_fraction")["log2_membrane_over_cytosol"],
        "membrane_bound": assay("membrane_fraction")["call"].map({"membrane": 1.0}).fillna(0),
        "lorna_membrane_share": assay("lorna_membrane")["membrane_dmso"],
        "er_ribosomes": assay("er_ribosome_profiling")["log2_er_enrichment"],
        "granule_tis": np.log2((granules["pco_tis_granule"] + 0.02) / (granules["pco_cytosol"] + 0.02)),
        "granule_p_body": bodies["log2_enrichment"].where(bodies["control_cpm"] + bodies["p_body_cpm"] >= 2),
        "granule_stress": np.log2(assay("stress_granule").query("fold_change > 0")["fold_change"]),
    }
    found = pd.DataFrame({name: column.reindex(rows.index) for name, column in columns.items()})
    return found.replace([np.inf, -np.inf], np.nan)
