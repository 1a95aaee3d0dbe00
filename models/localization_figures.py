"""How a table of predictions, indexed by gene, fares against the genome-wide measurements."""

import numpy as np
from genome_wide import APEX, genes, measurements
from localization_data import COMPARTMENTS

from rnafate.stats.metrics import auroc


def spearman(predicted, truth):
    return float(predicted.corr(truth, "spearman"))


def area(predicted, truth):
    known = truth.notna() & predicted.notna()
    return float(auroc(predicted[known].to_numpy(float), (truth[known] == 1).to_numpy()))


def nuclear_ratios(index):
    """ENCODE's mean over five or more lines, less that of the median `train` gene."""
    ratios = measurements().query("encode_lines >= 5")["encode"]
    return (ratios - ratios[genes()["split"] == "train"].median()).reindex(index)


def assay_figures(table, rows):
    measured, coding, ratios = measurements().loc[table.index], rows["coding"], nuclear_ratios(table.index)
    return {
        "ENCODE, coding": spearman(table["nuclear_ratio"][coding], ratios),
        "ENCODE, noncoding": spearman(table["nuclear_ratio"][~coding], ratios),
        "membrane fraction, coding": spearman(table["membrane_ratio"][coding], measured["membrane_ratio"]),
        "APEX-seq, coding": float(np.mean([spearman(table[name][coding], measured[name]) for name in APEX])),
        "P-body, coding": spearman(table["granule_p_body"][coding], measured["granule_p_body"]),
        "stress granule, coding": spearman(table["granule_stress"][coding], measured["granule_stress"]),
        "RNAlight's mRNAs (AUROC)": area(table["p_nuclear"], measured["rnalight_mrna"]),
        "RNAlight's lncRNAs (AUROC)": area(table["p_nuclear"], measured["rnalight_lncrna"]),
    }


def headline_figures(table, rows):
    measured, ratios, location = (
        measurements().loc[table.index],
        nuclear_ratios(table.index),
        table["location"],
    )
    enriched = measured[measured.filter(like="enriched_").sum(axis=1) > 0]
    sided = location.isin(["nucleus", "cytosol"]) & ratios.notna()
    ribosomal = rows["gene"].str.fullmatch(r"RP[LS]\d+[AXY]?|RPLP\d|RPSA", na=False)
    areas = [
        area(table[f"p_{place}"][enriched.index], enriched[f"enriched_{place}"]) for place in COMPARTMENTS
    ]
    return {
        "compartments (AUROC)": float(np.mean(areas)),
        "share with a place": float((location.notna() & (location != "mixed")).mean()),
        "on the side of ENCODE's median": float(((ratios > 0) == (location == "nucleus"))[sided].mean()),
        "membrane-bound mRNAs placed at the ER": float(
            (location[measured["membrane_bound"] == 1] == "er").mean()
        ),
        "membrane-bound, of those placed at the ER": float(
            measured["membrane_bound"][location == "er"].mean()
        ),
        "ribosomal-protein mRNAs placed in the cytosol": float((location[ribosomal] == "cytosol").mean()),
    }
