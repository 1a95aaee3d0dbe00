"""Signs in the sequence that a gap is the work of the aligner or of the reverse transcriptase."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Integers, Mask
from rnafate.introns.features.windows import ACCEPTOR, DONOR, Windows, around
from rnafate.sequence.bases import Bases, Codes, N, kmer_codes, other_strand, touches_unknown

REPEAT_REACH = 20
SIMILARITY_REACH = 30
COPY_REACH = 50
COPY_WORD = 12
# A 12-mer is of high copy number at 20 times the mean count: in human, those of Alu and simple repeats.
COPY_EXCESS = 20
LEAST_COPIES = 30
MOST_COPY_WORDS = 200_000


def _same(windows: Windows, reach: int) -> Mask:
    """Where the bases around the donor equal those around the acceptor."""
    near = around(windows, -reach, reach)
    return np.asarray((near[:, DONOR] == near[:, ACCEPTOR]) & (near[:, DONOR] != N))


def direct_repeat(windows: Windows) -> Integers:
    """The length of the exact repeat across which the gap could slide; template switches have long ones."""
    same = _same(windows, REPEAT_REACH)
    sides = same[:, REPEAT_REACH - 1 :: -1], same[:, REPEAT_REACH:]
    before, after = (np.logical_and.accumulate(side, axis=1).sum(axis=1) for side in sides)
    return np.asarray(before + after)


def flank_similarity(windows: Windows) -> Floats:
    """The identity of an exon's end with the intron's other end, on the more alike side; 0.25 by chance."""
    sides = _same(windows, SIMILARITY_REACH).reshape(-1, 2, SIMILARITY_REACH)
    return np.asarray(sides.sum(axis=2).max(axis=1) / SIMILARITY_REACH)


def _copy_words(bases: Bases) -> tuple[Codes, Mask]:
    """Each 12-mer's number, and whether it is free of N."""
    return kmer_codes(bases & np.uint8(3), COPY_WORD), ~touches_unknown(bases, COPY_WORD)


def find_high_copy_words(pieces: Iterable[Bases]) -> NDArray[np.uint8]:
    """The set of 12-mers that are far commoner than the rest on either strand, one bit for each 12-mer."""
    counts = np.zeros(4**COPY_WORD, np.int32)
    for piece in pieces:
        for strand in (piece, other_strand(piece)) if len(piece) >= COPY_WORD else ():
            numbers, known = _copy_words(np.ascontiguousarray(strand))
            np.add.at(counts, numbers[known], np.int32(1))
    least = max(LEAST_COPIES, COPY_EXCESS * counts.mean(), np.sort(counts)[-MOST_COPY_WORDS])
    return np.packbits(counts > least, bitorder="little")


def high_copy_shares(windows: Windows, high_copy: NDArray[np.uint8]) -> Floats:
    """Introns x sites: the share of 12-mers near the site that are in the set, which finds repeats."""
    numbers, known = _copy_words(around(windows, -COPY_REACH, COPY_REACH))
    found = high_copy.take(numbers >> 3) >> (numbers & 7).astype(np.uint8) & known
    return np.asarray(found.sum(axis=2) / found.shape[2])
