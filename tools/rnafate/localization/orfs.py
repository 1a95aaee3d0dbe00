"""Find each RNA's longest open reading frame, and read its codons."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Indexes
from rnafate.formats.transcript import Span, Transcript
from rnafate.localization.kmers import digits, kmer_names, rolling_codes
from rnafate.localization.strands import Strands

CODONS = kmer_names((3,))
UNKNOWN_CODON = len(CODONS)
GENETIC_CODE = "KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV*Y*YSSSS*CWCLFLF"  # in the order of CODONS


def longest_orfs(sequences: Sequence[bytes]) -> list[Span]:
    """From an ATG through the next stop in frame, or to the last whole codon; (0, 0) without an ATG."""
    strands = Strands(sequences)
    opens = np.flatnonzero(strands.matches("ATG"))
    stops = np.flatnonzero(strands.matches("TAR") | strands.matches("TGA"))
    row = np.searchsorted(strands.ends, opens)
    lengths = (strands.ends[row] - opens) // 3 * 3
    for frame in range(3):
        here, closes = opens % 3 == frame, np.append(stops[stops % 3 == frame], len(strands.bases))
        to_stop = closes[np.searchsorted(closes, opens[here])] + 3 - opens[here]
        lengths[here] = np.minimum(lengths[here], to_stop)
    longest = np.zeros(len(sequences), np.intp)
    np.maximum.at(longest, row, lengths)
    best = np.flatnonzero(lengths == longest[row])
    rows, first = np.unique(row[best], return_index=True)
    starts = np.zeros(len(sequences), np.intp)
    starts[rows] = opens[best[first]] - strands.starts[rows]
    return list(zip(starts.tolist(), (starts + longest).tolist(), strict=True))


def reading_frames(transcripts: Sequence[Transcript]) -> list[Span]:
    """Each transcript's CDS or, lacking one, its longest ORF."""
    found = iter(longest_orfs([transcript.sequence for transcript in transcripts if not transcript.cds]))
    return [transcript.cds or next(found) for transcript in transcripts]


def read_codons(sequences: Sequence[bytes], frames: Sequence[Span]) -> tuple[NDArray[np.uint16], Indexes]:
    """The whole codons of all frames in a row, as indexes into CODONS, and how many each frame has."""
    counts = [(end - start) // 3 for start, end in frames]
    pieces = zip(sequences, frames, counts, strict=True)
    joined = b"".join([sequence[start : start + 3 * count] for sequence, (start, _), count in pieces])
    return rolling_codes(digits(joined), 3)[::3], np.array(counts, np.intp)
