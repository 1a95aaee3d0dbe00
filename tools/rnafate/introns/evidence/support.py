"""Read support for introns and their neighbours, from junction files of any size and depth."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Integers
from rnafate.formats.junctions.read import read_junctions
from rnafate.formats.streams import FilePath
from rnafate.genomics.intron import MAX_INTRON_LENGTH, Introns
from rnafate.genomics.offsets import GenomeOffsets, Intervals
from rnafate.genomics.splice_motifs import check_assembly
from rnafate.introns.features.sequence import NEARBY, FeatureColumns

log = logging.getLogger(__name__)

NEIGHBOUR = 5  # nt at each end, as in IntronOrNot
KEPT_REACH = NEARBY + NEIGHBOUR  # an alternative junction has neighbours too
LENGTH_BITS = (MAX_INTRON_LENGTH + KEPT_REACH).bit_length()
STRAND_CODES = {"+": 1, "-": 2}  # unknown is 0

# A file's depth is the count that three quarters of its reads' junctions reach. Unlike a mean or a total, it
# is much the same for a whole file and for a region of it, and neither singletons nor one huge gene moves it.
# Single samples come to between 5 and about 1,000, and compendia of thousands of samples to 100,000 or more.
SAMPLE_DEPTH, COMPENDIUM_DEPTH = 2_000, 30_000
# In a compendium, reviewed artifacts and reviewed real introns have this many reads equally often.
NEUTRAL_READS = 20


def span_keys(start: Integers, end: Integers) -> Integers:
    """One number for each span as genome offsets, which sorts by start and then by length."""
    return start << LENGTH_BITS | end - start


def depth_of(junctions_with: Counter[float]) -> float:
    """From the number of junctions with each count."""
    counts = np.array(sorted(junctions_with) or [0.0])
    reads = np.cumsum([count * junctions_with[count] for count in counts])
    return float(counts[np.searchsorted(reads, reads[-1] / 4)])


def completeness(depth: float) -> float:
    """How far absence from the files tells against an intron: 0 for one sample, 1 for a compendium."""
    return float(np.interp(np.log(max(depth, 1)), np.log([SAMPLE_DEPTH, COMPENDIUM_DEPTH]), [0, 1]))


def read_support(reads: Floats, depth: float) -> Floats:
    """Above zero speaks for an intron. The first read says nothing, since every artifact has one too."""
    return np.asarray(np.log(np.maximum(reads, 1)) - completeness(depth) * np.log(NEUTRAL_READS))


def _strand_codes(strands: NDArray[np.str_]) -> Integers:
    return np.asarray(sum((strands == strand) * code for strand, code in STRAND_CODES.items()))


@dataclass(frozen=True, eq=False)
class Support:
    """The junctions near the introns of interest, with their reads summed over the files."""

    keys: Integers  # sorted: the start as genome offsets, then the length
    reads: Floats  # junctions x strand codes
    depth: float

    def look_up(
        self, start: Integers, end: Integers, strand: NDArray[np.str_]
    ) -> tuple[Floats, Floats, Integers]:
        """Each intron's reads, its best neighbour's reads, and how far that moves its start and end."""
        shifts = np.arange(-NEIGHBOUR, NEIGHBOUR + 1)
        lengths = (end - start)[:, None] - shifts
        origins = (start[:, None] + shifts) << LENGTH_BITS
        low = np.searchsorted(self.keys, origins + np.maximum(lengths - NEIGHBOUR, 0)).ravel()
        found = (
            np.searchsorted(self.keys, origins + np.maximum(lengths + NEIGHBOUR, 0), "right").ravel() - low
        )
        row = np.repeat(np.arange(len(found)) // len(shifts), found)
        junction = np.arange(len(row)) + np.repeat(low - np.cumsum(found) + found, found)
        other_start, other_length = np.divmod(self.keys[junction], 1 << LENGTH_BITS)
        moves = np.column_stack([other_start - start[row], other_start + other_length - end[row]])
        same, reads = ~moves.any(axis=1), self.reads[junction]

        own, best, move = np.zeros(len(start)), np.zeros(len(start)), np.zeros((len(start), 2), np.int64)
        agrees = (np.arange(3) == 0) | (np.arange(3) == _strand_codes(strand)[row[same], None])
        own[row[same]] = (reads[same] * agrees).sum(axis=1)
        row, total, moves = row[~same], reads[~same].sum(axis=1), moves[~same]
        np.maximum.at(best, row, total)
        winners = np.flatnonzero(total == best[row])
        rows, first = np.unique(row[winners], return_index=True)
        move[rows] = moves[winners[first]]
        return own, best, move

    def features(self, start: Integers, end: Integers, strand: NDArray[np.str_]) -> FeatureColumns:
        own, best, _ = self.look_up(start, end, strand)
        return {
            "reads": own,
            "neighbour_reads": best,
            "read_support": read_support(own, self.depth),
            "better_neighbour": np.maximum(np.log((best + 1) / (own + 1)), 0),
        }


def _merged(keys: list[Integers], reads: list[Floats]) -> tuple[Integers, Floats]:
    distinct, place = np.unique(np.concatenate(keys), return_inverse=True)
    columns = [np.bincount(place, column, len(distinct)) for column in np.concatenate(reads).T]
    return distinct, np.column_stack(columns)


def load_support(paths: Sequence[FilePath], introns: Introns, offsets: GenomeOffsets) -> Support:
    """Stream the files, keeping only the junctions that could matter to `introns`."""
    *wanted, inside = offsets.place(introns.contig, introns.start, introns.end)
    near_start, near_end = (
        Intervals.of(at[inside] - KEPT_REACH, at[inside] + KEPT_REACH + 1) for at in wanted
    )
    keys, reads, depth = [np.zeros(0, np.int64)], [np.zeros((0, 3))], 0.0
    for path in paths:
        contigs: set[str] = set()
        junctions_with: Counter[float] = Counter()
        checked = False
        for block in read_junctions(path):
            contigs.update(block.contig.tolist())
            count = np.asarray(block.support)
            junctions_with.update(
                dict(zip(*(part.tolist() for part in np.unique(count, return_counts=True)), strict=True))
            )
            start, end, keep = offsets.place(block.contig, block.start, block.end)
            if not checked and keep.any():
                check_assembly(block, offsets.genome, path)
                checked = True
            keep &= near_start.hold(start) & near_end.hold(end)
            keys.append(span_keys(start[keep], end[keep]))
            reads.append(count[keep, None] * (np.arange(3) == _strand_codes(block.strand[keep])[:, None]))
        offsets.genome.require_shared_contig(contigs, path)
        keys[:], reads[:] = ([part] for part in _merged(keys, reads))  # type: ignore[assignment]
        depth = max(depth, depth_of(junctions_with))
    meaning = "absence from them counts against an intron" if completeness(depth) else "support can only help"
    log.info("the junctions have a depth of %.0f reads, so %s", depth, meaning)
    return Support(keys[0], reads[0], depth)
