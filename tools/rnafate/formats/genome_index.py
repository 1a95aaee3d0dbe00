"""Find where a genome's bases lie in its file: from an index that proves to fit, else in one pass."""

import os
import tempfile
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from isal import igzip, isal_zlib

from rnafate.errors import InputError
from rnafate.formats.fasta import is_fasta
from rnafate.formats.streams import GZIP_MAGIC, FilePath, Source, open_source

PAGE_BYTES = 1 << 13  # small, since unsorted introns each cost a page or two
SCAN_BYTES = 1 << 18
BLOCKS_KEPT = 1024  # of bgzip, which are slow to unpack: a small human chromosome
MAX_HEADER_BYTES = 1 << 16

ReadBytes = Callable[[int, int], bytes]  # a range of the uncompressed text


class Pages(NamedTuple):
    """A contig, cut into pages: page i holds the bases from `bases[i]`, in the text from `offsets[i]`."""

    bases: "array[int]"  # ends with the contig's length
    offsets: "array[int]"

    @classmethod
    def of(cls, bases: Iterable[int], offsets: Iterable[int]) -> "Pages":
        return cls(array("q", bases), array("q", offsets))


def _plain_reader(descriptor: int) -> ReadBytes:
    return lambda start, end: os.pread(descriptor, end - start, start)


def _bgzip_reader(descriptor: int, gzi: Path) -> ReadBytes:
    """A .gzi file is a count, then the compressed and the plain offset of every block but the first."""
    table = np.fromfile(gzi, "<u8")[1:].reshape(-1, 2)
    packed, plain = [0, *table[:, 0].tolist(), os.fstat(descriptor).st_size], [0, *table[:, 1].tolist()]

    @lru_cache(BLOCKS_KEPT)
    def block(at: int) -> bytes:
        compressed = os.pread(descriptor, packed[at + 1] - packed[at], packed[at])
        with suppress(EOFError, OSError, isal_zlib.error):  # type: ignore[arg-type]
            text: bytes = igzip.decompress(compressed)  # type: ignore[no-untyped-call]
            if at + 1 == len(plain) or len(text) == plain[at + 1] - plain[at]:
                return text
        raise InputError("the bgzip data are damaged or do not match this index; copy both again", gzi)

    def read(start: int, end: int) -> bytes:
        blocks = range(bisect_right(plain, start) - 1, bisect_left(plain, end))
        return b"".join([block(at)[max(start - plain[at], 0) : end - plain[at]] for at in blocks])

    return read


def _from_fai(fai: Path, read: ReadBytes) -> dict[str, Pages]:
    """Raises ValueError unless each header and line end is where the index says: dates prove nothing."""
    contigs: dict[str, Pages] = {}
    end = 0
    for row in fai.read_text().splitlines():
        name, *numbers = row.split("\t")
        length, offset, line_bases, line_bytes = map(int, numbers)
        if not (0 < offset - end < MAX_HEADER_BYTES and 0 < line_bases < line_bytes and length > 0):
            raise ValueError(row)
        text = read(end, offset + min(line_bytes, PAGE_BYTES))
        header, line = text[: offset - end].lstrip(), text[offset - end :]
        if (
            header.split()[:1] != [f">{name}".encode()]
            or header.find(b"\n") != len(header) - 1
            or len(line.splitlines()[0]) != min(line_bases, length, PAGE_BYTES)
        ):
            raise ValueError(row)
        bases = list(range(0, length, PAGE_BYTES))
        *offsets, last = (
            offset + at // line_bases * line_bytes + at % line_bases for at in [*bases, length - 1]
        )
        end = last + 1
        contigs[name] = Pages.of([*bases, length], [*offsets, end])
    if not contigs or read(end - 1, end + MAX_HEADER_BYTES)[1:].strip():
        raise ValueError("the genome goes on beyond its index")
    return contigs


def _scan(source: Source, keep: Callable[[bytes], object]) -> dict[str, Pages]:
    """Index lines of any lengths, handing all the text to `keep`."""
    contigs: dict[str, Pages] = {}
    pages, offset = Pages.of([0], [0]), 0
    while text := source.stream.read(SCAN_BYTES):
        if text.rfind(b">") > text.rfind(b"\n"):
            text += source.stream.readline()
        keep(text)
        start, is_base = 0, np.frombuffer(text, np.uint8) > ord(" ")
        while start < len(text):
            mark = text.find(b">", start)
            stop = len(text) if mark < 0 else mark
            for low, high in pairwise([*range(start, stop, PAGE_BYTES), stop]):
                if count := int(np.count_nonzero(is_base[low:high])):
                    pages.bases.append(pages.bases[-1] + count)
                    pages.offsets.append(offset + high)
            if mark < 0:
                break
            start = text.find(b"\n", mark) + 1 or len(text)
            name = "".join(text[mark + 1 : start].decode(errors="replace").split()[:1])
            if name in contigs:
                raise InputError(f"has two contigs named {name!r}; keep one of them", source.name)
            pages = contigs[name] = Pages.of([0], [offset + start])
        offset += len(text)
    return contigs


def index_genome(path: FilePath, stack: ExitStack) -> tuple[str, dict[str, Pages], ReadBytes]:
    """The genome's name for messages, its contigs, and a reader that works until `stack` closes."""
    with open_source(path) as source:
        if not is_fasta(source):
            raise InputError("not a genome in FASTA: the first line should be like >chr1", source.name)
        if path != "-" and Path(path).is_file():
            descriptor = stack.enter_context(Path(path).open("rb")).fileno()  # noqa: SIM115
            read = _plain_reader(descriptor)
            with suppress(OSError, ValueError, IndexError):  # no index, or one that does not fit
                gzipped = read(0, 2) == GZIP_MAGIC
                indexed = _bgzip_reader(descriptor, Path(f"{path}.gzi")) if gzipped else read
                return source.name, _from_fai(Path(f"{path}.fai"), indexed), indexed
            if read(0, 1) == source.head[:1]:  # neither compressed nor behind a byte-order mark
                return source.name, _scan(source, len), read
        copy = stack.enter_context(tempfile.TemporaryFile(prefix="rnafate-"))  # noqa: SIM115
        contigs = _scan(source, copy.write)
        copy.flush()
        return source.name, contigs, _plain_reader(copy.fileno())
