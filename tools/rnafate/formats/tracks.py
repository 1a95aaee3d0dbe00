"""Per-base values from a bigWig file, such as phyloP or phastCons.

The layout is that of Kent et al. 2010 (Bioinformatics 26:2204, supplement). No library that reads it installs
everywhere without a compiler, and pyBigWig crashes on a damaged file.
"""

import os
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Integers
from rnafate.errors import InputError
from rnafate.formats.streams import FilePath, is_file, open_source
from rnafate.genomics.contigs import ContigNames

MAGIC = b"\x26\xfc\x8f\x88"
MAX_DEPTH = 32  # of its two trees
MAX_READ = 1 << 26
_HEADER = struct.Struct("<8xQ8xQ20xI")  # where the contigs and the index lie, and whether blocks are packed
_BLOCK = struct.Struct("<II4xIIBxH")  # contig, start, step, span, kind and number of items
_CONTIGS_HEADER_BYTES, _INDEX_HEADER_BYTES = 32, 48
_BRANCH = [("contig", "<u4"), ("start", "<u4"), ("last_contig", "<u4"), ("end", "<u4"), ("offset", "<u8")]
_ITEMS = {
    1: np.dtype([("start", "<u4"), ("end", "<u4"), ("value", "<f4")]),  # bedGraph
    2: np.dtype([("start", "<u4"), ("value", "<f4")]),  # variableStep
    3: np.dtype([("value", "<f4")]),  # fixedStep
}


class Track:
    """An open bigWig. Several threads may use it at once."""

    def __init__(self, name: str, descriptor: int) -> None:
        self.name, self._descriptor = name, descriptor
        with self._checked():
            contigs, index, self._packed = _HEADER.unpack(self._read(0, _HEADER.size))
            self._root, width = (
                index + _INDEX_HEADER_BYTES,
                int.from_bytes(self._read(contigs + 8, 4), "little"),
            )
            found = list(self._contigs(contigs + _CONTIGS_HEADER_BYTES, width, set()))
        self.lengths = {contig: length for contig, _, length in found}
        self._numbers, self._names = (
            {contig: number for contig, number, _ in found},
            ContigNames(self.lengths),
        )

    @contextmanager
    def _checked(self) -> Iterator[None]:
        try:
            yield
        except (
            ValueError,
            LookupError,
            TypeError,
            OverflowError,
            RecursionError,
            struct.error,
            zlib.error,
        ) as error:
            raise InputError("is damaged; download or copy the bigWig again", self.name) from error

    def _read(self, offset: int, size: int) -> bytes:
        if size > MAX_READ or offset + size > os.fstat(self._descriptor).st_size:
            raise ValueError("beyond the end of the file")
        return os.pread(self._descriptor, size, offset)

    def _node(self, offset: int, branch: Any, leaf: Any) -> tuple[bool, NDArray[Any]]:
        is_leaf, count = struct.unpack("<?xH", self._read(offset, 4))
        kind = np.dtype(leaf if is_leaf else branch)
        return is_leaf, np.frombuffer(self._read(offset + 4, count * kind.itemsize), kind)

    def _contigs(self, offset: int, width: int, seen: set[int]) -> Iterator[tuple[str, int, int]]:
        """The name, number and length of each."""
        if offset in seen:
            raise ValueError("a loop")
        seen.add(offset)
        is_leaf, items = self._node(offset, f"S{width},<u8", f"S{width},<u4,<u4")
        for name, *numbers in items.tolist():
            yield from [(name.decode(), *numbers)] if is_leaf else self._contigs(numbers[0], width, seen)

    def _block_values(self, data: bytes, positions: Integers) -> NDArray[np.float32]:
        data = zlib.decompressobj().decompress(data, MAX_READ) if self._packed else data
        contig, start, step, span, kind, count = _BLOCK.unpack_from(data)
        if not count:
            return np.full(len(positions), np.nan, np.float32)
        items = np.frombuffer(data, _ITEMS[kind], count, _BLOCK.size)
        starts = start + step * np.arange(count) if kind == 3 else items["start"].astype(np.int64)
        positions = positions - (contig << 32)
        at = np.searchsorted(starts, positions, "right") - 1
        covered = (at >= 0) & (positions < (items["end"][at] if kind == 1 else starts[at] + span))
        return np.where(covered, items["value"][at], np.float32("nan"))

    def _fill(self, offset: int, places: Integers, values: NDArray[np.float32], depth: int) -> None:
        """`places` are sorted, with the contig's number above the position's 32 bits."""
        if depth > MAX_DEPTH:
            raise ValueError("a loop")
        is_leaf, items = self._node(offset, _BRANCH, [*_BRANCH, ("size", "<u8")])
        first, stop = (
            np.searchsorted(places, items[contig].astype(np.int64) << 32 | items[base])
            for contig, base in (("contig", "start"), ("last_contig", "end"))
        )
        for at in np.flatnonzero(first < stop).tolist():
            some, child = slice(first[at], stop[at]), int(items["offset"][at])
            if is_leaf:
                found = self._block_values(self._read(child, int(items["size"][at])), places[some])
                values[some] = np.fmax(values[some], found)
            else:
                self._fill(child, places[some], values[some], depth + 1)

    def values(self, contig: str, positions: Integers) -> NDArray[np.float32]:
        """The value at each position, in the same shape; NaN where the track has none."""
        wanted, place = np.unique(positions, return_inverse=True)
        values = np.full(len(wanted), np.nan, np.float32)
        if name := self._names.resolve(contig):
            inside = slice(*np.searchsorted(wanted, [0, self.lengths[name]]))
            with self._checked():
                self._fill(self._root, wanted[inside] + (self._numbers[name] << 32), values[inside], 0)
        return values[place].reshape(positions.shape)


@contextmanager
def open_track(path: FilePath) -> Iterator[Track]:
    with open_source(path) as source:
        name, head = source.name, source.head
    if not head.startswith(MAGIC):
        raise InputError("is not a bigWig; convert a wiggle or bedGraph file with UCSC's wigToBigWig", name)
    if not is_file(path):
        raise InputError("a bigWig cannot be read from a pipe; give the path of the file", name)
    with Path(path).open("rb") as stream:
        first = stream.read(len(MAGIC))
        stream.seek(-len(MAGIC), os.SEEK_END)
        # From version 4, the format ends with its magic number too.
        if first != MAGIC or (head[4:5] >= b"\4" and stream.read() != MAGIC):
            raise InputError("is gzipped or cut short; unpack or download the bigWig again", name)
        yield Track(name, stream.fileno())
