"""The kinds of plot that several sections use."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import fill
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from rnafate.report.plots.figures import BLUE, INK, Picture, StoredPicture, as_picture, new_figure, shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

WIDTH = 5.8  # inches: two fit side by side on a page, and one is legible on a phone


@dataclass(frozen=True)
class Plot:
    name: str  # of its file; never from a user's text
    caption: str
    picture: Picture | StoredPicture


def panel(title: str, height: float = 3.1, width: float = WIDTH) -> tuple["Figure", "Axes"]:
    figure = new_figure(width, height)
    figure.suptitle(shortened(title, int(width * 10.5)), x=0.01, ha="left")
    return figure, figure.subplots()


def rows_panel(title: str, names: Sequence[str]) -> tuple["Figure", "Axes"]:
    """With one named row for each of `names`, the first on top."""
    names = [fill(shortened(name, 200), 36, max_lines=2, placeholder="…") for name in names]
    row = 0.32 if any("\n" in name for name in names) else 0.25
    figure, axes = panel(title, max(1.15 + row * len(names), 2.0))
    axes.set_yticks(range(len(names)), names, fontsize=9, linespacing=1)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    return figure, axes


def legend(figure: "Figure", colours: dict[str, str]) -> None:
    from matplotlib.patches import Patch

    patches = [Patch(color=colour, label=name) for name, colour in colours.items()]
    figure.legend(handles=patches, loc="outside lower center", ncols=len(patches), handlelength=1)


@as_picture
def bars(
    title: str,
    names: Sequence[str],
    values: ArrayLike,
    unit: str,
    notes: Sequence[str],
    colours: Any = BLUE,
    key: dict[str, str] | None = None,
) -> "Figure":
    """Horizontal bars, each with a note at its end."""
    from matplotlib.ticker import MaxNLocator

    figure, axes = rows_panel(title, names)
    lengths = np.asarray(values)
    axes.bar_label(axes.barh(range(len(names)), lengths, 0.7, color=colours), notes, padding=3, fontsize=8.5)
    axes.axvline(0, color=INK, linewidth=0.6)
    axes.margins(x=0.06 + 0.03 * max(map(len, notes), default=0))
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=lengths.dtype.kind == "i", steps=[1, 2, 5]))
    axes.set_xlabel(unit)
    if key:
        legend(figure, key)
    return figure


@as_picture
def histogram(
    title: str, groups: dict[str, tuple[Any, str]], edges: Any, across: str, up: str, log: str = ""
) -> "Figure":
    """Stacked; `groups` has each group's values and colour. `log` names the logarithmic axis, if any."""
    from matplotlib.ticker import MaxNLocator

    figure, axes = panel(title)
    bottom = np.zeros(len(edges) - 1)
    for name, (values, colour) in groups.items():
        counts = np.histogram(values, edges)[0]
        axes.bar(edges[:-1], counts, np.diff(edges) * 0.92, bottom, align="edge", color=colour, label=name)
        bottom += counts
    if log == "x":
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.tick_params(which="minor", labelbottom=False)
    axes.set(xlabel=across, ylabel=up, ylim=(0, max(bottom.max(), 1) * 1.05))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5]))
    if log == "y":
        axes.set(ylim=(0.6, max(bottom.max(), 10) * 1.3), yscale="log", ylabel=f"{up} (log scale)")
        axes.minorticks_off()
    axes.yaxis.set_major_formatter("{x:,.0f}")
    if len(groups) > 1:
        legend(figure, {name: colour for name, (_, colour) in groups.items()})
    return figure
