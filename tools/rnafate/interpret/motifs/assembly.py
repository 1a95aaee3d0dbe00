"""Tile k-mers onto sequences, join them into stretches, and align the stretches into motifs.

The papers align all stretches at once with Clustal Omega. Here the alignment has no gaps and is anchored on
a word that the stretches share, which takes time in proportion to their number.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Indexes, Mask
from rnafate.interpret.motifs.word_index import SYMBOLS, WordIndex
from rnafate.sequence.bases import BASES, decode, kmer_codes
from rnafate.sequence.iupac import consensus_of

MAX_LENGTH = 30  # a word's code fits in 64 bits, and Tomtom's memory grows with the cube of this
# A flanking base is conserved if it is this much commoner than elsewhere, and at least this surprising.
CONSERVED_RATIO = 1.4
CONSERVED_P = 1e-4


@dataclass(frozen=True)
class MotifRules:
    """How k-mers are joined into motifs. The first three default to the papers' values.

    max_gap, min_length: the most nt between k-mers that are joined, and the fewest in a motif.
    min_support: the fewest transcripts that must share a motif.
    flanks: whether conserved bases beside the k-mers may complete a motif.
    """

    max_gap: int = 1
    min_support: int = 3
    min_length: int = 7
    flanks: bool = True


@dataclass(frozen=True, eq=False)
class Assembled:
    consensus: str
    matrix: Floats  # positions x shares of A, C, G and T
    sites: int
    support: int  # sequences with an aligned site
    importance: float  # of the distinct k-mers in its commonest spelling, summed


class _Assembler:
    def __init__(self, index: WordIndex, chosen: Mask, kmers: Mapping[str, float], rules: MotifRules) -> None:
        self.index, self.bases, self.kmers, self.rules = index, index.bases, kmers, rules
        self.sizes = sorted(set(map(len, kmers)))
        self.inside = index.positions_of(chosen)
        counts = np.array(
            [np.count_nonzero(self.inside & (self.bases == base)) for base in range(len(BASES))]
        )
        self.background = counts / max(1, counts.sum())
        self.stretches = np.zeros(len(self.bases), bool)
        self.aligned = np.zeros(len(self.bases), bool)

    def support(self, sites: Indexes) -> int:
        return len(np.unique(self.index.owners(sites)))

    def importance(self, word: str) -> float:
        held = {word[at : at + size] for size in self.sizes for at in range(len(word) - size + 1)}
        return sum(self.kmers.get(kmer, 0.0) for kmer in sorted(held))

    def _flanks(self, sites: Indexes, length: int) -> Iterator[tuple[int, Indexes, bool]]:
        """Each side's offset, the sites that share its commonest base, and whether that is conserved."""
        from scipy.special import bdtrc

        for offset in (length, -1):
            beside = self.bases[sites + offset]
            base = np.bincount(beside, minlength=SYMBOLS)[: len(BASES)].argmax()
            agreeing, expected = sites[beside == base], self.background[base]
            enriched = len(agreeing) > CONSERVED_RATIO * expected * len(sites)
            conserved = enriched and bdtrc(len(agreeing) - 1, len(sites), expected) < CONSERVED_P
            yield offset, agreeing, self.rules.flanks and bool(conserved)

    def _completed(self, sites: Indexes, length: int) -> Indexes:
        """The sites of a k-mer at which conserved flanks make it a word of the least length.

        Trees seldom use every k-mer of a motif, since one tells as much as the next.
        """
        for grown in range(length, self.rules.min_length):
            steps = [(at, agreeing) for at, agreeing, conserved in self._flanks(sites, grown) if conserved]
            if not steps:
                return sites[:0]
            offset, agreeing = max(steps, key=lambda step: len(step[1]))
            sites = agreeing + min(offset, 0)
        return sites

    def _cover(self, sites: Indexes, length: int) -> None:
        for offset in range(length):
            self.stretches[sites + offset] = True

    def tile(self) -> None:
        for kmer in self.kmers:
            sites = self.index.find(kmer)
            sites = sites[self.inside[sites]]
            self._cover(sites, len(kmer))
            if len(kmer) < self.rules.min_length:
                self._cover(self._completed(sites, len(kmer)), self.rules.min_length)
        ends = np.flatnonzero(self.stretches[:-1] & ~self.stretches[1:]) + 1
        for gap in range(1, self.rules.max_gap + 1):
            ends = ends[self.inside[ends + gap - 1] & ~self.stretches[ends + gap - 1]]
            self.stretches[ends[self.stretches[ends + gap]][:, None] + np.arange(gap)] = True

    def words(self) -> dict[int, Indexes]:
        """The sites of each word of the least length within the stretches, by its code in base 4."""
        length = self.rules.min_length
        whole = self.stretches[:-length].copy()
        for offset in range(1, length):
            whole &= self.stretches[offset : offset - length]
        sites = np.flatnonzero(whole)
        codes = kmer_codes(np.array([self.bases[sites + offset] for offset in range(length)]).T, length)[:, 0]
        order = np.argsort(codes, kind="stable")
        distinct, first = np.unique(codes[order], return_index=True)
        return dict(zip(distinct.tolist(), np.split(sites[order], first[1:]), strict=False))

    def _free(self, sites: Indexes) -> Indexes:
        """The sites whose middle base is in no earlier motif."""
        return sites[~self.aligned[sites + self.rules.min_length // 2]]

    def _extended(self, seeds: Indexes) -> tuple[int, NDArray[np.uint8]]:
        """How far before the seeds it starts, and the longest word that over half of them spell."""
        sites, lead, length = seeds, 0, self.rules.min_length
        while length < MAX_LENGTH:
            steps = [
                (offset, agreeing)
                for offset, agreeing, conserved in self._flanks(sites, length)
                if 2 * len(agreeing) > len(seeds)
                and (conserved or 2 * self.stretches[agreeing + offset].sum() > len(seeds))
                and self.support(agreeing) >= self.rules.min_support
            ]
            if not steps:
                break
            offset, agreeing = max(steps, key=lambda step: len(step[1]))
            sites, lead, length = agreeing + min(offset, 0), lead - min(offset, 0), length + 1
        return lead, self.bases[sites[0] : sites[0] + length]

    def _align(self, code: int, words: Mapping[int, Indexes]) -> Assembled | None:
        """The motif around one word, with the sites that differ from it by at most a base."""
        seeds = self._free(words[code])
        # A word that lies mostly within earlier motifs is a piece of them.
        if 2 * len(seeds) <= len(words[code]) or self.support(seeds) < self.rules.min_support:
            return None
        lead, word = self._extended(seeds)
        near = (
            code ^ (change << 2 * place) for place in range(self.rules.min_length) for change in (1, 2, 3)
        )
        sites = (
            self._free(np.concatenate([seeds, *(words[other] for other in near if other in words)])) - lead
        )
        spans = sites[:, None] + np.arange(len(word))
        spans = spans[((self.bases[spans] != word).sum(axis=1) <= 1) & self.inside[spans].all(axis=1)]
        self.aligned[spans] = True
        matrix = (self.bases[spans][..., None] == np.arange(len(BASES))).mean(axis=0)
        support = self.support(spans[:, 0])
        return Assembled(
            consensus_of(matrix), matrix, len(spans), support, self.importance(decode(word).decode())
        )

    def motifs(self) -> Iterator[Assembled]:
        """The words that are commonest and hold the most importance get first claim to the sites."""
        words, length = self.words(), self.rules.min_length
        weight = {
            code: support * self.importance(decode(self.bases[sites[0] : sites[0] + length]).decode())
            for code, sites in words.items()
            if len(sites) >= self.rules.min_support
            and (support := self.support(sites)) >= self.rules.min_support
        }
        for code in sorted(weight, key=lambda code: (-weight[code], -len(words[code]))):
            if motif := self._align(code, words):
                yield motif


def assemble(
    index: WordIndex, chosen: Mask, kmers: Mapping[str, float], rules: MotifRules
) -> list[Assembled]:
    """The motifs that `kmers`, each with its importance, form in the chosen sequences of `index`."""
    assembler = _Assembler(index, chosen, kmers, rules)
    assembler.tile()
    return list(assembler.motifs())
