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
STOPS = np.isin(np.arange(len(LETTERS) ** 3), kmer_codes(encode(b"TAATAGTGA"), 3, len(LETTERS))[::3])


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
        if (link := self._links[row]) < 0:
            return chains.row[:0], chains.row[:0]
        first, stop = chains.bounds[chains.transcript[link] : chains.transcript[link] + 2]
        return chains.row[first:link][::-1][:WIDTH], chains.row[link + 1 : stop][:WIDTH]

    def around(self, rows: Indexes, minus: Mask) -> Bases:
        """Rows x (donor, acceptor) x WIDTH, as they are read; each holds NEARBY bases of the intron."""
        introns, pieces = self.samples.introns, list[bytes]()
        for row in rows.tolist():
            contig, (left, right) = introns.contig[row], self._others(row)
            gaps = zip((-introns.end[left]).tolist(), (-introns.start[left]).tolist(), strict=True)
            before = _exons(-int(introns.start[row]) - NEARBY, gaps)
            pieces += [self.genome.fetch(contig, -high, -low) for low, high in reversed(before)]
            gaps = zip(introns.start[right].tolist(), introns.end[right].tolist(), strict=True)
            pieces += [
                self.genome.fetch(contig, *exon) for exon in _exons(int(introns.end[row]) - NEARBY, gaps)
            ]
        bases = encode(b"".join(pieces)).reshape(len(rows), 2 * WIDTH)
        return np.where(minus[:, None], other_strand(bases), bases).reshape(len(rows), 2, WIDTH)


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
    stops = np.pad(STOPS.take(kmer_codes(spliced, 3, len(LETTERS))), ((0, 0), (0, 2)))
    stops[:, :3] = stops[:, -3:] = True
    before, after = np.split(stops.reshape(len(row), 2 * REACH // 3, 3), 2, axis=1)
    lengths = 3 * np.stack([before[:, ::-1].argmax(axis=1), after.argmax(axis=1)], axis=2)
    return np.asarray(lengths[np.arange(len(row)), lengths.sum(axis=2).argmax(axis=1)])
