"""Sequence logos."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from rnafate.formats.motifs.motif import Motif
from rnafate.report.plots.figures import BLUE, GREEN, ORANGE, RED, Drawing, as_picture, new_figure, save_all
from rnafate.report.wording import SEGMENT_NAMES, as_rna, place
from rnafate.sequence.bases import BASES

COLOURS = {"A": GREEN, "C": BLUE, "G": ORANGE, "U": RED}
WAYS = {"toward": "toward", "away": "away from", "mixed": "bears on"}


@as_picture
def draw_logo(motif: Motif, title: str) -> Drawing:
    """Each stack's height is the position's information, from 0 to 2 bits."""
    import logomaker
    from scipy.special import entr

    bits = 2 - entr(motif.matrix).sum(axis=1, keepdims=True) / np.log(2)
    heights = pd.DataFrame(motif.matrix * bits.clip(0), range(1, len(bits) + 1), list(as_rna(BASES)))
    figure = new_figure(max(4.5, 0.8 + 0.35 * len(bits)), 2.1)
    axes = figure.subplots()
    logomaker.Logo(heights, ax=axes, color_scheme=COLOURS, vpad=0.03)
    axes.set(ylim=(0, 2), yticks=(0, 1, 2), ylabel="agreement (bits)", xticks=heights.index)
    axes.set_title(title, fontsize=9, fontweight="normal")
    return figure


def draw_logos(table: pd.DataFrame, motifs: Iterable[Motif], folder: Path, kind: str, threads: int) -> None:
    """`folder`/MOTIF.png for each row of a table of `motifs`."""
    by_id = {motif.id: motif for motif in motifs}
    drawings = {}
    for row in table.to_dict("records"):
        title = f"{as_rna(row['consensus'])}: {WAYS[row['direction']]} {place(row['label'])[:40]}\n"
        title += f"{SEGMENT_NAMES[row['segment']]}, in {row['support']:,} RNAs"
        title += f", FDR {row['fdr']:.2g}" if row["fdr"] > 1e-99 else ", FDR under 1e-99"
        drawings[row["motif"]] = partial(draw_logo, by_id[row["motif"]], title)
    save_all(drawings, folder, kind, threads)
