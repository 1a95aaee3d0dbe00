"""What else each doubtful intron could be: a misplaced junction, one on the other strand, or no intron."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from rnafate.arrays import Floats, Indexes, Integers, Mask
from rnafate.genomics.intron import SHORTEST_INTRON, Introns, has_sound_ends
from rnafate.genomics.splice_motifs import with_strands
from rnafate.introns.evidence.gather import Evidence
from rnafate.introns.evidence.junctions import JunctionCounts, stranded_keys
from rnafate.introns.features.sequence import NEARBY, FeatureColumns
from rnafate.introns.features.windows import Windows
from rnafate.introns.modes import Origin
from rnafate.introns.repair.alternatives import by_count, by_sequence
from rnafate.introns.repair.frames import Flanks, open_lengths
from rnafate.introns.samples import Samples
from rnafate.introns.scorer import Scorer

ERROR_SHARE = 0.03  # so many of a junction's reads can be misplaced at any one spot close by


@dataclass(frozen=True, eq=False)
class Junctions:
    """What is known of some junctions: of doubtful introns, or of their alternatives."""

    row: Indexes  # of the doubtful intron, among the input's
    places: Introns
    key: Integers  # the same for the same place
    log_odds: Floats  # from the sequence alone
    sites: Floats  # the summed strength of both
    motif: Integers  # 0 for GT-AG, 1 for another canonical motif, 2 for the rest
    frame: Integers  # junctions x 2, from `open_lengths`; 0 on the other strand
    holders: Floats  # transcripts or reads of the input
    known: Mask
    reads: Floats  # in the files of read support
    sure_reads: Floats  # those that a neighbour's misplaced reads do not account for
    deep_reads: Floats  # in a compendium
    by_reads_only: Mask  # nothing but the reads of --junctions suggests it

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        row, places, *rest = zip(
            *([getattr(part, one.name) for one in fields(cls)] for part in parts), strict=True
        )
        return cls(np.concatenate(row), Introns.concatenate(places), *map(np.concatenate, rest))


@dataclass(frozen=True, eq=False)
class Investigator:
    """Describes doubtful introns and their alternatives. Several threads may use it at once."""

    scorer: Scorer
    samples: Samples

    @cached_property
    def _holders(self) -> JunctionCounts:
        counted = replace(self.samples.introns, support=self.samples.holders)
        return JunctionCounts.within(counted, self.scorer.evidence.offsets)

    @cached_property
    def _annotated(self) -> JunctionCounts | None:
        reference = self.scorer.evidence.reference
        return JunctionCounts.within(reference.introns, reference.offsets) if reference else None

    @cached_property
    def _flanks(self) -> Flanks:
        return Flanks(self.samples, self.scorer.evidence.offsets.genome)

    def _described(
        self, row: Indexes, places: Introns, features: FeatureColumns, frame: Integers
    ) -> Junctions:
        evidence, nothing = self.scorer.evidence, np.zeros(len(row))
        at = *evidence.offsets.place(places.contig, places.start, places.end)[:2], places.strand
        support, sequence = evidence.support, self.scorer.origin is not Origin.READS
        reads = support.reads.of(*at) if support else nothing
        described = (
            self.scorer.log_odds(features),
            features["both_sites"].astype(float) * sequence,
            np.where(features["noncanonical"], 2, features["gc_ag"] | features["at_ac"]),
            frame * sequence,
            self._holders.of(*at),
            evidence.reference.known(*at) if evidence.reference else nothing > 0,
            reads,
            reads - ERROR_SHARE * support.reads.best_neighbour(*at[:2], NEARBY) if support else nothing,
            support.compendium.of(*at) if support and support.compendium else nothing,
            nothing > 0,
        )
        # These are kept for the whole input, so each takes the smallest type that holds it.
        small = {"f": np.float32, "i": np.int16, "b": bool}
        columns: Iterator[Any] = (column.astype(small[column.dtype.kind]) for column in described)
        return Junctions(row, places, stranded_keys(places, evidence.offsets), *columns)

    def _proposals(self, introns: Introns, windows: Windows) -> tuple[Indexes, Introns, Mask]:
        """Each once, with its row in `introns` and whether only --junctions suggests it."""
        scorer, support = self.scorer, self.scorer.evidence.support
        counted = self._holders, self._annotated, support and support.compendium
        found = [by_count(scorer, introns, counts) for counts in counted if counts]
        found += [by_sequence(scorer, introns, windows)] if scorer.origin is not Origin.READS else []
        others = sum(len(rows) for rows, _ in found)
        found += [by_count(scorer, introns, support.reads)] if support else []
        row = np.concatenate([rows for rows, _ in found])
        places = with_strands(
            Introns.concatenate([places for _, places in found]), scorer.evidence.offsets.genome
        )
        own, minus = introns[row], places.strand == "-"
        first = np.unique(np.column_stack([row, places.start, places.end, minus]), axis=0, return_index=True)[
            1
        ]
        differs = (places.start != own.start) | (places.end != own.end) | (places.strand != own.strand)
        sound = has_sound_ends(places.start, places.end) & (places.end - places.start >= SHORTEST_INTRON)
        first = first[(differs & sound & (places.strand != "."))[first]]
        return row[first], places[first], first >= others

    def investigate(
        self, rows: Indexes, introns: Introns, windows: Windows, features: FeatureColumns
    ) -> tuple[Junctions, Junctions]:
        """The doubtful introns at `rows` of the input, and their alternatives."""
        flanks, unmoved = self._flanks.around(rows, introns.strand == "-"), np.zeros((len(rows), 2), np.int64)
        own = self._described(rows, introns, features, open_lengths(flanks, np.arange(len(rows)), unmoved))
        row, places, by_reads_only = self._proposals(introns, windows)
        plain = Scorer(self.scorer.model, Evidence(self.scorer.evidence.offsets))
        batch = self.scorer.prepare(places)
        row, places, by_reads_only = row[batch.rows], batch.usable, by_reads_only[batch.rows]
        moves = np.column_stack([places.start - introns.start[row], places.end - introns.end[row]])
        same = places.strand == introns.strand[row]
        frame = open_lengths(flanks, row, np.where((places.strand == "-")[:, None], -moves[:, ::-1], moves))
        found = self._described(rows[row], places, plain.features(batch), frame * same[:, None])
        return own, replace(found, by_reads_only=by_reads_only)
