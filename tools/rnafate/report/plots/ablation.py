"""Plots of the three tables of `ablate`. Each table is enough for its own."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pandas as pd

from rnafate.report.plots.charts import WIDTH, Plot, bars, legend, panel, rows_panel
from rnafate.report.plots.figures import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    RED,
    Drawing,
    Picture,
    as_picture,
    new_figure,
    shortened,
)
from rnafate.report.sections.ablation_findings import flagged_pwms, leading_label, single_motifs
from rnafate.report.wording import SEGMENT_NAMES, as_rna, place

MOST_BARS = 15
MOST_TRACKS = 10
MOST_POINTS = 5000
SEGMENT_COLOURS = {"utr5": GREEN, "cds": BLUE, "utr3": ORANGE}
UNIT = "mean change in probability"


@as_picture
def _segment_bars(tests: pd.DataFrame, group: str, fdr: float) -> Drawing:
    labels = list(dict.fromkeys(tests["label"]))[: 2 * MOST_BARS]
    figure, axes = rows_panel(
        f"Masking a segment, in RNAs that {'go' if group == 'positive' else 'do not go'} there",
        [place(label) for label in labels],
    )
    figure.set_figheight(1.5 + 0.36 * len(labels))
    for shift, (segment, colour) in enumerate(SEGMENT_COLOURS.items(), -1):
        rows = tests[(tests["change"] == segment) & (tests["group"] == group)].drop_duplicates("label")
        rows = rows.set_index("label").reindex(labels)
        drawn = axes.barh(np.arange(len(labels)) + 0.27 * shift, rows["delta"].fillna(0), 0.26, color=colour)
        axes.bar_label(drawn, np.where(rows["fdr"] <= fdr, "\N{BULLET}", ""), padding=2, fontsize=8)
    axes.axvline(0, color=INK, linewidth=0.6)
    axes.use_sticky_edges = False
    axes.locator_params(axis="x", nbins=5)
    axes.set_xlabel(f"{UNIT} (\N{BULLET} FDR ≤ {fdr:g})")
    legend(figure, {SEGMENT_NAMES[segment]: colour for segment, colour in SEGMENT_COLOURS.items()})
    return figure


def _change_bars(title: str, names: "pd.Series[str]", rows: pd.DataFrame, fdr: float) -> Picture:
    return bars(
        title,
        [f"{shortened(name, 24)} · {place(label)}" for name, label in zip(names, rows["label"], strict=True)],
        rows["delta"].to_numpy(float),
        UNIT,
        [f"n={count:,.0f}" for count in rows["rnas"]],
        np.where(rows["fdr"] <= fdr, BLUE, GREY),
        {f"beats random words (FDR ≤ {fdr:g})": BLUE, "does not": GREY},
    )


@as_picture
def _before_and_after(tests: pd.DataFrame) -> Drawing:
    labels = list(dict.fromkeys(tests["label"]))[: 2 * MOST_BARS]
    figure, axes = rows_panel("Retaining an intron", [place(label) for label in labels])
    for change, colour, shift in (("retained_intron", RED, -0.14), ("retained_intron_stop", BLUE, 0.14)):
        rows = tests[(tests["change"] == change) & (tests["group"] == "all")].drop_duplicates("label")
        rows, places = rows.set_index("label").reindex(labels), np.arange(len(labels)) + shift
        axes.hlines(places, rows["before"], rows["after"], color=colour, linewidth=1)
        axes.scatter(rows["before"], places, 50, GREY, marker="|")
        axes.scatter(rows["after"], places, 18, colour, zorder=3)
    axes.set(xlim=(0, 1), xlabel="mean probability")
    legend(figure, {"spliced": GREY, "intron counted as CDS": RED, "CDS ends at a stop": BLUE})
    return figure


def _significant_first(rows: pd.DataFrame, fdr: float) -> pd.DataFrame:
    return rows.iloc[np.argsort(~(rows["fdr"].to_numpy() <= fdr), kind="stable")[:MOST_BARS]]


def _excerpt(top: pd.DataFrame, rows: pd.DataFrame) -> str:
    return f"{len(top)} of {len(rows):,} effects: any significant ones, and then the largest of the others."


def tests_plots(tests: pd.DataFrame, fdr: float) -> Iterator[Plot]:
    for method, rows in tests.dropna(subset="delta").groupby("method"):
        if method == "segments":
            for group, verb in (("positive", "go"), ("negative", "do not go")):
                caption = f"Each segment is masked with N in the RNAs that {verb} to a place."
                yield Plot(f"ablation_segments_{group}", caption, _segment_bars(rows, group, fdr))
        elif method == "motifs":
            top = _significant_first(single := single_motifs(rows), fdr)
            picture = _change_bars("Masking one motif", top["consensus"].map(as_rna), top, fdr)
            yield Plot("ablation_motifs", f"{_excerpt(top, single)} n: RNAs that hold the motif.", picture)
        elif method == "pwms" and len(flagged := flagged_pwms(rows)):
            top = _significant_first(flagged, fdr)
            names = top["name"].map(lambda name: shortened(name, 12)) + " " + top["consensus"].map(as_rna)
            picture = _change_bars("Masking a protein's binding sites", names, top, fdr)
            yield Plot("ablation_pwms", f"{_excerpt(top, flagged)} n: positive RNAs with a site.", picture)
        elif method == "introns":
            picture = _before_and_after(rows)
            yield Plot("ablation_introns", "Each gene counts once, by the mean over its introns.", picture)


@as_picture
def _track(windows: pd.DataFrame) -> Drawing:
    figure, axes = panel(f"A sliding mask along {windows['id'].iloc[0]}", 3.3)
    middles, deltas = (windows["start"] + windows["end"]).to_numpy(float) / 2, windows.filter(regex="^delta_")
    moved = deltas.abs().max().sort_values(ascending=False).index[:3]
    for column, colour in zip(moved, (RED, BLUE, GREEN), strict=False):
        label = column.removeprefix("delta_")
        name = f"{shortened(place(label), 28)} ({windows[f'before_{label}'].iloc[0]:.2f})"
        axes.plot(middles, deltas[column], "-" if len(windows) > 1 else "o", color=colour, label=f" {name}")
    if len(coding := middles[(windows["segment"] == "cds").to_numpy(bool)]):
        axes.axvspan(coding.min(), coding.max(), color=GREY, alpha=0.18, linewidth=0, label=" CDS")
    axes.axhline(0, color=INK, linewidth=0.6)
    axes.set(xlim=(0, windows["end"].max()), xlabel="middle of the mask (nt)", ylabel="change in probability")
    figure.legend(loc="outside lower center", ncols=2, fontsize=8.5)
    return figure


@as_picture
def _retention_points(changes: pd.DataFrame, label: str) -> Drawing:
    figure, axes = panel(f"Probability of {place(label)}, intron by intron", 3.4)
    before, delta = changes[f"before_{label}"].to_numpy(float), changes[f"delta_{label}"].to_numpy(float)
    axes.scatter(before, before + delta, 9, np.where(delta > 0, RED, BLUE), alpha=0.45, linewidths=0)
    axes.axline((0, 0), slope=1, color=INK, linewidth=0.6)
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="spliced", ylabel="retained, counted as CDS")
    return figure


def changes_plots(changes: pd.DataFrame) -> Iterator[Plot]:
    made = changes[changes["status"] == "ok"]
    tracks = made[made["change"] == "window"].groupby("id", sort=False)
    for number, (_, windows) in enumerate(islice(tracks, MOST_TRACKS), 1):
        caption = "A dip marks a stretch that sends the RNA there. The intact probability is in brackets."
        yield Plot(f"ablation_windows_{number}", caption, _track(windows))
    if len(retained := made[made["change"] == "retained_intron"]):
        label = leading_label(made.filter(regex="^delta_").columns.str.removeprefix("delta_").to_series())
        picture = _retention_points(retained.sample(min(len(retained), MOST_POINTS), random_state=0), label)
        yield Plot("ablation_introns_each", "Above the line, retention raises the probability.", picture)


@as_picture
def _null_distributions(random_sets: pd.DataFrame) -> Drawing:
    sets = list(islice(random_sets.groupby("change", sort=False), 24))
    columns = min(len(sets), 2)
    rows = -(-len(sets) // columns)
    figure = new_figure(WIDTH, 1.1 + 1.05 * rows)
    figure.suptitle("The motifs (line) against random sets of motifs", x=0.01, ha="left")
    figure.supxlabel("change in probability, in standard errors", fontsize=9.5)
    for at, (name, drawn) in enumerate(sets, 1):
        axes, first = figure.add_subplot(rows, columns, at), drawn.iloc[0]
        axes.hist(drawn["random_t"], 30, color=GREY, histtype="stepfilled")
        axes.axvline(first["sample_t"], color=RED)
        direction = "away from" if str(name).startswith("all:away:") else "toward"
        axes.set_title(shortened(f"{direction} {place(first['label'])}"), fontsize=8.5, fontweight="normal")
        axes.set_yticks([])
        axes.spines["left"].set_visible(False)
    return figure


def random_sets_plots(random_sets: pd.DataFrame) -> Iterator[Plot]:
    if len(random_sets):
        caption = "Motifs that matter lie to the left if they point toward a place, to the right if away."
        yield Plot("ablation_random_sets", caption, _null_distributions(random_sets))


def draw_ablation(
    changes: pd.DataFrame,
    tests: pd.DataFrame,
    random_sets: pd.DataFrame | None,
    fdr: float,
    folder: Path,
    kind: str,
) -> None:
    random = () if random_sets is None else random_sets_plots(random_sets)
    for plot in chain(tests_plots(tests, fdr), changes_plots(changes), random):
        plot.picture.save(folder, plot.name, kind)
