"""Random access to a genome FASTA, compressed or not, with or without an index."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache

from rnafate.errors import InputError
from rnafate.formats.fasta import WHITESPACE
from rnafate.formats.genome_index import PAGE_BYTES, Pages, ReadBytes, index_genome
from rnafate.formats.streams import FilePath
from rnafate.genomics.contigs import ContigNames

CACHE_BYTES = 1 << 25  # enough for the batches in flight, and a miss costs little
LONG_PAGES = 32

# The `status` of a record that the genome has no sequence for.
CONTIG_MISSING = "contig_not_in_genome"
BEYOND_CONTIG = "beyond_contig_end"


class Genome:
    """An open genome. Several threads may use it at once."""

    def __init__(self, name: str, contigs: dict[str, Pages], read: ReadBytes) -> None:
        self.name = name
        self.lengths = {contig: pages.bases[-1] for contig, pages in contigs.items()}
        self._contigs, self._read, self._names = contigs, read, ContigNames(contigs)
        self._page = lru_cache(CACHE_BYTES // PAGE_BYTES)(lambda contig, at: self._pages(contig, at, at + 1))

    def resolve(self, contig: str) -> str | None:
        """The genome's own name for `contig`, or None if it lacks it."""
        return self._names.resolve(contig)

    def _pages(self, contig: str, first: int, stop: int) -> bytes:
        bases, offsets = self._contigs[contig]
        letters = self._read(offsets[first], offsets[stop]).translate(None, WHITESPACE)
        if len(letters) != bases[stop] - bases[first]:
            raise InputError("does not match its index; delete the .fai file or make it again", self.name)
        return letters

    def fetch(self, contig: str, start: int, end: int) -> bytes:
        """The plus strand, in the file's own case, with N beyond the contig's ends.

        Any length is efficient, up to a whole contig. A contig that the genome lacks is a KeyError.
        """
        contig = self.resolve(contig) or contig
        bases = self._contigs[contig].bases
        low, high = max(start, 0), min(end, bases[-1])
        if low >= high:
            return b"N" * (end - start)
        first, stop = bisect_right(bases, low) - 1, bisect_right(bases, high - 1)
        # A long stretch is seldom asked for twice, and would only push the rest out of the cache.
        step = 1 if stop - first <= LONG_PAGES else LONG_PAGES
        pieces = [b"N" * (low - start)]
        for at in range(first, stop, step):
            page = self._page(contig, at) if step == 1 else self._pages(contig, at, min(at + step, stop))
            pieces.append(page[max(low - bases[at], 0) : high - bases[at]])
        return b"".join([*pieces, b"N" * (end - high)])


@contextmanager
def open_genome(path: FilePath) -> Iterator[Genome]:
    """Open a genome FASTA. Nothing is written beside it."""
    with ExitStack() as stack:
        yield Genome(*index_genome(path, stack))
