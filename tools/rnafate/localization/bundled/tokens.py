"""An RNA as a network reads it: codon by codon in the frame of its ORF, with its exon junctions."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Indexes, Matrix
from rnafate.genomics.transcript import Transcript
from rnafate.learn.network.grids import CHANNEL_BITS, on_grid
from rnafate.learn.network.inputs import BIN_TOKENS, BLOCK_BINS, NetworkInput
from rnafate.localization.features.exons import exon_structure
from rnafate.localization.segments import reading_frames, without_tail
from rnafate.sequence.bases import N, encode

BIN = 3 * BIN_TOKENS  # nt
BLOCK = BIN * BLOCK_BINS
# A token is a codon with two bases on each side. Those of the ORF follow all others, and then comes UNKNOWN.
TOKEN_BASES = 7
WORDS = 4**TOKEN_BASES
UNKNOWN = 2 * WORDS
REGIONS = 4  # before the ORF, the protein's start, the rest of the ORF, and after it
START_BLOCKS = 3  # 48 codons, which hold a signal peptide
CHANNELS = (
    "junction",
    "far_from_junction",
    "no_exons",
    "before_orf",
    "start_of_protein",
    "near_5_end",
    "near_3_end",
)
END_REACH = 150  # nt


def _junctions(transcript: Transcript, length: int) -> list[int] | None:
    """None unless the exons add up to the sequence, with or without its poly(A) tail."""
    if transcript.structure is None:
        return None
    *inner, total = accumulate(transcript.structure.exon_lengths)
    return [at for at in inner if at < length] if length <= total <= len(transcript.sequence) else None


def _tokens(bases: NDArray[np.uint8], in_orf: NDArray[np.bool_]) -> NDArray[np.uint16]:
    first, second, third = (np.ascontiguousarray(bases[offset::3]) for offset in range(3))
    codons = ((first & 3) << 4 | (second & 3) << 2 | third & 3).astype(np.uint16)
    tokens = (np.roll(codons, 1) & 15) << 10 | codons << 4 | np.roll(codons, -1) >> 2
    tokens += in_orf * np.uint16(WORDS)
    tokens[(first | second | third) >= N] = UNKNOWN
    return np.asarray(tokens.reshape(-1, BIN_TOKENS))


def _channels(
    starts: Indexes, lengths: Indexes, frames: Indexes, bins: Indexes, junctions: Sequence[list[int] | None]
) -> Matrix:
    """`starts` are where the sequences begin among all the bases, and `bins` how many each has."""
    places = [
        start + at for start, inner in zip(starts.tolist(), junctions, strict=True) for at in inner or ()
    ]
    known = np.repeat([inner is not None for inner in junctions], bins)
    middle = np.arange(bins.sum(), dtype=np.int32) * BIN + BIN // 2
    own = (middle - starts.astype(np.int32).repeat(bins)).astype(np.float32)
    to_end = lengths.astype(np.float32).repeat(bins) - own
    into_orf = own - frames[:, 0].astype(np.float32).repeat(bins)
    count = np.bincount(np.array(places, np.intp) // BIN, minlength=len(own))
    # The distance to the nearest junction or end, since m6A is laid down only far from a junction.
    marks = np.where((count > 0) | (own < 0) | (to_end < 0), middle, -BIN // 2)
    after = np.minimum.accumulate(np.where(marks > 0, marks, middle[-1:])[::-1])[::-1]
    distance = np.minimum(middle - np.maximum.accumulate(marks), after - middle)
    columns = [
        count,
        np.minimum(distance, 300) / np.float32(300) * known,
        ~known,
        into_orf < 0,
        (into_orf >= 0) & (into_orf < START_BLOCKS * BLOCK),
        np.clip(1 - own / END_REACH, 0, 1),
        np.clip(1 - to_end / END_REACH, 0, 1),
    ]
    return on_grid(np.array(columns, np.float32).T, CHANNEL_BITS)


def embedding(motifs: Matrix, codons: Matrix) -> Matrix:
    """Networks x tokens x units: the sum of a token's three 5-mers, and within the ORF its codon too."""
    networks, _, units = motifs.shape
    table = np.zeros((networks, UNKNOWN + 1, units), np.float32)
    plain, in_orf = table[:, :WORDS], table[:, WORDS:UNKNOWN]
    for before in (1, 4, 16):
        plain.reshape(networks, before, -1, 16 // before, units)[:] += motifs[:, None, :, None]
    by_codon = networks, 16, 64, 16, units
    np.add(plain.reshape(by_codon), codons[:, None, :, None], out=in_orf.reshape(by_codon))
    return table


def network_input(transcripts: Sequence[Transcript]) -> NetworkInput:
    orfs = reading_frames(transcripts)
    sequences = [
        without_tail(transcript, end) for transcript, (_, end) in zip(transcripts, orfs, strict=True)
    ]
    lengths, frames = np.fromiter(map(len, sequences), np.intp), np.array(orfs, np.intp).reshape(-1, 2)
    lead = -frames[:, 0] % BLOCK  # so that the ORF opens a block
    blocks = -(-(lead + lengths) // BLOCK) + 1
    pads = zip(lead.tolist(), sequences, (blocks * BLOCK).tolist(), strict=True)
    bases = encode(
        b"".join([(b"N" * before + sequence).ljust(size, b"N") for before, sequence, size in pads])
    )
    opens, closes = (frames + lead[:, None]).T // 3 * 3
    stretches = np.column_stack([opens, closes - opens, blocks * BLOCK - closes]).ravel() // 3
    tokens = _tokens(bases, np.tile([False, True, False], len(sequences)).repeat(stretches))

    first, last = opens // BLOCK, np.minimum((closes + BLOCK // 2) // BLOCK, blocks - 1)
    edges = np.column_stack([0 * first, first, np.minimum(first + START_BLOCKS, last), last, blocks])
    filled = np.ones(blocks.sum(), bool)
    filled[blocks.cumsum() - 1] = False

    junctions = list(map(_junctions, transcripts, lengths.tolist()))
    starts = (blocks.cumsum() - blocks) * BLOCK + lead
    exons = exon_structure([transcript.structure for transcript in transcripts]).values
    sizes = np.log(
        np.column_stack([lengths, frames[:, 0], frames[:, 1] - frames[:, 0], lengths - frames[:, 1]]) + 30
    )
    return NetworkInput(
        tokens,
        _channels(starts, lengths, frames, blocks * BLOCK_BINS, junctions)
        * filled.repeat(BLOCK_BINS)[:, None],
        np.arange(len(sequences) * REGIONS).repeat(np.diff(edges).ravel()),
        filled,
        REGIONS,
        np.column_stack([sizes, np.isnan(exons[:, 0]), exons]).astype(np.float32),
    )
