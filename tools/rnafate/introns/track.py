"""Intron scores as BED6, for a genome browser."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

import numpy as np

from rnafate.formats.tables.tsv import Columns, tsv_rows


def also_as_track(batches: Iterable[Columns], stream: BinaryIO) -> Iterator[Columns]:
    """Pass the batches on, and write each intron under its call, with its score on BED's scale to 1000."""
    for columns in batches:
        track = {name: columns[name] for name in ("chrom", "start", "end", "call")}
        score = np.nan_to_num(1000 * np.asarray(columns["score"], float)).round().astype(int)
        stream.write(tsv_rows({**track, "score": score, "strand": columns["strand"]}))
        yield columns
