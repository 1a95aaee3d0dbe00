"""Match motifs to those of known RNA-binding proteins with Tomtom, on the sense strand."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rnafate.formats.motifs.databases import read_motifs
from rnafate.formats.motifs.motif import Motif
from rnafate.interpret.motifs.tomtom import Targets
from rnafate.stats.false_discovery import false_discovery_rates

COLUMNS = ("motif", "consensus", "protein", "target", "target_consensus", "offset", "overlap", "p", "fdr")
# Tomtom takes its null distribution from the targets, and MEME asks for this many.
MIN_TARGETS = 50


def match_motifs(
    queries: Sequence[Motif],
    database: Sequence[Motif],
    max_fdr: float = 0.1,
    min_overlap: int = 5,
) -> pd.DataFrame:
    """One row for each query, target and protein, the best match of each query first.

    `fdr` is over the targets of one query, as in MEME's Tomtom. `offset` is where in the target the query
    starts. A motif that is shorter than `min_overlap` must overlap in full.
    """
    if not queries or not database:
        return pd.DataFrame(columns=COLUMNS)
    background = read_motifs() if len(database) < MIN_TARGETS else []
    targets = Targets([motif.matrix for motif in (*database, *background)])
    widths, consensus = targets.widths[: len(database)], [motif.consensus for motif in database]
    rows = []
    for query in queries:
        aligned, own = targets.align(query.matrix), slice(len(database))
        p, offset, overlap = aligned.p[own], aligned.offset[own], aligned.overlap[own]
        fdr = false_discovery_rates(p, len(p))
        kept = np.flatnonzero(
            (fdr <= max_fdr) & (overlap >= widths.clip(max=min(min_overlap, len(query.matrix))))
        )
        for at in kept[np.argsort(p[kept], kind="stable")]:
            found = (database[at].id, consensus[at], int(offset[at]), int(overlap[at]), p[at], fdr[at])
            rows += [
                (query.id, query.consensus, protein, *found) for protein in database[at].proteins or [None]
            ]
    return pd.DataFrame(rows, columns=COLUMNS)
