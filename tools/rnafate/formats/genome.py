"""Open a genome FASTA through htslib, compressed or not, with or without an index."""

import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rnafate.errors import InputError
from rnafate.formats.genome_index import index_fits, is_bgzip, write_indexed_copy
from rnafate.formats.streams import BGZF_BLOCK_BYTES, FilePath, is_file, open_source
from rnafate.genomics.genome import Genome

PAGE_BASES = 1 << 13  # small, since unsorted introns each cost a page or two


@dataclass(frozen=True)
class GenomeFile(os.PathLike[str]):
    """A genome's path, with whether the user vouches that all coordinates are of it."""

    path: FilePath
    allow_noncanonical: bool = False

    def __fspath__(self) -> str:
        return os.fspath(self.path)


@contextmanager
def quiet_htslib() -> Iterator[None]:
    """htslib would print its own complaints beside our one line."""
    import pysam

    verbosity = pysam.set_verbosity(0)
    try:
        yield
    finally:
        pysam.set_verbosity(verbosity)


def _indexed(path: str) -> tuple[str, Any, bool]:
    """The genome's name for messages, htslib's handle on it, and whether that reads compressed data."""
    from pysam import FastaFile

    # htslib writes a missing index beside the name that it is given, so it gets one in a scratch folder.
    # What it has opened stays readable once that folder is gone.
    with (
        open_source(path) as source,
        tempfile.TemporaryDirectory(prefix="rnafate-", ignore_cleanup_errors=True) as folder,
    ):
        if is_file(path):
            own, link = Path(path).absolute(), Path(folder, "link.fa")  # absolute, so never taken for a URL
            with suppress(OSError, ValueError):  # htslib refuses ragged lines
                if index_fits(own):
                    return source.name, FastaFile(str(own)), is_bgzip(own)
                if not is_bgzip(own):
                    link.symlink_to(own)
                    if (fasta := FastaFile(str(link))) and index_fits(link):
                        return source.name, fasta, False
        write_indexed_copy(source, copy := Path(folder, "copy.fa"))
        return source.name, FastaFile(str(copy)), False


@contextmanager
def open_genome(file: FilePath) -> Iterator[Genome]:
    """Open a genome FASTA, given as a path or a `GenomeFile`. Nothing is written beside it."""
    with ExitStack() as stack:
        stack.enter_context(quiet_htslib())
        name, fasta, compressed = _indexed(os.fspath(file))
        stack.enter_context(fasta)
        lock, lengths = threading.Lock(), dict(zip(fasta.references, fasta.lengths, strict=True))

        def read(contig: str, start: int, end: int) -> bytes:
            with lock, suppress(OSError, ValueError):
                letters: bytes = fasta.fetch(contig, start, end).encode("ascii")
                if b"\n" not in letters and len(letters) == min(end, lengths[contig]) - start:
                    return letters
            raise InputError(
                "is damaged or does not match its index; copy it again, or delete the .fai file beside it",
                name,
            )

        vouched_for = isinstance(file, GenomeFile) and file.allow_noncanonical
        yield Genome(name, lengths, read, BGZF_BLOCK_BYTES if compressed else PAGE_BASES, vouched_for)
