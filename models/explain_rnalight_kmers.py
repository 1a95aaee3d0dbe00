"""How the k-mers of the rnalight recipe agree with those that RNAlight published.

As in the paper, a model is explained on the RNAs that it learned from. A second model, which differs only in
its random seed, shows how much agreement there can be.
"""

import tempfile
from pathlib import Path

from localization_data import DATA, table

import rnafate


def kmers(name, seed, folder):
    transcripts, model = DATA / name / "train.fa.gz", Path(folder, "model")
    rnafate.train(transcripts, DATA / name / "train.tsv.gz", model, recipe="rnalight", folds=2, seed=seed)
    features = rnafate.explain(transcripts, model=model, top=1)["features"]
    return features.set_index(features["feature"].str.removeprefix("rna:"))


def compare(title, ours, theirs):
    theirs = theirs.loc[ours.index]
    flagged = theirs["important"] == 1
    both = flagged & (ours["important"] == 1) & (ours["direction"] == theirs["direction"])
    same_sign = ours["pcc"][flagged] * theirs["pcc"][flagged] > 0
    importance, pcc = (ours[column].corr(theirs[column]) for column in ("importance", "pcc"))
    print(
        f"{title}: {both.sum()} of its {flagged.sum()} important k-mers are among our "
        f"{ours['important'].sum()} (by chance: {flagged.mean() * ours['important'].sum():.1f}), and "
        f"{same_sign.sum()} have our sign; over all k-mers, r = {importance:.2f} for importance and "
        f"{pcc:.2f} for PCC",
        flush=True,
    )


for name in ("rnalight_lncrna", "rnalight_mrna"):
    published = table(f"motifs/{name}_kmer_importance", index_col="kmer")
    published["importance"] = published["mean_abs_shap"]
    published["direction"] = published["loc_group"].map({"nuc": "toward", "cyto": "away"})
    published["important"] = published["direction"].notna().astype(int)
    with tempfile.TemporaryDirectory() as scratch:
        first = kmers(name, 0, scratch)
        compare(f"{name}, the paper", first, published)
        compare(f"{name}, another seed", first, kmers(name, 1, scratch))
