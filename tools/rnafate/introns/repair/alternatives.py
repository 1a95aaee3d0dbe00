"""For each doubtful intron, the junctions close by that it may be a misplaced copy of."""

import numpy as np

from rnafate.arrays import Floats, Indexes, Integers
from rnafate.genomics.intron import Introns, moved, opposite
from rnafate.introns.evidence.junctions import JunctionCounts, keys_near
from rnafate.introns.features.sequence import NEARBY, SequenceModel
from rnafate.introns.features.windows import DINUCLEOTIDE_OFFSETS, Windows, around, flipped
from rnafate.introns.scorer import Scorer
from rnafate.sequence.bases import LETTERS, encode, kmer_codes

STEPS = np.arange(-NEARBY, NEARBY + 1)
# These only shortlist the junctions that are then scored in full. All are in units of core strength.
MOTIF_COSTS = {b"GTAG": 0, b"GCAG": 3, b"ATAC": 3}
MOVE_COSTS = (
    (1.0 * (STEPS[:, None] != 0) + 1.0 * (STEPS != 0)) * np.where(STEPS[:, None] == STEPS, 0.5, 1.5)
).astype(np.float32)
LEAST_CORES = -6.5  # about 3% of real introns are weaker, and most junctions of chance
ON_ITS_STRAND, ON_THE_OTHER, ATTESTED = 3, 2, 2  # how many are shortlisted
MOST_BEHIND = 4.0  # the strongest junction on that strand, which may be the intron itself


def _strongest(model: SequenceModel, windows: Windows, most: int, but_own: bool) -> tuple[Indexes, Integers]:
    """The rows, and the moves of donor and acceptor, of each row's strongest canonical junctions."""
    pairs = [
        kmer_codes(around(windows[:, site], at - NEARBY, at + NEARBY + 2), 2, len(LETTERS))
        for site, at in enumerate(DINUCLEOTIDE_OFFSETS)
    ]
    words = kmer_codes(encode(b"".join(MOTIF_COSTS)), 2, len(LETTERS))[::2].reshape(-1, 2)
    costs = np.full((len(LETTERS) ** 2,) * 2, np.inf, np.float32)
    costs[words[:, 0], words[:, 1]] = list(MOTIF_COSTS.values())
    donors, acceptors = (np.isin(pairs[site], words[:, site]) for site in (0, 1))
    cores = [
        tables.cores_at(windows[:, tables.site], wanted)
        for tables, wanted in ((model.donor, donors), (model.acceptor, acceptors))
    ]
    donors &= cores[0] + cores[1].max(axis=1, keepdims=True) >= LEAST_CORES
    acceptors &= cores[1] + cores[0].max(axis=1, keepdims=True) >= LEAST_CORES
    row, donor = np.nonzero(donors)
    pair, acceptor = np.nonzero(acceptors[row])
    row, donor = row[pair], donor[pair]
    strength = cores[0][row, donor] + cores[1][row, acceptor] - MOVE_COSTS[donor, acceptor]
    strength -= costs[pairs[0][row, donor], pairs[1][row, acceptor]]
    moves = np.column_stack([STEPS[donor], STEPS[acceptor]])
    least = np.full(len(windows), LEAST_CORES)
    np.maximum.at(least, row, strength - MOST_BEHIND)
    wanted = np.flatnonzero((strength >= least[row]) & (moves.any(axis=1) | (not but_own)))
    best = wanted[best_of_each(row[wanted], strength[wanted], most)]
    return row[best], moves[best]


def best_of_each(row: Indexes, values: Floats, most: int = 1) -> Indexes:
    """The positions of the highest `values` of each row, by row."""
    order = np.lexsort((-values, row))
    return order[np.arange(len(order)) - np.searchsorted(row[order], row[order]) < most]


def by_sequence(scorer: Scorer, introns: Introns, windows: Windows) -> tuple[Indexes, Introns]:
    """Rows of `introns`, each with a junction that its sequence suggests, on either strand."""
    rows, found = [], []
    near = around(windows, -3 * NEARBY, 3 * NEARBY)
    turned = Introns(introns.contig, introns.start, introns.end, opposite(introns.strand))
    for model, part in scorer.model.by_fold(introns):
        for origin, bases, most in (
            (introns, near[part], ON_ITS_STRAND),
            (turned, flipped(near[part]), ON_THE_OTHER),
        ):
            row, moves = _strongest(model, bases, most, but_own=origin is introns)
            rows.append(np.arange(len(introns))[part][row])
            found.append(moved(origin[rows[-1]], moves))
    return np.concatenate(rows), Introns.concatenate(found)


def by_count(scorer: Scorer, introns: Introns, counts: JunctionCounts) -> tuple[Indexes, Introns]:
    """Rows of `introns`, each with one of the commonest junctions close by that are commoner than it."""
    start, end, _ = scorer.evidence.offsets.place(introns.contig, introns.start, introns.end)
    row, at, moves = keys_near(counts.keys, start, end, NEARBY)
    count = counts.counts[at].sum(axis=1)
    best = best_of_each(row, count, ATTESTED)
    best = best[count[best] > counts.of(start, end, introns.strand)[row[best]]]
    row, moves = row[best], moves[best]
    ends = introns.start[row] + moves[:, 0], introns.end[row] + moves[:, 1]
    stated = counts.counts[at[best], 1:] > 0
    strand = np.where(stated[:, 0] == stated[:, 1], ".", np.where(stated[:, 0], "+", "-"))
    return row, Introns(introns.contig[row], *ends, strand)
