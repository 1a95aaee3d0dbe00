"""Rebuild the comparison tables of RNAlight, RNA-GPS and IntronOrNot, as docs/comparisons.md shows them.

RNAFATE_DATA=path/to/data python models/paper_tables.py [SECTION ...]
"""

import argparse
import logging
import time
from functools import cached_property

import numpy as np
import pandas as pd
import paper_comparators as comparators
from localization_accuracy import peer_predictions
from localization_data import DATA, ROOT, labels_of, table, with_sequences, without_test_genes

import rnafate
from rnafate.formats.tables.features import RECORD_COLUMNS
from rnafate.introns.evidence.gather import EvidenceFiles
from rnafate.learn.training.cross_validation import assign_folds
from rnafate.learn.training.fit import Examples
from rnafate.localization.features.block import shares
from rnafate.localization.relatives import related_groups, sketch
from rnafate.sequence.kmers import count_kmers, kmer_names
from rnafate.stats.clustering import cluster, robinson_foulds

log = logging.getLogger("paper_tables")

HEADINGS = {"auroc": "AUROC", "auprc": "AUPRC", "mcc": "MCC", "f1": "F1"}
SEGMENTS = {"utr5": "5' UTR", "cds": "CDS", "utr3": "3' UTR"}
OTHER_PROGRAMS = {
    "rnalight_lncrna": {"rnalight": "RNAlight", "iloc_lncrna": "iLoc-lncRNA", "lnclocator": "lncLocator"},
    "rnalight_mrna": {"rnalight": "RNAlight", "iloc_mrna": "iLoc-mRNA", "mrnaloc": "mRNALoc"},
}


def print_table(title, header, rows):
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |")


def gene_groups(rows):
    sketches = [sketch(sequence.encode()) for sequence in rows["sequence"]]
    return related_groups(sketches, [[gene if gene == gene else None for gene in rows["gene_id"]]])


class Benchmark:
    """One of the papers' splits."""

    def __init__(self, name, sample):
        self.name, self.labels = name, labels_of(name)
        train = without_test_genes(with_sequences(f"{name}/train"), name)
        self.train = train.sample(sample, random_state=0) if sample else train
        self.test = with_sequences(f"{name}/test")
        self.truth = self.test[["id", *self.labels]]

    @cached_property
    def novel(self):
        """Which test rows have no relative among any model's training rows."""
        extra = [with_sequences("rnagps/train_extra")] if self.name == "rnagps" else []
        groups = gene_groups(pd.concat([self.test, with_sequences(f"{self.name}/train"), *extra]))
        related = np.isin(groups[: len(self.test)], groups[len(self.test) :])
        # RNA-GPS's own training fold held some of its test genes.
        return ~related & np.asarray(self.test.get("gene_in_paper_train", 0) == 0)

    def task(self, features):
        """`features` takes rows to a table of numbers."""
        train, test = features(self.train), features(self.test)
        targets = self.train[self.labels].to_numpy(float)
        examples = Examples(list(train.columns), self.labels, train.to_numpy(np.float32), targets)
        fold = assign_folds(examples, gene_groups(self.train), comparators.FOLDS, seed=0)
        return comparators.Task(examples, fold, test.to_numpy(np.float32))

    def predictions(self, scores):
        return pd.DataFrame(scores, columns=[f"p_{label}" for label in self.labels]).assign(
            id=self.test["id"]
        )

    def bundled(self):
        folder = DATA / self.name
        return {
            "rnafate, bundled": rnafate.predict(folder / "test.fa.gz"),
            "rnafate, bundled, with exons": rnafate.predict(
                folder / "test.fa.gz", annotation=folder / "test.bed12.gz"
            ),
        }


def recipe(name, extras=()):
    return lambda rows: rnafate.featurize(rows, recipe=name, extras=extras).drop(columns=list(RECORD_COLUMNS))


def deeplncrna_features(rows):
    sequences = [sequence.encode() for sequence in rows["sequence"]]
    kmers = [
        pd.DataFrame(shares(count_kmers(sequences, (k,))), columns=kmer_names((k,))) for k in range(2, 6)
    ]
    return pd.concat([*kmers, recipe("rnalight", ["rbp"])(rows).filter(regex="^rbp_")], axis=1)


def run(name, comparator, *arguments):
    log.info("%s", name)
    began = time.process_time()
    scores = comparator(*arguments)
    log.info("  %.0f s of CPU", time.process_time() - began)
    return scores


def metrics(predictions, truth, names, with_interval="auroc"):
    """The cells of a table's row, as the mean over labels."""
    found = rnafate.evaluate(predictions, truth)
    found = found[found["label"] == found["label"].iloc[-1]].set_index("metric")
    return [
        "" if np.isnan(value) else f"{value:.3f}" + f" ({low:.3f} to {high:.3f})" * (name == with_interval)
        for name, (value, low, high) in found.loc[list(names), ["value", "low", "high"]].iterrows()
    ]


def headings(names):
    return [HEADINGS.get(name, name.replace("_", " ")) for name in names]


def nucleus_or_cytoplasm(name, title, sample):
    data = Benchmark(name, sample)
    kmers = data.task(recipe("rnalight"))
    fitted = {
        "logistic regression": (comparators.logistic_regression, kmers),
        "SVM": (comparators.svm, kmers),
        "boosted trees (XGBoost)": (comparators.trees, kmers, "rnalight", "xgboost"),
        "DeepLncRNA-style network": (comparators.network, data.task(deeplncrna_features)),
        "RNAlight's recipe (LightGBM)": (comparators.trees, kmers, "rnalight"),
    }
    models = {model: data.predictions(run(model, *how)) for model, how in fitted.items()}
    stored = table(f"{name}/test_peer_predictions")
    for column, program in OTHER_PROGRAMS[name].items():
        calls = stored[["id"]].assign(call_nuclear=stored[f"{column}_pred_label"])
        models[f"{program}, as published"] = peer_predictions(name) if column == "rnalight" else calls
    shown = ("accuracy", "sensitivity", "specificity", "mcc", "f1", "auroc")
    curves = table(f"{name}/test_peer_roc").groupby("tool")
    areas = {tool: np.trapezoid(curve["tpr"], curve["fpr"]) for tool, curve in curves}
    areas = {f"{OTHER_PROGRAMS[name][tool]}, as published": f"{area:.3f}" for tool, area in areas.items()}
    rows = []
    for model, predictions in (models | data.bundled()).items():
        *rates, auroc = metrics(predictions, data.truth, shown)
        novel = metrics(predictions, data.truth[data.novel], ["auroc"], None)
        rows.append([model, *rates, auroc or areas.get(model, ""), *novel])
    print_table(
        f"{title}: {len(data.train):,} to train, {len(data.test)} to test",
        ["", *headings(shown), f"AUROC, {data.novel.sum()} unrelated"],
        rows,
    )


def collapsed_compartments(data, segments, deep):
    """RNA-GPS against DeepLncRNA, which knows only two classes, on the RNAs that keep to one side."""
    train, test = (
        comparators.sides(data.labels, rows[data.labels].to_numpy()) for rows in (data.train, data.test)
    )
    one_sided = train.sum(axis=1) == 1
    truth = data.test[["id"]].assign(nuclear=test[:, 0].astype(int))[test.sum(axis=1) == 1]
    rows = []
    for model, comparator, task in (
        ("DeepLncRNA-style network", comparators.network, deep),
        ("RNA-GPS's recipe (forest)", comparators.forest, segments),
    ):
        scores = run(model, comparator, task.with_labels(["nuclear"], train[:, :1], one_sided))
        rows.append(
            [model, *metrics(data.test[["id"]].assign(p_nuclear=scores[:, 0]), truth, ["auroc", "auprc"])]
        )
    title = f"APEX-seq as nucleus or cytoplasm: {one_sided.sum():,} to train, {len(truth)} to test"
    print_table(title, ["", "AUROC", "AUPRC"], rows)


def compartments(sample):
    data = Benchmark("rnagps", sample)
    segments, deep = data.task(recipe("rnagps")), data.task(deeplncrna_features)
    scores = dict(
        zip(("half-guessing", "tiered forests"), run("tiers", comparators.two_tiers, segments), strict=True)
    )
    fitted = {
        "logistic regression": (comparators.logistic_regression, segments),
        "SVM": (comparators.svm, segments),
        "boosted trees (XGBoost)": (comparators.trees, segments, "rnagps", "xgboost"),
        "DeepLncRNA-style network": (comparators.network, deep),
    }
    for segment, words in SEGMENTS.items():
        own = np.char.startswith(segments.train.features, f"{segment}:")
        fitted[f"forest, {words} alone"] = (comparators.forest, segments.with_features(own))
    fitted["forest, no segments"] = (comparators.forest, data.task(recipe("rnalight")))
    fitted["RNA-GPS's recipe (forest)"] = (comparators.forest, segments)
    scores |= {model: run(model, *how) for model, how in fitted.items()}
    models = {model: data.predictions(values) for model, values in scores.items()}
    columns = {label: f"p_{label}" for label in data.labels}
    models["RNA-GPS, as published"] = peer_predictions("rnagps")
    models["its GRU, as published"] = table("rnagps/test_peer_predictions_gru").rename(columns=columns)
    true_tree = cluster(pd.concat([data.test, table("rnagps/train")])[data.labels].to_numpy(float))
    shown = ("auroc", "auprc")
    print_table(
        f"Eight compartments: {len(data.train):,} to train, {len(data.test)} to test",
        [
            "",
            *headings(shown),
            *(f"{one}, {data.novel.sum()} unrelated" for one in headings(shown)),
            "tree distance",
        ],
        [
            [
                model,
                *metrics(predictions, data.truth, shown),
                *metrics(predictions, data.truth[data.novel], shown, None),
                robinson_foulds(true_tree, cluster(predictions[list(columns.values())].to_numpy(float))),
            ]
            for model, predictions in (models | data.bundled()).items()
        ],
    )
    collapsed_compartments(data, segments, deep)


def introns(_):
    folder = ROOT / "introns/ion_benchmark"
    stored = pd.read_csv(folder / "labels.tsv.gz", sep="\t")
    names = pd.DataFrame({"name": stored["id"]})
    models = {
        f"annotators' filters, {source}": names.assign(
            call=np.where(stored[f"filter_{source.lower()}"] == "ACCEPTED", "real", "artifact")
        )
        for source in ("Intropolis", "recount3")
    }
    models["Splam"] = names.assign(score=stored[["splam_donor", "splam_acceptor"]].min(axis=1))
    for mode in ("high-recall", "standard", "high-precision"):
        models[f"IntronOrNot, {mode}"] = names.assign(score=stored[f"ion_{mode.replace('-', '_')}"])
    for how, junctions in (("sequence alone", []), ("with recount3", [folder / "recount3.bed"])):
        scored = rnafate.score_introns(
            folder / "introns.bed", folder / "windows.fa.gz", EvidenceFiles(junctions=junctions)
        )
        models[f"rnafate intron-score, {how}"] = scored[["name", "score", "call"]]
    truth = names.assign(real=stored["label"])
    shown = (
        "accuracy",
        "balanced_accuracy",
        "precision",
        "sensitivity",
        "false_positive_rate",
        "mcc",
        "auroc",
    )
    print_table(
        f"Introns: {truth['real'].sum()} accepted by annotators, {(truth['real'] == 0).sum()} rejected",
        ["", *headings(shown)],
        [
            [model, *metrics(predictions, truth, shown, "balanced_accuracy")]
            for model, predictions in models.items()
        ],
    )


SECTIONS = {
    "lncrna": lambda sample: nucleus_or_cytoplasm("rnalight_lncrna", "lncRNAs", sample),
    "mrna": lambda sample: nucleus_or_cytoplasm("rnalight_mrna", "mRNAs", sample),
    "compartments": compartments,
    "introns": introns,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)"
    )
    parser.add_argument("--sample", type=int, metavar="N", help="train on N rows only, to try the script out")
    options = parser.parse_args()
    if not set(options.sections) <= set(SECTIONS):
        parser.error(f"choose from {', '.join(SECTIONS)}")
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    logging.getLogger("rnafate").setLevel(logging.WARNING)
    for name in options.sections or SECTIONS:
        SECTIONS[name](options.sample)


if __name__ == "__main__":
    main()
