"""The plots of `explain`, drawn from its tables."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Patch
from matplotlib.textpath import text_to_path

from rnafate.formats.tables.tsv import Columns
from rnafate.report.plots.figures import BLUE, DIRECTIONS, GREY, RED, Picture, as_picture, save_all, shortened
from rnafate.report.plots.track import draw_track, verdict
from rnafate.report.wording import place

BARS, POSITION_ROWS = 15, 12
LOW_TO_HIGH = LinearSegmentedColormap.from_list("low to high", [BLUE, "#C8C8C8", RED]).with_extremes(bad="k")
DEPLETED_TO_ENRICHED = LinearSegmentedColormap.from_list("enrichment", ["#5E3C99", "white", "#E66101"])


def _rows(title: str, names: list[str], right: float = 0.3) -> tuple[Figure, Axes]:
    """Axes with a row for each name. Margins are set in inches, as automatic layout doubles the time."""
    names = [shortened(name, 90) for name in names]
    font = FontProperties()
    left = 0.25 + max(text_to_path.get_text_width_height_descent(name, font, False)[0] for name in names) / 70
    width, height = max(left + 4.4 + right, 7), 1.2 + 0.25 * max(len(names), 5)
    figure = Figure(figsize=(width, height))
    axes = figure.add_axes((left / width, 0.55 / height, 1 - (left + right) / width, 1 - 1.2 / height))
    figure.suptitle(title, y=1 - 0.12 / height)
    axes.set(yticks=[], ylim=(len(names) - 0.5, -0.5))
    for row, name in enumerate(names):  # ticks take several times as long to make as plain text
        axes.text(-0.012, row, name, ha="right", va="center_baseline", transform=axes.get_yaxis_transform())
    return figure, axes


def _colour_bar(axes: Axes, ticks: dict[float, str], title: str) -> None:
    drawn = (axes.images or axes.collections)[0]
    bar = axes.figure.colorbar(drawn, cax=axes.inset_axes((1.03, 0.15, 0.025, 0.7)), label=title)
    bar.set_ticks(list(ticks), labels=list(ticks.values()))
    bar.outline.set_linewidth(0)


@as_picture
def draw_bars(features: pd.DataFrame) -> Figure:
    top, (label, unit) = features.head(BARS), features.iloc[0][["label", "unit"]]
    figure, axes = _rows(
        f"The features that matter most for “{shortened(place(label))}”", list(top["description"])
    )
    axes.barh(range(len(top)), top["importance"], color=[DIRECTIONS[way][0] for way in top["direction"]])
    axes.set_xlabel(
        "loss of AUROC when shuffled" if unit == "AUROC" else f"mean effect on the prediction ({unit})"
    )
    axes.locator_params(axis="x", nbins=5)
    shown = [DIRECTIONS[way] for way in DIRECTIONS if way in set(top["direction"])]
    keys = [Patch(color=colour, label=words) for colour, words in shown]
    axes.legend(handles=keys, loc="lower right", bbox_to_anchor=(1.05, 0.99), ncols=3, fontsize=8)
    return figure


def _from_0_to_1(ranks: pd.Series) -> pd.Series:
    return (ranks - 1) / (ranks.max() - 1) if ranks.max() > 1 else ranks / 2


def _swarmed(contributions: pd.Series, width: float) -> pd.Series:
    """Offsets that stack points of about the same contribution on both sides of their row."""
    turn = contributions.groupby(np.floor(contributions / width)).cumcount()
    offsets = (turn + 1) // 2 * (turn % 2 * 2 - 1)
    return offsets * 0.4 / max(offsets.abs().max(), 5)


@as_picture
def draw_beeswarm(points: pd.DataFrame, features: pd.DataFrame) -> Figure:
    top, (label, unit) = features.head(points["feature"].nunique()), features.iloc[0][["label", "unit"]]
    by_feature, width = points.groupby("feature", sort=False), np.ptp(points["contribution"]) / 120 or 1
    heights = by_feature.ngroup() + by_feature["contribution"].transform(_swarmed, width)
    ranks = by_feature["value"].rank("dense").groupby(points["feature"]).transform(_from_0_to_1)
    title = f"What moves each record toward or away from “{shortened(place(label))}”\n"
    title += f"one dot for each of {len(points) // len(top)} records" + ranks.hasnans * "; black: no value"
    figure, axes = _rows(title, list(top["description"]), right=1)
    axes.axvline(0, color=GREY, linewidth=0.8, zorder=0)
    dots = {"cmap": LOW_TO_HIGH, "vmin": 0, "vmax": 1, "linewidths": 0, "plotnonfinite": True}
    axes.scatter(points["contribution"], heights, 9, ranks, **dots)  # type: ignore[arg-type]
    axes.set_xlabel(f"← away     contribution ({unit})     toward →")
    _colour_bar(axes, {0: "low", 1: "high"}, "value of the feature")
    return figure


@as_picture
def draw_waterfall(steps: pd.DataFrame) -> Figure:
    first, amounts = steps.iloc[0], steps["contribution"].to_numpy()
    ends = first["baseline"] + amounts.cumsum()
    names = [
        words
        if pd.isna(value)
        else f"{shortened(words, 76)} = {value:{'.3g' if abs(value) < 100 else ',.0f'}}"
        for words, value in zip(steps["description"], steps["value"], strict=True)
    ]
    title = f"{shortened(first['id'], 60)}\n{verdict(first)}"
    figure, axes = _rows(title, ["baseline: a typical training record", *names, "this record"])
    rows, stops = np.arange(1, len(steps) + 1), [first["baseline"], *ends]
    bars = axes.barh(rows, amounts, 0.7, ends - amounts, color=np.where(amounts > 0, RED, BLUE))
    axes.bar_label(bars, [f"{amount:+.2g}" for amount in amounts], padding=3, fontsize=8)
    axes.vlines(stops, np.arange(len(stops)), np.arange(len(stops)) + 1, GREY, linewidth=0.8, zorder=0)
    for row, level in (0, stops[0]), (len(stops), stops[-1]):
        axes.plot(level, row, "ko", markersize=4)
        axes.annotate(f"{level:.2f}", (level, row), (5, 0), textcoords="offset points", va="center")
    axes.use_sticky_edges = False
    axes.margins(x=0.16)
    axes.set_xlabel(f"← away     {first['unit']}, before calibration     toward →")
    return figure


@as_picture
def draw_positions(positions: pd.DataFrame) -> Figure:
    kmers = positions.drop_duplicates("feature").groupby("direction").head(POSITION_ROWS)
    kmers = kmers.sort_values("direction", ascending=False, kind="stable")
    cells = positions.pivot_table("enrichment", "feature", "from").reindex(
        index=kmers["feature"], columns=positions["from"].unique()
    )
    names = [f"{words} ({way})" for words, way in zip(kmers["description"], kmers["direction"], strict=True)]
    title = f"Where the important short words for “{shortened(place(positions['label'].iloc[0]))}” lie"
    figure, axes = _rows(title, names, right=1.1)
    extent = (0, 100, len(kmers) - 0.5, -0.5)
    folds = np.log2(cells.to_numpy().clip(0.5, 2))
    axes.imshow(folds, DEPLETED_TO_ENRICHED, aspect="auto", vmin=-1, vmax=1, extent=extent)
    axes.hlines(np.flatnonzero(~kmers["direction"].duplicated())[1:] - 0.5, 0, 100, "k", linewidth=0.8)
    axes.set_xticks([0, 25, 50, 75, 100], ["5' end", "25%", "50%", "75%", "3' end"])
    axes.set_xlabel("position in the region named at left")
    _colour_bar(axes, {-1: "≤ 0.5", 0: "1", 1: "≥ 2"}, "fold enrichment")
    return figure


def _plots(
    tables: Mapping[str, pd.DataFrame],
) -> Iterator[tuple[str, str, str | None, Callable[[], Picture]]]:
    """Kind, label, record, and the function that draws it."""

    def rows(name: str, label: str) -> pd.DataFrame:
        table = tables.get(name, tables["features"].head(0))
        return table[table["label"] == label]

    for label in tables["features"]["label"].unique():
        features = rows("features", label)
        yield "bar", label, None, partial(draw_bars, features)
        if len(points := rows("beeswarm", label)) and points["feature"].duplicated().any():
            yield "beeswarm", label, None, partial(draw_beeswarm, points, features)
        if len(positions := rows("positions", label)):
            yield "positions", label, None, partial(draw_positions, positions)
        if len(waterfalls := rows("waterfalls", label)):
            tracks = rows("tracks", label)
            for record, steps in waterfalls.groupby("id", sort=False):
                yield "waterfall", label, str(record), partial(draw_waterfall, steps)
                if len(tracks):
                    yield (
                        "track",
                        label,
                        str(record),
                        partial(draw_track, tracks[tracks["id"] == record], steps),
                    )


def draw_explanation(
    tables: Mapping[str, pd.DataFrame], folder: Path, file_type: str, threads: int
) -> Columns:
    """Write `folder`/plots/KIND_LABEL[_ID].png from the tables of `explain`, and return a table of them."""
    index: dict[str, list[str | None]] = {"file": [], "kind": [], "label": [], "id": []}
    taken: set[str] = set()
    drawings = {}
    for kind, label, record, draw in _plots(tables):
        parts = [re.sub(r"[^A-Za-z0-9._-]", "_", part)[:60] for part in (kind, label, record) if part]
        stem = "_".join(parts)
        while stem.lower() in taken:  # some file systems ignore case
            stem += f"_{len(taken)}"
        taken.add(stem.lower())
        drawings[stem] = draw
        for column, cell in zip(index.values(), (f"plots/{stem}.png", kind, label, record), strict=True):
            column.append(cell)
    save_all(drawings, folder / "plots", file_type, threads)
    return index
