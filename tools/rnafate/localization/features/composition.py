"""Features of base composition: of the whole RNA, of its parts, and of its most extreme windows."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from rnafate.arrays import Span
from rnafate.localization.features.block import Block, shares
from rnafate.sequence.batch import SequenceBatch, window_sums
from rnafate.sequence.kmers import by_size, count_kmers, kmer_names

# For a noncoding RNA, the default recipe takes the longest ORF in place of a CDS.
REGIONS = {
    "rna": "the RNA",
    "utr5": "the 5' UTR",
    "cds": "the CDS",
    "utr3": "the 3' UTR",
    "before_orf": "the 5' UTR (or before the longest ORF)",
    "orf": "the CDS (or longest ORF)",
    "after_orf": "the 3' UTR (or after the longest ORF)",
    "first100": "the first 100 nt",
    "first400": "the first 400 nt",
    "last100": "the last 100 nt",
    "last400": "the last 400 nt",
}
WINDOW_MOTIFS = {"A": "A", "C": "C", "G": "G", "T": "U", "S": "G+C", "W": "A+U", "R": "purine"}
WINDOW_MOTIFS |= {"Y": "pyrimidine", "M": "A+C", "K": "G+U", "CG": "CpG"}
SMOOTHING = {1: 10, 2: 20, 3: 40, 4: 100, 5: 200}  # draws a short region's k-mer shares toward even


@cache
def kmer_descriptions(region: str, sizes: tuple[int, ...]) -> dict[str, str]:
    """`REGION:KMER` from 3 bases up; shorter words are composition, which motifs are not built from."""
    where = REGIONS[region]
    return {
        f"{region}{':' if len(kmer) > 2 else '_share_'}{kmer}": f"{kmer.replace('T', 'U')} in {where}"
        for kmer in kmer_names(sizes)
    }


def _kmer_blocks(region: str, pieces: Sequence[bytes], sizes: tuple[int, ...]) -> Iterator[Block]:
    counts = by_size(count_kmers(pieces, sizes), sizes)
    for size in sizes:
        yield Block(kmer_descriptions(region, (size,)), shares(counts[size], SMOOTHING[size]), wide=size > 3)
    a, c, g, t = counts[1].T + 2.0
    total, where = a + c + g + t, REGIONS[region]
    yield Block.of(
        [
            (f"{region}_gc", f"G+C content of {where}", (g + c) / total),
            (f"{region}_u_skew", f"excess of U over A in {where}", (t - a) / (t + a)),
            (f"{region}_g_skew", f"excess of G over C in {where}", (g - c) / (g + c)),
            (
                f"{region}_cpg_ratio",
                f"ratio of observed to expected CpG in {where}",
                (counts[2][:, kmer_names((2,)).index("CG")] + 3) / (c * g / total + 3),
            ),
        ]
    )


def composition(sequences: Sequence[bytes], frames: Sequence[Span], batch: SequenceBatch) -> Iterator[Block]:
    yield from _kmer_blocks("rna", sequences, (1, 2, 3, 4, 5))
    cuts = {
        "before_orf": [slice(start) for start, _ in frames],
        "orf": [slice(*frame) for frame in frames],
        "after_orf": [slice(end, None) for _, end in frames],
        "first100": [slice(100)] * len(frames),
        "first400": [slice(400)] * len(frames),
        "last100": [slice(-100, None)] * len(frames),
        "last400": [slice(-400, None)] * len(frames),
    }
    for region, slices in cuts.items():
        pieces = [sequence[cut] for sequence, cut in zip(sequences, slices, strict=True)]
        yield from _kmer_blocks(region, pieces, (1, 2, 3) if region == "first400" else (1, 2))

    windows = []
    for motif, name in WINDOW_MOTIFS.items():
        found = batch.matches(motif).view(np.uint8)
        for width in (20, 128):
            richest = batch.highest(window_sums(found, width)) / np.clip(batch.lengths, 1, width)
            windows.append((f"richest{width}_{motif}", f"highest {name} content in any {width} nt", richest))
    yield Block.of(windows)


def lengths(frames: Sequence[Span], batch: SequenceBatch) -> Block:
    start, end = np.array(frames, np.intp).reshape(-1, 2).T
    features = [("log_length", "length of the RNA (log)", np.log(batch.lengths + 10))]
    for region, length in (("before_orf", start), ("orf", end - start), ("after_orf", batch.lengths - end)):
        features += [
            (f"{region}_log_length", f"length of {REGIONS[region]} (log)", np.log(length + 10)),
            (f"{region}_fraction", f"share of the RNA in {REGIONS[region]}", length / (batch.lengths + 1)),
        ]
    upstream = batch.count(np.flatnonzero(batch.matches("ATG")), high=batch.starts + start)
    return Block.of(
        [*features, ("upstream_aug", "number of AUGs before the start codon (log)", np.log1p(upstream))]
    )
