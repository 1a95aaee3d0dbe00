"""One row for each gene, from the rows of its isoforms."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rnafate.arrays import Floats
from rnafate.formats.tables.features import FeatureBatch
from rnafate.formats.tables.tsv import Columns


@dataclass(eq=False)
class _Gene:
    standing: tuple[Any, ...] = ()
    candidates: list[tuple[float, str, tuple[Any, ...]]] = field(default_factory=list)  # of that standing
    isoforms: int = 0
    lowest: Any = np.inf  # this and the next: of each probability, among the isoforms that can be trusted
    highest: Any = -np.inf
    locations: Counter[str] = field(default_factory=Counter)

    def main_row(self) -> tuple[Any, ...]:
        return sorted(self.candidates, key=lambda one: one[:2])[(len(self.candidates) - 1) // 2][2]


def orf_sizes(batch: FeatureBatch) -> Floats:
    """Any measure that grows with the CDS of an mRNA, and is 0 for other RNAs."""
    sizes = np.nan_to_num(batch.column("orf_log_length")) if "orf_log_length" in batch.names else 1.0
    return np.asarray(sizes * (batch.records["rna_type"] == "mrna"), float)


def by_gene(batches: Iterable[tuple[Columns, Floats]]) -> Columns:
    """Each gene gets the row of its main isoform, so that the columns still agree with each other.

    That is the one with the longest CDS, of those that have no caution; of several, the one with the median
    probability. Each table comes with its `orf_sizes`. A transcript of no known gene stands for itself.
    """
    genes: defaultdict[str, _Gene] = defaultdict(_Gene)
    for table, sizes in batches:
        names, scored = list(table), np.asarray(table["status"]) == "ok"
        trusted = scored & ~np.asarray(table.get("caution", ~scored)).astype(bool)
        compared = (
            ["p_nuclear"] if "p_nuclear" in table else [name for name in table if name.startswith("p_")]
        )
        compared = compared or [name for name in table if f"{name}_low" in table]
        probabilities = np.column_stack([table[name] for name in compared])
        for at, row in enumerate(zip(*(np.asarray(cells).tolist() for cells in table.values()), strict=True)):
            gene = genes[table["gene_id"][at] or table["gene_name"][at] or table["id"][at]]
            standing = trusted[at], scored[at], sizes[at]
            gene.isoforms += 1
            if standing > gene.standing:
                gene.standing, gene.candidates = standing, []
            if standing == gene.standing:
                gene.candidates.append((probabilities[at, 0] if scored[at] else 0, table["id"][at], row))
            if trusted[at]:
                gene.lowest, gene.highest = (
                    np.minimum(gene.lowest, probabilities[at]),
                    np.maximum(gene.highest, probabilities[at]),
                )
                gene.locations.update([table["location"][at]] if "location" in table else [])
    main = [gene.main_row() for gene in genes.values()]
    rows = {
        name: np.array([row[at] for row in main], np.asarray(table[name]).dtype)
        for at, name in enumerate(names)
    }
    spreads = np.array([np.max(gene.highest - gene.lowest) for gene in genes.values()], float)
    tallies = [
        ",".join(f"{place}:{count}" for place, count in sorted(gene.locations.items())) or None
        for gene in genes.values()
    ]
    return {
        **rows,
        "id": np.array(list(genes), object),
        "transcript_id": rows["id"],
        "isoforms": np.array([gene.isoforms for gene in genes.values()], np.int64),
        "isoform_spread": np.where(spreads >= 0, spreads, np.nan),
        **({"isoform_locations": np.array(tallies, object)} if "location" in rows else {}),
    }
