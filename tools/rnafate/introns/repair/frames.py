"""How far a reading frame stays open across a junction, along its transcript."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rnafate.arrays import Indexes, Integers, Mask, Span
from rnafate.genomics.genome import Genome
from rnafate.introns.features.sequence import NEARBY
from rnafate.introns.repair.alternatives import best_of_each
from rnafate.introns.samples import Samples
from rnafate.sequence.bases import LETTERS, Bases, encode, kmer_codes, other_strand

REACH = 600  # nt of exons on each side; a multiple of three
WIDTH = REACH + 2 * NEARBY
STOPS = kmer_codes(encode(b"TAATAGTGA"), 3, len(LETTERS))[::3]


@dataclass(frozen=True, eq=False)
class Flanks:
    """The exons on both sides of each intron, in the transcript with the most introns that holds it.

    Beyond a transcript's outermost introns, and for an intron of no transcript, the genome continues them.
    """

    samples: Samples
    genome: Genome

    @cached_property
    def _links(self) -> Indexes:
        chains, links = self.samples.chains, np.full(len(self.samples.introns), -1)
        best = best_of_each(chains.row, np.diff(chains.bounds)[chains.transcript].astype(float))
        links[chains.row[best]] = best
        return links

    def _others(self, row: int) -> tuple[Indexes, Indexes]:
        """The transcript's introns to the left and to the right, nearest first."""
        chains = self.samples.chains
        link = self._links[row]
        first, stop = chains.bounds[chains.transcript[link] : chains.transcript[link] + 2]
        return chains.row[first:link][::-1][:WIDTH], chains.row[link + 1 : stop][:WIDTH]

    def _spliced(self, row: int) -> bytes:
        """Both flanks, on the plus strand."""
        introns, (left, right) = self.samples.introns, self._others(row)
        gaps = zip((-introns.end[left]).tolist(), (-introns.start[left]).tolist(), strict=True)
        exons = [(-high, -low) for low, high in reversed(_exons(-int(introns.start[row]) - NEARBY, gaps))]
        gaps = zip(introns.start[right].tolist(), introns.end[right].tolist(), strict=True)
        exons += _exons(int(introns.end[row]) - NEARBY, gaps)
        return b"".join(self.genome.fetch(introns.contig[row], *exon) for exon in exons)

    def around(self, rows: Indexes, minus: Mask) -> Bases:
        """Rows x (donor, acceptor) x WIDTH, as they are read; each holds NEARBY bases of the intron."""
        flanks, linked = np.empty(len(rows), object), self._links[rows] >= 0
        flanks[linked] = [self._spliced(row) for row in rows[linked].tolist()]
        flanks[~linked] = self.genome.fetch_ends(self.samples.introns[rows[~linked]], WIDTH - NEARBY, NEARBY)
        bases = encode(b"".join(flanks)).reshape(len(rows), 2 * WIDTH).copy()
        bases[minus] = other_strand(bases[minus])
        return bases.reshape(len(rows), 2, WIDTH)


def _exons(start: int, gaps: Iterable[Span]) -> list[Span]:
    """WIDTH bases from `start` on, around the gaps."""
    spans, left = [], WIDTH
    for low, high in gaps:
        if low - start >= left:
            break
        spans.append((start, low))
        start, left = high, left - (low - start)
    return [*spans, (start, start + left)]


def open_lengths(flanks: Bases, row: Indexes, moves: Integers) -> Integers:
    """For junctions at `moves` from the flanks in `row`: the nt free of stops before and after each.

    They are those of the frame that is open furthest, up to REACH on each side.
    """
    stretches = np.lib.stride_tricks.sliding_window_view(flanks, REACH, axis=2)
    spliced = np.hstack([stretches[row, site, NEARBY + moves[:, site]] for site in (0, 1)])
    codons, stops = kmer_codes(spliced, 3, len(LETTERS)), np.ones(spliced.shape, bool)
    stops[:, 3:-3] = np.logical_or.reduce([codons[:, 3:-1] == stop for stop in STOPS])
    sides = ((stops[:, frame:REACH:3][:, ::-1], stops[:, REACH + frame :: 3]) for frame in range(3))
    lengths = 3 * np.array([[side.argmax(axis=1) for side in both] for both in sides]).transpose(2, 0, 1)
    return np.asarray(lengths[np.arange(len(row)), lengths.sum(axis=2).argmax(axis=1)])
