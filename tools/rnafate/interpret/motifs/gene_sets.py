"""Test whether the proteins that a label's motifs match belong to given gene sets."""

import logging
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from rnafate.stats.false_discovery import false_discovery_rates

log = logging.getLogger(__name__)

COLUMNS = ("label", "gene_set", "matched_in_set", "matched", "database_in_set", "database", "proteins", "p")
# The names in Ray et al. 2013 that are not today's gene symbols.
SYMBOLS = {"HUR": "ELAVL1", "HNRPLL": "HNRNPLL", "BRUNOL4": "CELF4", "BRUNOL5": "CELF5", "BRUNOL6": "CELF6"}


def _symbols(names: Iterable[str]) -> set[str]:
    return {SYMBOLS.get(name.upper(), name.upper()) for name in names}


def enrichment(
    matched: Mapping[str, Iterable[str]], database: Iterable[str], gene_sets: Mapping[str, Iterable[str]]
) -> pd.DataFrame:
    """A hypergeometric test for each label in `matched` and each set that has a protein of the `database`.

    The background is the database, not the genome: most of its proteins are splicing factors, so against the
    genome any few of them would seem enriched for splicing.
    """
    from scipy.stats import hypergeom

    universe = _symbols(database)
    sets = {name: known for name, genes in gene_sets.items() if (known := _symbols(genes) & universe)}
    if not sets:
        log.warning("no gene set holds any of the database's proteins; the sets must list gene symbols")
    rows = [
        (
            label,
            name,
            len(hits & genes),
            len(hits),
            len(genes),
            len(universe),
            ",".join(sorted(hits & genes)) or None,
            1.0,
        )
        for label, proteins in matched.items()
        if (hits := _symbols(proteins))
        for name, genes in sets.items()
    ]
    table = pd.DataFrame(rows, columns=COLUMNS)
    shared, drawn, members = (
        table[name].to_numpy(int) for name in ("matched_in_set", "matched", "database_in_set")
    )
    p = np.asarray(hypergeom.sf(shared - 1, len(universe), members, drawn), float)
    return table.assign(p=p, fdr=false_discovery_rates(p, len(p))).sort_values(
        "p", kind="stable", ignore_index=True
    )
