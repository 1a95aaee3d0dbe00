"""The papers' rules. Each gives 1, 0, or NaN for unknown."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rnafate.arrays import Floats
from rnafate.errors import UsageError
from rnafate.formats.expression.compartments import Sides, words
from rnafate.formats.expression.contrasts import Contrast
from rnafate.wording import counted

log = logging.getLogger(__name__)

MAX_PADJ = 0.05  # RNA-GPS's
EXCLUDED_CELL_LINE = "H1"  # RNAlight found that it correlates poorly with the other lines


@dataclass(frozen=True)
class Bounds:
    """Under `nuclear` is nuclear, over `cytoplasmic` is cytoplasmic, and between them is unknown."""

    measure: str
    nuclear: float
    cytoplasmic: float

    def __post_init__(self) -> None:
        if not self.nuclear <= self.cytoplasmic:
            raise UsageError(f"--nuclear-{self.measure} must not be above --cytoplasmic-{self.measure}")

    def call(self, values: Floats) -> Floats:
        values = values.round(12)  # so that a mean which lies on a bound is not pushed over it
        return np.select([values < self.nuclear, values > self.cytoplasmic], [1.0, 0.0], np.nan)


def call_direction(contrast: Contrast, min_log2fc: float, max_padj: float) -> Floats:
    """1 for enriched, -1 for depleted by the same thresholds, and 0 for neither."""
    direction = np.sign(contrast.log2fc) * (np.abs(contrast.log2fc) >= min_log2fc)
    if contrast.padj is None or max_padj >= 1:
        return direction
    return np.where(np.isnan(contrast.padj), np.nan, direction * (contrast.padj < max_padj))


def call_rci(rows: pd.DataFrame, bounds: Bounds, excluded: Sequence[str] | None) -> pd.DataFrame:
    """One row for each id. An excluded line is named in full or by its start: `H1` is `H1.hESC`."""
    for name in [EXCLUDED_CELL_LINE] if excluded is None else excluded:
        start, lines = words(name), rows["cell_line"].unique()
        named = [line for line in lines if start and words(line)[: len(start)] == start]
        if not named and excluded is not None and start != ["none"]:
            raise UsageError(f"no cell line is called {name}; the table has {', '.join(lines)}")
        rows = rows[~rows["cell_line"].isin(named)]
    log.info("took the mean CNRCI over %s", ", ".join(rows["cell_line"].unique()) or "no cell line")
    means = rows.groupby(["id", "cell_line"], sort=False)["rci"].mean().groupby("id", sort=False).mean()
    genes = rows.drop_duplicates("id")[["id", "gene_id", "symbol"]]
    return genes.assign(nuclear=bounds.call(genes["id"].map(means).to_numpy(float)))


def call_ratio(fractions: Sequence[Floats], bounds: Bounds, min_fpkm: float) -> Floats:
    nuclear, cytoplasmic = (side.max(axis=1) for side in fractions)
    with np.errstate(invalid="ignore"):
        ratio = cytoplasmic / (cytoplasmic + nuclear)
    return np.where(np.maximum(nuclear, cytoplasmic).round(12) >= min_fpkm, bounds.call(ratio), np.nan)


def compartment_labels(enriched: pd.DataFrame, depleted: pd.DataFrame, keep_unenriched: bool) -> pd.DataFrame:
    """As in RNA-GPS, the negatives of a compartment are the RNAs enriched in another.

    A compartment that stands alone has the RNAs depleted from it instead.
    """
    known = enriched.eq(1).any(axis=1) | (depleted.all(axis=1) & (enriched.shape[1] == 1))
    return enriched if keep_unenriched else enriched[known]


def collapsed_label(enriched: pd.DataFrame, depleted: pd.DataFrame, sides: Sides) -> pd.DataFrame:
    """`nuclear`, for the RNAs that are enriched on one side of the nuclear envelope only."""
    if unknown := [name for name in enriched.columns if sides.is_nuclear(name) is None]:
        raise UsageError(
            f"cannot tell whether {unknown[0]} is nuclear or cytoplasmic; name it with --nuclear or "
            "--cytoplasmic"
        )
    inside = [name for name in enriched.columns if sides.is_nuclear(name)]
    outside = [name for name in enriched.columns if name not in inside]
    nuclear, cytoplasmic = (
        enriched[side].eq(1).any(axis=1) if side else depleted.any(axis=1) for side in (inside, outside)
    )
    log.info(
        "took %s as nuclear and %s as cytoplasmic, and dropped %s found on both sides",
        *(", ".join(side) or "the depleted RNAs" for side in (inside, outside)),
        counted((nuclear & cytoplasmic).sum(), "RNA"),
    )
    return nuclear[nuclear != cytoplasmic].astype(float).to_frame("nuclear")
