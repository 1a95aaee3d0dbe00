"""Where k-mers lie: on the bases of one RNA, and along a set of RNAs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Indexes, Integers, Span
from rnafate.formats.tables.tsv import Columns
from rnafate.genomics.transcript import Transcript
from rnafate.localization.recipes import recipe_named
from rnafate.localization.segments import SEGMENTS, segment_spans, without_tail
from rnafate.sequence.bases import encode, kmer_codes
from rnafate.sequence.kmers import KMER_FEATURE, SIZES, kmer_at_each_base

BINS = 20
TRACK_COLUMNS = ("id", "label", "position", "base", "segment", "exon", "contribution")
POSITION_COLUMNS = ("label", "feature", "description", "direction", "from", "to", "count", "enrichment")


class KmerPlaces:
    """For the k-mers among a batch's features."""

    def __init__(self, names: Sequence[str], recipe: str) -> None:
        self.features, self.drops_tail = len(names), recipe_named(recipe).base == "default"
        # For each region and size, the column of each k-mer. Any other gets one past the last column.
        self.columns: dict[tuple[str, int], Indexes] = {}
        for column, name in enumerate(names):
            if (found := KMER_FEATURE.fullmatch(name)) and len(found[2]) in SIZES:
                if (key := (found[1], size := len(found[2]))) not in self.columns:
                    self.columns[key] = np.full(4**size + 1, len(names))
                self.columns[key][kmer_codes(encode(found[2].encode()), size)] = column

    def _spans(self, transcript: Transcript) -> dict[str, Span]:
        """The stretches in which the recipe counts."""
        end = len(transcript.sequence)
        if self.drops_tail:
            end = len(without_tail(transcript, transcript.cds[1] if transcript.cds else 0))
        return segment_spans(transcript) | {"rna": (0, end), "first400": (0, min(end, 400))}

    def _occurrences(self, transcripts: Sequence[Transcript]) -> Iterator[tuple[int, Indexes, Indexes]]:
        """For each region and size: the size, the regions' lengths, and the column at each of their bases."""
        spans = [self._spans(one) for one in transcripts]
        for (region, size), columns in self.columns.items():
            pieces = [
                one.sequence[slice(*span[region])] for one, span in zip(transcripts, spans, strict=True)
            ]
            codes = kmer_at_each_base(encode(b"N".join([*pieces, b""])), size)
            yield size, np.array([len(piece) for piece in pieces], np.intp), columns[codes]

    def track(
        self,
        transcript: Transcript,
        label: str,
        contributions: NDArray[np.float32],
        besides: Floats | float = 0,
    ) -> Columns:
        """Each k-mer's contribution is shared equally by its occurrences, and by each one's bases."""
        length, spans = len(transcript.sequence), self._spans(transcript)
        track, amounts = np.zeros(length + 1), np.append(contributions, 0)
        for (region, _), (size, _, found) in zip(self.columns, self._occurrences([transcript]), strict=True):
            each = amounts[found] / np.bincount(found)[found] / size
            track[spans[region][0] :][: len(found)] += np.convolve(each, np.ones(size))[: len(found)]
        segment = np.full(length, "noncoding", object)
        for name in SEGMENTS if transcript.coding else ():
            segment[slice(*spans[name])] = name
        positions, junctions = np.arange(1, length + 1), transcript.junctions
        exon = np.full(length, np.nan) if junctions is None else np.searchsorted(junctions, positions) + 1
        bases = list(transcript.sequence.decode().replace("T", "U"))
        cells = (
            [transcript.id] * length,
            [label] * length,
            positions,
            bases,
            segment,
            exon,
            track[:length] + besides,
        )
        return dict(zip(TRACK_COLUMNS, cells, strict=True))

    def counts(self, transcripts: Iterable[Transcript]) -> Integers:
        """FeatureBatch x BINS: how often each k-mer starts in each equal part of its region."""
        counts = np.zeros((self.features + 1) * BINS, np.int64)
        for size, lengths, found in self._occurrences(list(transcripts)):
            starts = np.maximum(lengths - size + 1, 0)
            edges = -(-starts[:, None] * np.arange(BINS + 1) // BINS)
            edges[:, -1] = lengths + 1
            found *= BINS
            found += np.tile(np.arange(BINS), len(lengths)).repeat(np.diff(edges).ravel())
            counts += np.bincount(found, minlength=len(counts))
        return counts.reshape(-1, BINS)[:-1]

    def enrichment(self, counts: Integers) -> Floats:
        """Each k-mer's frequency in each part, over its frequency in the whole region."""
        expected = np.zeros(counts.shape)
        for columns in self.columns.values():
            own = columns[columns < self.features]
            expected[own] = np.outer(counts[own].sum(axis=1), counts[own].sum(axis=0)) / max(
                counts[own].sum(), 1
            )
        return np.asarray(np.divide(counts, expected, out=np.full(counts.shape, np.nan), where=expected > 0))

    def positions(self, features: Columns, column_of: Mapping[str, int], counts: Integers) -> Columns:
        """For the important k-mers of a table of features; `from` and `to` are in percent of the region."""
        flagged = zip(features["feature"], features["important"], strict=True)
        rows = np.flatnonzero([bool(flag and KMER_FEATURE.fullmatch(name)) for name, flag in flagged])
        columns = [column_of[features["feature"][row]] for row in rows.tolist()]
        low = np.tile(np.arange(BINS) * (100 // BINS), len(rows))
        cells = [np.asarray(features[name])[rows].repeat(BINS) for name in POSITION_COLUMNS[:4]]
        cells += [low, low + 100 // BINS, counts[columns].ravel(), self.enrichment(counts)[columns].ravel()]
        return dict(zip(POSITION_COLUMNS, cells, strict=True))
