"""Features of known signals: unused splice sites, poly(A) signals, Alu elements and retention motifs."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rnafate.arrays import Indexes
from rnafate.localization.features.block import Block
from rnafate.localization.kmers import BASES_AT_ONCE, digits
from rnafate.localization.strands import Strands, window_sums

MOTIFS = {
    "DRACH": "m6A sites (DRACH)",
    "GGACW": "strong m6A sites (GGACW)",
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


def _alu_words(bases: NDArray[np.uint8]) -> NDArray[np.uint32]:
    """The 11-mer at each position, built by doubling. An unknown base reads as A."""
    one = (bases & 3).astype(np.uint32)
    two = one[:-1] << 2 | one[1:]
    four = two[:-2] << 4 | two[2:]
    return np.asarray(four[:-7] << 14 | four[4:-3] << 6 | four[7:] & 63, np.uint32)


@cache
def _alu_strand_of_word() -> NDArray[np.uint8]:
    table = np.zeros(4**ALU_WORD, np.uint8)
    table[_alu_words(digits(ALU))] = SENSE
    table[_alu_words(3 - digits(ALU)[::-1])] = ANTISENSE
    return table


def _abundance(name: str, what: str, places: Indexes, strands: Strands) -> list[tuple[str, str, ArrayLike]]:
    count = strands.count(places)
    return [
        (f"{name}_count", f"number of {what} (log)", np.log1p(count)),
        (f"{name}_density", f"{what} per kb", 1000 * count / (strands.lengths + 100)),
    ]


def _splice_sites(strands: Strands, orf_ends: Indexes) -> Iterator[tuple[str, str, ArrayLike]]:
    donors = np.flatnonzero(strands.matches("GT"))
    agreement = np.sum([strands.base_is(code)[donors + at] for at, code in enumerate(DONOR, -3)], axis=0)
    for least in (7, 8):
        places, name, what = (
            donors[agreement >= least],
            f"donor{least}",
            f"unused 5' splice sites ({least}+ of 9)",
        )
        yield from _abundance(name, what, places, strands)
        yield (
            f"{name}_first500",
            f"{what} in the first 500 nt",
            strands.count(places, high=strands.starts + 500),
        )
        yield f"{name}_last500", f"{what} in the last 500 nt", strands.count(places, low=strands.ends - 500)
        yield (
            f"{name}_after_orf",
            f"{what} after the ORF (log)",
            np.log1p(strands.count(places, low=orf_ends)),
        )
    acceptors = np.flatnonzero(strands.matches("YAG"))
    tract = window_sums(strands.base_is("Y").view(np.uint8), 14)[acceptors - 15]
    for least in (10, 12):
        what = f"unused 3' splice sites ({least}+ pyrimidines of 14)"
        yield from _abundance(f"acceptor{least}", what, acceptors[tract >= least], strands)


def _ends(strands: Strands) -> Iterator[tuple[str, str, ArrayLike]]:
    places = np.append(0, np.flatnonzero(strands.matches("AWTAAA")))
    last = places[np.searchsorted(places, strands.ends) - 1]
    distance = np.where(last >= strands.starts, np.minimum(strands.ends - last, 200), 200)
    yield "polya_signal_distance", "nt from the last poly(A) signal to the 3' end (up to 200)", distance
    yield "polya_signal_at_end", "a poly(A) signal in the last 40 nt", distance <= 40
    first = strands.starts[:, None] + np.arange(15)
    yield "top_motif", "pyrimidines that open the RNA (5' TOP)", strands.base_is("Y")[first].cumprod(1).sum(1)


def _alu_content(strands: Strands) -> Iterator[tuple[str, str, ArrayLike]]:
    pieces = (
        strands.bases[at : at + BASES_AT_ONCE + ALU_WORD - 1]
        for at in range(0, len(strands.bases) - ALU_WORD + 1, BASES_AT_ONCE)
    )
    strand = np.concatenate([_alu_strand_of_word().take(_alu_words(piece)) for piece in pieces])
    places = np.flatnonzero(strand > 0)
    places = places[strands.base_is("N")[places[:, None] + np.arange(ALU_WORD)].all(axis=1)]
    sense, antisense = (places[strand[places] == side] for side in (SENSE, ANTISENSE))
    yield from _abundance("alu_sense", "sense Alu 11-mers", sense, strands)
    yield from _abundance("alu_antisense", "antisense Alu 11-mers", antisense, strands)
    paired = np.minimum(strands.count(sense), strands.count(antisense))
    yield "alu_inverted", "inverted Alu pairs (log of 11-mers)", np.log1p(paired)


def signals(strands: Strands, orf_ends: Indexes) -> Iterator[Block]:
    yield Block.of(_splice_sites(strands, strands.starts + orf_ends), weight=0.4)
    yield Block.of(_ends(strands), weight=0.2)
    yield Block.of(_alu_content(strands), weight=0.2)
    found = [
        _abundance(f"motif_{motif}", what, np.flatnonzero(strands.matches(motif)), strands)
        for motif, what in MOTIFS.items()
    ]
    yield Block.of((feature for pair in found for feature in pair), weight=0.3)
