"""Find the sites of motifs and PWMs in a batch of RNAs, and mask them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from rnafate.arrays import Floats, Indexes, Mask
from rnafate.formats.motifs.motif import Motif
from rnafate.genomics.transcript import Transcript
from rnafate.interpret.ablate.baseline import NO_SITE, Change
from rnafate.localization.inputs import batched
from rnafate.localization.segments import segment_spans
from rnafate.sequence.bases import N, decode
from rnafate.sequence.batch import SequenceBatch
from rnafate.sequence.kmers import count_kmers

DETAILS = ("sites", "masked_nt")
LEAST_PROBABILITY = 1e-6  # a zero in a PWM has no logarithm

Sites = tuple[Indexes, int]  # where they start in the batch, and their width


class SiteFinder:
    """RNAs laid end to end. `rows` are their numbers in the baseline."""

    def __init__(self, transcripts: Sequence[Transcript], rows: Sequence[int]) -> None:
        self.transcripts, self.rows = transcripts, rows
        self.batch = SequenceBatch([transcript.sequence for transcript in transcripts])
        self._spans = [segment_spans(transcript) for transcript in transcripts]
        self._bounds: dict[str, Indexes] = {}

    def within(self, starts: Indexes, width: int, segment: str) -> Indexes:
        """Those of `starts` whose site lies wholly in that segment of its RNA."""
        if segment not in self._bounds:
            self._bounds[segment] = np.array([span[segment] for span in self._spans]).T + self.batch.starts
        low, high = self._bounds[segment][:, np.searchsorted(self.batch.ends[:-1], starts, side="right")]
        return starts.compress((starts >= low) & (starts + width <= high))

    def word_sites(self, word: str, segment: str) -> Sites:
        return self.within(np.flatnonzero(self.batch.matches(word)), len(word), segment), len(word)

    @cached_property
    def _log_background(self) -> Floats:
        counts = count_kmers([transcript.sequence for transcript in self.transcripts], (1,)).clip(1)
        return np.asarray(np.log2(counts / counts.sum(axis=1, keepdims=True)))

    def pwm_sites(self, matrix: Floats, min_score: float) -> Sites:
        """As in RNA-GPS: log-odds against each RNA's own composition, from `min_score` of the best up."""
        bases, width = self.batch.bases, len(matrix)
        weights = np.log2(matrix.clip(LEAST_PROBABILITY)) - self._log_background[:, None, :]
        best = weights.max(axis=2)  # RNAs x positions
        slack = best.sum(axis=1) * (1 - min_score) + 1e-9
        losses = np.full((len(best), width, N + 1), np.inf)
        losses[..., :N] = best[..., None] - weights
        # Starts drop out position by position, the choosiest first, once they have lost too much.
        order = np.argsort(-losses[..., :N].mean(axis=(0, 2)))
        possible = (losses <= slack[:, None, None]).any(axis=0)
        starts = np.flatnonzero(possible[order[0]].take(bases)) - order[0]
        for offset in order[1:]:
            starts = starts[possible[offset].take(bases[starts + offset])]
        owners, offsets = np.searchsorted(self.batch.ends, starts, side="right"), np.arange(width)
        lost = losses[owners[:, None], offsets, bases[starts[:, None] + offsets]].sum(axis=1)
        return starts[lost <= slack[owners]], width

    def covered(self, found: Iterable[Sites]) -> Mask:
        covered = np.zeros(len(self.batch.bases), bool)
        for starts, width in found:
            covered[starts[:, None] + np.arange(width)] = True
        return covered

    def changes(self, name: str, found: Sequence[Sites]) -> list[Change]:
        """Each RNA with all of these sites masked."""
        batch, places = self.batch, np.flatnonzero(self.covered(found))
        masked_bases = batch.bases.copy()
        masked_bases[places] = N
        letters = decode(masked_bases)
        sites, bases = sum(batch.count(starts) for starts, _ in found), batch.count(places)
        columns = (column.tolist() for column in (batch.starts, batch.ends, np.asarray(sites), bases))
        return [
            Change(
                row,
                name,
                replace(transcript, sequence=letters[start:end]) if count else NO_SITE,
                {"sites": count, "masked_nt": masked},
            )
            for row, transcript, start, end, count, masked in zip(
                self.rows, self.transcripts, *columns, strict=True
            )
        ]


def site_finders(transcripts: Sequence[Transcript], rows: Sequence[int] = ()) -> Iterator[SiteFinder]:
    """`rows` are their numbers in the baseline, unless they are all of it."""
    first, rows = 0, rows or range(len(transcripts))
    for some in filter(None, batched(transcripts)):
        yield SiteFinder(some, rows[first : first + len(some)])
        first += len(some)


def pwm_changes(transcripts: Sequence[Transcript], pwms: Sequence[Motif], score: float) -> Iterator[Change]:
    for finder in site_finders(transcripts):
        for pwm in pwms:
            yield from finder.changes(pwm.id, [finder.pwm_sites(pwm.matrix, score)])
