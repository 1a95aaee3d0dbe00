"""The contributions along one RNA, above a map of its parts."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from rnafate.learn.predictor import MEASURED_UNIT
from rnafate.report.plots.figures import BLUE, RED, as_picture, shortened
from rnafate.report.wording import SEGMENT_NAMES, place

POINTS = 2000  # more than the plot has pixels


def verdict(row: pd.Series) -> str:
    """From a row of the table of waterfalls."""
    probability = row["probability"]
    if row["unit"] == MEASURED_UNIT:
        return f"predicted {shortened(place(row['label']), 30)}: {probability:.3g}"
    shown = "over 0.999" if probability > 0.999 else f"{probability:.3g}"
    return f"probability of “{shortened(place(row['label']), 30)}”: {shown}"


@as_picture
def draw_track(track: pd.DataFrame, waterfall: pd.DataFrame) -> Figure:
    """From the rows of one record and label in each table."""
    first, length = waterfall.iloc[0], len(track)
    window = max(5, length // 200) | 1
    smooth = track["contribution"].rolling(window, center=True, min_periods=1).mean()
    shown = slice(None, None, max(1, length // POINTS))
    positions, heights = track["position"].to_numpy()[shown], smooth.to_numpy()[shown]
    figure = Figure(figsize=(9, 3.5))
    axes, parts = figure.add_axes((0.13, 0.29, 0.84, 0.55)), figure.add_axes((0.13, 0.15, 0.84, 0.12))
    figure.suptitle(
        f"{shortened(first['id'])}, {verdict(first)}\nthe track adds {track['contribution'].sum():+.2g} "
        f"to the {first['unit']}, and all features {waterfall['contribution'].sum():+.2g}"
    )
    axes.fill_between(positions, heights.clip(min=0), color=RED, linewidth=0, label="toward")
    axes.fill_between(positions, heights.clip(max=0), color=BLUE, linewidth=0, label="away")
    axes.set(xlim=(0.5, length + 0.5), xticks=[], ylabel=f"contribution per base\n(mean of {window} nt)")
    axes.ticklabel_format(axis="y", style="plain")
    axes.spines["bottom"].set_visible(False)
    axes.legend(loc="lower right", bbox_to_anchor=(1.02, 0.98), fontsize=8)

    for segment, bases in track.groupby("segment", sort=False)["position"]:
        name = SEGMENT_NAMES.get(str(segment), str(segment))
        height, colour = (1.0, "#AAAAAA") if segment == "cds" else (0.55, "#DDDDDD")
        parts.barh(0, len(bases), height, bases.iloc[0] - 0.5, color=colour)
        if len(bases) > length * 0.008 * len(name):
            parts.text(bases.mean(), 0, name, ha="center", va="center", fontsize=8)
    junctions = np.flatnonzero(np.diff(track["exon"].to_numpy(float)) > 0) + 1.5
    parts.plot(junctions, np.full(len(junctions), 0.72), "kv", markersize=4)
    note = "; ▼ exon junction" if len(junctions) else "; exons not known" if track["exon"].hasnans else ""
    parts.set(xlim=axes.get_xlim(), ylim=(-0.6, 0.95), yticks=[], xlabel=f"position in the RNA (nt){note}")
    parts.spines["left"].set_visible(False)
    return figure
