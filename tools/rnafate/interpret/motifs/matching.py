"""Match motifs to those of known RNA-binding proteins with Tomtom, on the sense strand."""

import logging
import os
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rnafate.batches import granted_cpus
from rnafate.formats.motifs.databases import read_motifs
from rnafate.formats.motifs.motif import Motif
from rnafate.stats.false_discovery import false_discovery_rates
from rnafate.wording import counted

log = logging.getLogger(__name__)

COLUMNS = ("motif", "consensus", "protein", "target", "target_consensus", "offset", "overlap", "p", "fdr")
# Tomtom takes its null distribution from the targets, and MEME asks for this many.
MIN_TARGETS = 50
QUERIES_AT_ONCE = 500
MAX_THREADS = 4  # each has its own workspace, and matching takes about a second


def _private_cache() -> str:
    """A folder that lasts between runs if it can. numba unpickles it, so nobody else may write there."""
    folder = Path(tempfile.gettempdir()) / f"rnafate-numba-{os.getuid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    ours = status.st_uid == os.getuid() and not status.st_mode & 0o077
    return str(folder) if ours else tempfile.mkdtemp(prefix="rnafate-numba-")


def _tomtom() -> Callable[..., Any]:
    """numba keeps compiled code in NUMBA_CACHE_DIR, else beside memelite, else in the home folder."""
    try:
        from memelite import tomtom
    except RuntimeError:  # it can write to none of them, as in a read-only container
        from numba.core import config

        os.environ["NUMBA_CACHE_DIR"] = _private_cache()
        config.reload_config()  # type: ignore[no-untyped-call]
        from memelite import tomtom
    return tomtom  # type: ignore[no-any-return]


def match_motifs(
    queries: Sequence[Motif],
    database: Sequence[Motif],
    max_fdr: float = 0.1,
    min_overlap: int = 5,
    threads: int | None = None,
) -> pd.DataFrame:
    """One row for each query, target and protein, the best match of each query first.

    `fdr` is over the targets of one query, as in MEME's Tomtom. `offset` is where in the target the query
    starts. A motif that is shorter than `min_overlap` must overlap in full.
    """
    if not queries or not database:
        return pd.DataFrame(columns=COLUMNS)
    log.info(
        "matching to %s; the first run is slow, as it compiles Tomtom", counted(len(database), "known motif")
    )
    tomtom = _tomtom()
    from numba.core.config import NUMBA_NUM_THREADS  # type: ignore[attr-defined]

    jobs = min(threads or granted_cpus(), MAX_THREADS, NUMBA_NUM_THREADS)
    background = read_motifs() if len(database) < MIN_TARGETS else []
    targets = [motif.matrix.T for motif in (*database, *background)]
    widths = np.array([len(motif.matrix) for motif in database])
    consensus = [motif.consensus for motif in database]
    rows = []
    for start in range(0, len(queries), QUERIES_AT_ONCE):
        batch = queries[start : start + QUERIES_AT_ONCE]
        results = tomtom([query.matrix.T for query in batch], targets, reverse_complement=False, n_jobs=jobs)
        for query, (p, _, offset, overlap, _) in zip(
            batch, results[..., : len(database)].swapaxes(0, 1), strict=True
        ):
            fdr = false_discovery_rates(p, len(p))
            kept = np.flatnonzero(
                (fdr <= max_fdr) & (overlap >= widths.clip(max=min(min_overlap, len(query.matrix))))
            )
            for at in kept[np.argsort(p[kept], kind="stable")]:
                found = (database[at].id, consensus[at], int(offset[at]), int(overlap[at]), p[at], fdr[at])
                rows += [
                    (query.id, query.consensus, protein, *found)
                    for protein in database[at].proteins or [None]
                ]
    return pd.DataFrame(rows, columns=COLUMNS)
