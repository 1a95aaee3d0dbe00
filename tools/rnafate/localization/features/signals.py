"""Features of known signals: unused splice sites, poly(A) signals, Alu elements and retention motifs."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rnafate.arrays import Indexes
from rnafate.localization.features.block import Block
from rnafate.sequence.bases import encode, kmer_codes, other_strand
from rnafate.sequence.batch import SequenceBatch, window_sums
from rnafate.sequence.kmers import BASES_AT_ONCE

MOTIFS = {
    "DRACH": "m6A motifs (DRACH)",
    "GGACW": "strong m6A motifs (GGACW)",
    "ATTTA": "AU-rich elements (AUUUA)",
    "TGTANATA": "Pumilio sites (UGUANAUA)",
    "RCCTCCC": "SIRLOIN cores (RCCUCCC)",
    "AGCCC": "BORG retention motifs (AGCCC)",
    "TTTTT": "U runs",
    "AAAAAA": "A runs",
    "CCCC": "C runs",
    "GAAGAA": "splicing enhancers (GAAGAA)",
    "MAGG": "likely exon junctions (MAG|G)",
    "AWTAAA": "poly(A) signals (AWUAAA)",
}
DONOR = "MAGGTRAGT"  # what U1 snRNA pairs with; the intron begins at the GT
ALU = (  # the consensus of the family
    b"GGCCGGGCGCGGTGGCTCACGCCTGTAATCCCAGCACTTTGGGAGGCCGAGGCGGGCGGATCACCTGAGGTCAGGAGTTCGAGACCAGCCTGGC"
    b"CAACATGGTGAAACCCCGTCTCTACTAAAAATACAAAAATTAGCCGGGCGTGGTGGCGCGCGCCTGTAATCCCAGCTACTCGGGAGGCTGAGGC"
    b"AGGAGAATCGCTTGAACCCGGGAGGCGGAGGTTGCAGTGAGCCGAGATCGCGCCACTGCACTCCAGCCTGGGCGACAGAGCGAGACTCCGTCTC"
)
ALU_WORD = 11
SENSE, ANTISENSE = 1, 2


@cache
def _alu_strand_of_word() -> NDArray[np.uint8]:
    table = np.zeros(4**ALU_WORD, np.uint8)
    table[kmer_codes(encode(ALU), ALU_WORD)] = SENSE
    table[kmer_codes(other_strand(encode(ALU)), ALU_WORD)] = ANTISENSE
    return table


def _abundance(
    name: str, what: str, places: Indexes, batch: SequenceBatch
) -> list[tuple[str, str, ArrayLike]]:
    count = batch.count(places)
    return [
        (f"{name}_count", f"number of {what} (log)", np.log1p(count)),
        (f"{name}_density", f"{what} per kb", 1000 * count / (batch.lengths + 100)),
    ]


def _splice_sites(batch: SequenceBatch, orf_ends: Indexes) -> Iterator[tuple[str, str, ArrayLike]]:
    donors = np.flatnonzero(batch.matches("GT"))
    agreement = np.sum([batch.base_is(code)[donors + at] for at, code in enumerate(DONOR, -3)], axis=0)
    for least in (7, 8):
        places, name, what = (
            donors[agreement >= least],
            f"donor{least}",
            f"unused 5' splice sites (at least {least} of 9 bases match)",
        )
        yield from _abundance(name, what, places, batch)
        yield (
            f"{name}_first500",
            f"{what} in the first 500 nt",
            batch.count(places, high=batch.starts + 500),
        )
        yield f"{name}_last500", f"{what} in the last 500 nt", batch.count(places, low=batch.ends - 500)
        yield (
            f"{name}_after_orf",
            f"{what} after the ORF (log)",
            np.log1p(batch.count(places, low=orf_ends)),
        )
    acceptors = np.flatnonzero(batch.matches("YAG"))
    tract = window_sums(batch.base_is("Y").view(np.uint8), 14)[acceptors - 15]
    for least in (10, 12):
        what = f"unused 3' splice sites (at least {least} pyrimidines in 14 nt)"
        yield from _abundance(f"acceptor{least}", what, acceptors[tract >= least], batch)


def _ends(batch: SequenceBatch) -> Iterator[tuple[str, str, ArrayLike]]:
    places = np.append(0, np.flatnonzero(batch.matches("AWTAAA")))
    last = places[np.searchsorted(places, batch.ends) - 1]
    distance = np.where(last >= batch.starts, np.minimum(batch.ends - last, 200), 200)
    yield (
        "polya_signal_distance",
        "distance from the last poly(A) signal to the 3' end (up to 200 nt)",
        distance,
    )
    yield "polya_signal_at_end", "a poly(A) signal in the last 40 nt", distance <= 40
    first = batch.starts[:, None] + np.arange(15)
    yield (
        "top_motif",
        "length of the pyrimidine run at the 5' end (TOP motif)",
        batch.base_is("Y")[first].cumprod(1).sum(1),
    )


def _alu_content(batch: SequenceBatch) -> Iterator[tuple[str, str, ArrayLike]]:
    pieces = (
        batch.bases[at : at + BASES_AT_ONCE + ALU_WORD - 1]
        for at in range(0, len(batch.bases) - ALU_WORD + 1, BASES_AT_ONCE)
    )
    strand = np.concatenate(
        [_alu_strand_of_word().take(kmer_codes(piece & np.uint8(3), ALU_WORD)) for piece in pieces]
    )
    places = np.flatnonzero(strand > 0)
    places = places[batch.base_is("N")[places[:, None] + np.arange(ALU_WORD)].all(axis=1)]
    sense, antisense = (places[strand[places] == side] for side in (SENSE, ANTISENSE))
    yield from _abundance("alu_sense", "11-nt matches to Alu on the sense strand", sense, batch)
    yield from _abundance("alu_antisense", "11-nt matches to Alu on the antisense strand", antisense, batch)
    paired = np.minimum(batch.count(sense), batch.count(antisense))
    yield (
        "alu_inverted",
        "amount of Alu sequence in both orientations, which could pair (log)",
        np.log1p(paired),
    )


def signals(batch: SequenceBatch, orf_ends: Indexes) -> Iterator[Block]:
    yield Block.of(_splice_sites(batch, batch.starts + orf_ends))
    yield Block.of(_ends(batch))
    yield Block.of(_alu_content(batch))
    found = [
        _abundance(f"motif_{motif}", what, np.flatnonzero(batch.matches(motif)), batch)
        for motif, what in MOTIFS.items()
    ]
    yield Block.of(feature for pair in found for feature in pair)
