"""Say what sets a gene's isoforms apart."""

import numpy as np
import pandas as pd

from rnafate.formats.tables.tsv import Columns
from rnafate.interpret.explain.causes import CAUSES, in_words

LEAST_DIFFERENCE = 0.1
KEY = ["gene_id", "label"]
AMOUNTS = [f"cause_{name}" for name in CAUSES]
PENDING_BLOCKS = 32


def _extremes(rows: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    ordered = rows.sort_values(["probability", "id"], kind="stable")
    return ordered.drop_duplicates(KEY, keep="last"), ordered.drop_duplicates(KEY)


class IsoformContrasts:
    """Keeps the likeliest and the least likely isoform of each gene and label, of those with no caution."""

    def __init__(self) -> None:
        self._kept: list[pd.DataFrame] = []

    def add(self, causes: Columns) -> None:
        rows = pd.DataFrame(dict(causes))
        rows = rows[rows["gene_id"].notna() & rows["caution"].isna()]
        self._kept.append(rows[["id", *KEY, "gene_name", "probability", *AMOUNTS]])
        if len(self._kept) > PENDING_BLOCKS:
            self._kept = [pd.concat(_extremes(pd.concat(self._kept))).drop_duplicates()]

    def table(self) -> Columns:
        high, low = (rows.set_index(KEY) for rows in _extremes(pd.concat(self._kept)))
        gap = (high["probability"] - low["probability"].reindex(high.index)).sort_values(
            ascending=False, kind="stable"
        )
        high, low = (rows.reindex(gap.index[gap >= LEAST_DIFFERENCE]) for rows in (high, low))
        amounts = high[AMOUNTS].to_numpy(float) - low[AMOUNTS].to_numpy(float)
        words = np.full(amounts.shape, [name.removeprefix("its ") for _, name in CAUSES.values()], object)
        return {
            **{name: high.index.get_level_values(name).to_numpy(object) for name in KEY},
            "gene_name": high["gene_name"].to_numpy(object),
            "higher": high["id"].to_numpy(object),
            "lower": low["id"].to_numpy(object),
            "higher_probability": high["probability"].to_numpy(float),
            "lower_probability": low["probability"].to_numpy(float),
            "differs_by": in_words(amounts, words),
            **dict(zip(AMOUNTS, amounts.T, strict=True)),
        }
