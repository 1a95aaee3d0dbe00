"""The report's sections on how good a model is."""

import re

import numpy as np
import pandas as pd

from rnafate.formats.tables.columns import table_error
from rnafate.report.plots.charts import Plot, legend, panel, rows_panel
from rnafate.report.plots.figures import BLUE, GREY, INK, ORANGE, Drawing, as_picture, shortened
from rnafate.report.sections.section import MOST_LABELS, Section
from rnafate.report.wording import place
from rnafate.wording import counted, percent

METRICS = {"auroc": "AUROC", "auprc": "AUPRC", "mcc": "MCC", "f1": "F1"}
METRICS |= {"spearman": "Spearman correlation", "pearson": "Pearson correlation"}
PLOTTED = ("auroc", "auprc", "spearman")
PARTS = {"sequence": "from sequence alone", "exons": "with exon structure"}
TREES = {"truth": "the labels", "predictions": "the predictions", "other": "the other predictions"}
CHANCE = {"auroc": 0.5, "spearman": 0, "pearson": 0}
SCALE = "0.5 is chance and 1 is perfect"

_NEWICK = re.compile(r"[(),]|:[^(),;]*|'(?:[^']|'')*'|[^(),:;']+")


@as_picture
def _dots(title: str, names: list[str], rows: pd.DataFrame, unit: str, chance: float | None) -> Drawing:
    figure, axes = rows_panel(title, names)
    rows, places = rows.reindex(columns=["value", "low", "high", "other"]), np.arange(len(rows))
    axes.hlines(places, rows["low"], rows["high"], color=BLUE, linewidth=3, alpha=0.35)
    axes.scatter(rows["value"], places, color=BLUE, zorder=3, clip_on=False)
    for at, value in enumerate(rows["value"]):
        axes.text(1.03, at, f"{value:.2f}", va="center", transform=axes.get_yaxis_transform())
    if rows["other"].notna().any():
        axes.scatter(rows["other"], places, color=ORANGE, marker="D", s=22, zorder=2, clip_on=False)
        legend(figure, {"this model": BLUE, "the other": ORANGE})
    if chance is not None:
        axes.axvline(chance, color=GREY, linestyle=":")
    axes.set(xlim=(min(rows.min().min() - 0.02, 0 if chance is None else chance - 0.05), 1), xlabel=unit)
    return figure


def _label_names(rows: pd.DataFrame) -> list[str]:
    return ["mean of all" if label == "macro" else place(str(label)) for label in rows["label"]]


def _spread(rows: pd.DataFrame, name: str) -> list[str]:
    if len(rows := rows[rows["label"] != "macro"].sort_values("value")) < 2:
        return []
    worst, best = (
        f"{place(row['label'])} ({name} {row['value']:.2f})" for row in (rows.iloc[0], rows.iloc[-1])
    )
    return [f"It does best for {best} and worst for {worst}."]


def evaluation(table: pd.DataFrame) -> Section:
    given = table.dropna(subset=["value", "label"])
    whole = given[given["lengths"] == "all"] if "lengths" in given else given
    metric = next((metric for metric in METRICS if (whole["metric"] == metric).any()), None)
    if metric is None:
        return Section(["The evaluation has no metric that could be computed."])
    rows, name = whole[whole["metric"] == metric], METRICS[metric]
    lead = rows.iloc[int((rows["label"] == "macro").argmax())]
    what = f"the mean {name}" if lead["label"] == "macro" else f"the {name} for {place(lead['label'])}"
    interval = "" if pd.isna(lead["low"]) else f" (interval {lead['low']:.2f} to {lead['high']:.2f})"
    finding = f"On {counted(lead['n'], 'labelled record')}, {what} is {lead['value']:.2f}{interval}"
    if metric == "auroc":
        finding += f": a positive outscores a negative {percent(lead['value'])} of the time"
    findings = [finding + "."]
    if lead.get("in_training", 0) > 0:
        findings.append(
            f"The model learned from {lead['in_training']:,.0f} more or their relatives; those are left out."
        )
    if len(covered := whole[whole["metric"] == "coverage"]):
        findings.append(
            f"The 80% intervals hold {percent(covered['value'].iloc[-1])} of the measured numbers."
        )
    if pd.notna(lead.get("difference")):
        clear = lead.get("difference_low", np.nan) > 0 or lead.get("difference_high", np.nan) < 0
        verdict = (
            ("better than" if lead["difference"] > 0 else "worse than") if clear else "not clearly apart from"
        )
        findings.append(f"That is {verdict} the other predictions ({lead['difference']:+.3f}).")
    plots = []
    for shown in [
        one for one in METRICS if (whole["metric"] == one).any() and (one in PLOTTED or one == metric)
    ]:
        some = whole[whole["metric"] == shown].head(2 * MOST_LABELS)
        picture = _dots(
            f"{METRICS[shown]} of each label", _label_names(some), some, METRICS[shown], CHANCE.get(shown)
        )
        caption = f"Bands are bootstrap intervals{f'; {SCALE}' * (shown == 'auroc')}."
        plots.append(Plot(shown, caption, picture))
    ranges = given[(given["metric"] == metric) & (given["label"] == lead["label"])].head(2 * MOST_LABELS)
    if len(ranges) > 1 and "lengths" in ranges:
        picture = _dots(
            f"{name} by length (nt)", ranges["lengths"].tolist(), ranges, name, CHANCE.get(metric)
        )
        plots.append(Plot("by_length", f"{what[0].upper()}{what[1:]}, in each range of lengths.", picture))
    headline = f"{lead['value']:.2f}", name + f", where {SCALE}" * (metric == "auroc")
    return Section(findings + _spread(rows, name), plots, headline=headline)


def training(table: pd.DataFrame) -> Section:
    findings, plots, headline = [], [], None
    for metric, scale in ("auroc", SCALE), ("spearman", "0 is chance and 1 is perfect"):
        given, name = table.assign(value=table.get(metric)).dropna(subset=["value", "label"]), METRICS[metric]
        for part, rows in given.groupby("part", sort=False):
            words, mean = PARTS.get(str(part), str(part)), rows["value"].mean()
            what = f"the mean {name}" if len(rows) > 1 else f"the {name} for {place(rows['label'].iloc[0])}"
            findings.append(
                " ".join([f"In cross-validation {words}, {what} is {mean:.2f}.", *_spread(rows, name)])
            )
            rows = rows.head(2 * MOST_LABELS)
            picture = _dots(f"Cross-validation, {words}", _label_names(rows), rows, name, CHANCE[metric])
            plots.append(
                Plot("cross_validation", f"On held-out folds of the training set; {scale}.", picture)
            )
            headline = headline or (f"{mean:.2f}", f"cross-validated {name}, where {scale}")
    return Section(findings, plots, headline=headline)


def _branches(newick: str) -> tuple[list[str], list[tuple[list[float], list[float]]]]:
    """The leaves, and the lines (heights, rows) that join them."""
    leaves: list[str] = []
    lines: list[tuple[list[float], list[float]]] = []
    open_nodes: list[list[list[float]]] = [[]]  # each child as its height, row and parent's height
    for token in _NEWICK.findall(newick):
        if token == "(":
            open_nodes.append([])
        elif token == ")":
            children = open_nodes.pop()
            row = sum(child[1] for child in children) / len(children)
            lines += [([low, high, high], [at, at, row]) for low, at, high in children]
            open_nodes[-1].append([children[0][2], row, children[0][2]])
        elif token.startswith(":"):
            open_nodes[-1][-1][2] += float(token[1:])
        elif token != ",":
            open_nodes[-1].append([0, len(leaves), 0])
            leaves.append(token[1:-1].replace("''", "'") if token.startswith("'") else token)
    return leaves, lines


@as_picture
def _tree(title: str, leaves: list[str], lines: list[tuple[list[float], list[float]]]) -> Drawing:
    figure, axes = panel(title, min(1.2 + 0.25 * len(leaves), 12))
    for heights, rows in lines:
        axes.plot(heights, rows, color=INK, linewidth=1)
    axes.set_yticks(range(len(leaves)), [shortened(place(leaf)) for leaf in leaves])
    axes.set(xlim=(0, None), xlabel="cosine distance")
    axes.spines["left"].set_visible(False)
    return figure


def clustering(table: pd.DataFrame) -> Section:
    findings, plots = [], []
    for row, (tree, distance, newick) in enumerate(
        table[["tree", "robinson_foulds", "newick"]].to_numpy()[:3]
    ):
        try:
            leaves, lines = _branches(str(newick))
        except (IndexError, ValueError, ZeroDivisionError) as error:
            raise table_error(table, "the tree is not in Newick format; run evaluate again", row) from error
        name = TREES.get(tree, str(tree))
        picture = _tree(f"Compartments by {name}", leaves, lines)
        plots.append(Plot("tree", "Compartments that share RNAs join early.", picture))
        if tree != "truth":
            how = f"differently from the labels (Robinson-Foulds distance {distance:.0f})"
            findings.append(
                f"{name.capitalize()} group the compartments {how if distance else 'as the labels do'}."
            )
    return Section(findings, plots)
