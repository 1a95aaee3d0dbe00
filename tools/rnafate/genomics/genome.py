"""Random access to the bases of a genome."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

import numpy as np

from rnafate.genomics.contigs import ContigNames, require_shared_contig
from rnafate.genomics.intron import Introns

CACHED_PAGES = 1024  # of bgzip, which is slow to unpack, that is a small human chromosome

# The `status` of a record that the genome has no sequence for.
CONTIG_MISSING = "contig_not_in_genome"
BEYOND_CONTIG = "beyond_contig_end"


class Genome:
    """An open genome. Several threads may use it at once.

    `read` gives a stretch of a contig. Isoforms and introns go back and forth over the same stretch, so it
    is asked for whole pages of `page_bases`, which are kept. With `allow_noncanonical`, coordinates are
    taken to be of this genome whatever their splice motifs say.
    """

    def __init__(
        self,
        name: str,
        lengths: Mapping[str, int],
        read: Callable[[str, int, int], bytes],
        page_bases: int,
        allow_noncanonical: bool,
    ) -> None:
        self.name, self.lengths, self.allow_noncanonical = name, lengths, allow_noncanonical
        self._read, self._names, self._page_bases = read, ContigNames(lengths), page_bases
        self._page = lru_cache(CACHED_PAGES)(
            lambda contig, page: read(contig, page * page_bases, (page + 1) * page_bases)
        )

    def resolve(self, contig: str) -> str | None:
        """The genome's own name for `contig`, or None if it lacks it."""
        return self._names.resolve(contig)

    def require_shared_contig(self, contigs: Iterable[str], source: object) -> None:
        require_shared_contig(sorted(set(contigs)), source, self.lengths, self.name)

    def fetch(self, contig: str, start: int, end: int) -> bytes:
        """The plus strand, in the file's own case, with N beyond the contig's ends.

        A contig that the genome lacks is a KeyError.
        """
        contig = self.resolve(contig) or contig
        low, high = max(start, 0), min(end, self.lengths[contig])
        if low >= high:
            return b"N" * (end - start)
        page, at = divmod(low, self._page_bases)
        if high - low > self._page_bases:  # seldom asked for twice
            letters = self._read(contig, low, high)
        elif len(letters := self._page(contig, page)[at : at + high - low]) < high - low:
            letters += self._page(contig, page + 1)[: high - low - len(letters)]
        return b"N" * (low - start) + letters + b"N" * (end - high)

    def fetch_ends(self, introns: Introns, outside: int, inside: int) -> list[bytes]:
        """Each intron's two ends on the plus strand, with so many bases on each side; N on no contig."""
        ends = [b"N" * 2 * (outside + inside)] * len(introns)
        for name, rows in introns.by_contig():
            if contig := self.resolve(name):
                for row, start, end in np.transpose([rows, introns.start[rows], introns.end[rows]]).tolist():
                    left = self.fetch(contig, start - outside, start + inside)
                    ends[row] = left + self.fetch(contig, end - inside, end + outside)
        return ends
