"""Sequence logos."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from rnafate.formats.motif import BASES, Motif

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = {"A": "#009E73", "C": "#0072B2", "G": "#E69F00", "T": "#D55E00"}
PLACES = {"rna": "whole RNA", "utr5": "5' UTR", "cds": "CDS", "utr3": "3' UTR"}


def draw_logo(motif: Motif, title: str, path: Path) -> None:
    """Write a PNG file. Each stack's height is the position's information, from 0 to 2 bits."""
    import logomaker
    from matplotlib.figure import Figure
    from scipy.special import entr

    bits = 2 - entr(motif.matrix).sum(axis=1, keepdims=True) / np.log(2)
    heights = pd.DataFrame(motif.matrix * bits.clip(0), range(1, len(bits) + 1), list(BASES))
    figure = Figure(figsize=(max(4.5, 0.8 + 0.35 * len(bits)), 2.1), layout="constrained")
    axes = figure.subplots()
    logomaker.Logo(heights, ax=axes, color_scheme=COLOURS, vpad=0.03)
    axes.set(ylim=(0, 2), yticks=(0, 1, 2), ylabel="bits", xticks=heights.index)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title(title, fontsize=9, parse_math=False)
    figure.savefig(path, format="png", dpi=110)


def draw_logos(table: pd.DataFrame, motifs: Iterable[Motif], folder: Path) -> None:
    """`folder`/MOTIF.png for each row of a table of `motifs`."""
    by_id = {motif.id: motif for motif in motifs}
    for row in table.to_dict("records"):
        title = (
            f"{row['label'][:40]}: {row['consensus']}\n{PLACES[row['segment']]}, support {row['support']:,}"
        )
        if pd.notna(row["fdr"]):
            title += f", odds ratio {row['odds_ratio']:.2f}, FDR {row['fdr']:.2g}"
        folder.mkdir(exist_ok=True)
        draw_logo(by_id[row["motif"]], title, folder / f"{row['motif']}.png")
