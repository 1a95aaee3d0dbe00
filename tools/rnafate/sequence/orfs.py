"""Find each RNA's longest open reading frame, and read its codons."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Indexes, Span
from rnafate.sequence.bases import encode
from rnafate.sequence.batch import SequenceBatch
from rnafate.sequence.kmers import kmer_at_each_base, kmer_names

CODONS = kmer_names((3,))
UNKNOWN_CODON = len(CODONS)
GENETIC_CODE = "KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV*Y*YSSSS*CWCLFLF"  # in the order of CODONS


def longest_orfs(sequences: Sequence[bytes]) -> list[Span]:
    """From an ATG through the next stop in frame, or to the last whole codon; (0, 0) without an ATG."""
    batch = SequenceBatch(sequences)
    opens = np.flatnonzero(batch.matches("ATG"))
    stops = np.flatnonzero(batch.matches("TAR") | batch.matches("TGA"))
    row = np.searchsorted(batch.ends, opens)
    lengths = (batch.ends[row] - opens) // 3 * 3
    for frame in range(3):
        here, closes = opens % 3 == frame, np.append(stops[stops % 3 == frame], len(batch.bases))
        to_stop = closes[np.searchsorted(closes, opens[here])] + 3 - opens[here]
        lengths[here] = np.minimum(lengths[here], to_stop)
    longest = np.zeros(len(sequences), np.intp)
    np.maximum.at(longest, row, lengths)
    best = np.flatnonzero(lengths == longest[row])
    rows, first = np.unique(row[best], return_index=True)
    starts = np.zeros(len(sequences), np.intp)
    starts[rows] = opens[best[first]] - batch.starts[rows]
    return list(zip(starts.tolist(), (starts + longest).tolist(), strict=True))


def read_codons(sequences: Sequence[bytes], frames: Sequence[Span]) -> tuple[NDArray[np.uint16], Indexes]:
    """The whole codons of all frames in a row, as indexes into CODONS, and how many each frame has."""
    counts = [(end - start) // 3 for start, end in frames]
    pieces = zip(sequences, frames, counts, strict=True)
    joined = b"".join([sequence[start : start + 3 * count] for sequence, (start, _), count in pieces])
    return kmer_at_each_base(encode(joined), 3)[::3], np.array(counts, np.intp)


_THROUGH_STOP = re.compile(rb"(?:...)*?(?:TAA|TAG|TGA)")


def translation_end(sequence: bytes, start: int, at: int) -> int:
    """Where a frame that opens at `start` ends: after its first stop from `at` on, or its last codon."""
    stop = _THROUGH_STOP.match(sequence, at - (at - start) % 3)
    return stop.end() if stop else len(sequence) - (len(sequence) - start) % 3
