"""Per-base values from a bigWig file, such as phyloP or phastCons."""

import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Integers
from rnafate.errors import InputError
from rnafate.formats.streams import FilePath, is_file, open_source
from rnafate.genomics.contigs import ContigNames

MAGIC = b"\x26\xfc\x8f\x88"
# A read unpacks a whole block of 1,000 to 8,000 values, so positions this close share one.
SHARED_READ_GAP = 2000
LONGEST_READ = 1 << 16


class Track:
    """An open bigWig. Several threads may use it at once."""

    def __init__(self, name: str, bigwig: Any) -> None:
        self.name, self._bigwig, self._lock = name, bigwig, threading.Lock()
        self.lengths: dict[str, int] = bigwig.chroms()
        self._names = ContigNames(self.lengths)

    def _read(self, contig: str, start: int, end: int) -> NDArray[np.float32]:
        import pyBigWig

        try:
            with self._lock:
                return np.asarray(
                    self._bigwig.values(contig, start, end, numpy=pyBigWig.numpy == 1), np.float32
                )
        except RuntimeError as error:
            raise InputError("is damaged; download or copy the bigWig again", self.name) from error

    def values(self, contig: str, positions: Integers) -> NDArray[np.float32]:
        """The value at each position, in the same shape; NaN where the track has none."""
        wanted, place = np.unique(positions, return_inverse=True)
        values = np.full(len(wanted), np.nan, np.float32)
        if name := self._names.resolve(contig):
            low, high = np.searchsorted(wanted, [0, self.lengths[name]])
            inside = wanted[low:high]
            apart = (np.diff(inside) > SHARED_READ_GAP) | (np.diff(inside // LONGEST_READ) > 0)
            bounds = [low, *(low + 1 + np.flatnonzero(apart)).tolist(), high] if high > low else []
            for first, stop in pairwise(bounds):
                start = int(wanted[first])
                values[first:stop] = self._read(name, start, int(wanted[stop - 1]) + 1)[
                    wanted[first:stop] - start
                ]
        return values[place].reshape(positions.shape)


@contextmanager
def open_track(path: FilePath) -> Iterator[Track]:
    try:
        import pyBigWig
    except ModuleNotFoundError as error:
        cause = "reading bigWig needs pyBigWig; run pip install 'rnafate[bigwig]', or install it with conda"
        raise InputError(cause, path) from error

    with open_source(path) as source:
        name, head = source.name, source.head
    if not head.startswith(MAGIC):
        raise InputError("is not a bigWig; convert a wiggle or bedGraph file with UCSC's wigToBigWig", name)
    if not is_file(path):
        raise InputError("a bigWig is read out of order, so it cannot be a pipe; give its path", name)
    with Path(path).open("rb") as stream:
        first = stream.read(len(MAGIC))
        stream.seek(-len(MAGIC), os.SEEK_END)
        # From version 4, the format ends with its magic number too. pyBigWig can crash on a file cut short.
        if first != MAGIC or (head[4:5] >= b"\4" and stream.read() != MAGIC):
            raise InputError("is gzipped or cut short; unpack or download the bigWig again", name)
    try:
        bigwig = pyBigWig.open(str(Path(path).resolve()))  # absolute, so never taken for a URL
    except RuntimeError as error:
        raise InputError("is damaged; download or copy the bigWig again", name) from error
    with closing(bigwig):
        yield Track(name, bigwig)
