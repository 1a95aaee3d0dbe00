"""False introns drawn from the genome, in the ways that aligners and reverse transcriptases make them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from rnafate.arrays import Floats, Integers
from rnafate.genomics.genome import Genome
from rnafate.genomics.intron import Introns
from rnafate.sequence.bases import LETTERS, Bases, encode, kmer_codes, other_strand, reverse_complement

Spans = tuple[Integers, Integers]

# Decoys drawn for each real intron. The site models learn from those of kind "chance".
PER_REAL = {
    "chance": 5.0,
    "one_site": 0.5,
    "shifted": 1.0,
    "template_switch": 1.0,
    "wrong_strand": 0.5,
    "noncanonical": 0.5,
}
TILE, MARGIN = 10_000_000, 100_000  # a tile at a time bounds the memory, whatever the size of a chromosome
LEAST_LENGTH = 4
GENE_REACH = 20_000
SHIFT_REACH = 30
WRONG_STRAND_REACH = 12
# Reviewed artifacts are a third as long as reviewed real introns, and more spread out.
LOG_LENGTH_CHANGE = (-0.8, 1.1)
# A gap between two copies of a repeat looks canonical where the repeat holds one of these, split in half.
SWITCH_WORDS = (b"AGGT", b"AGGC", b"ACAT")
SWITCH_REPEATS = ((3, 3), (4, 4), (3, 6), (6, 3), (6, 6), (10, 10))  # bases shared before and after the gap
LONGEST_SWITCH = 10
MOTIF_SHARES = {b"GTAG": 0.7, b"GCAG": 0.25, b"ATAC": 0.05}


def log_uniform_offsets(count: int, least: int, most: int, random: np.random.Generator) -> Integers:
    """In either direction."""
    sizes = np.exp(random.uniform(np.log(least), np.log(most + 1), count)).astype(np.int64)
    return np.asarray(sizes * random.choice([-1, 1], count))


class _Strand:
    """One strand of a tile, read 5' to 3', with its real introns. A public method draws a kind of decoy."""

    def __init__(self, bases: Bases, real: Spans, weights: Floats, random: np.random.Generator) -> None:
        self.bases, self.real, self.random = bases, real, random
        self.chances = weights / weights.sum()
        self.pairs = kmer_codes(bases, 2, len(LETTERS))
        self._places: dict[bytes, Integers] = {}

    def _draw(self, count: int) -> Spans:
        rows = self.random.choice(len(self.chances), count, p=self.chances)
        return self.real[0][rows], self.real[1][rows]

    def _in_genes(self, count: int) -> Integers:
        return np.where(self.random.random(count) < 0.5, *self._draw(count)) + log_uniform_offsets(
            count, 10, GENE_REACH, self.random
        )

    def _lengths(self, count: int) -> Integers:
        start, end = self._draw(count)
        return np.asarray((end - start) * self.random.lognormal(*LOG_LENGTH_CHANGE, count), np.int64)

    def _find(self, pair: bytes) -> Integers:
        if pair not in self._places:
            # Position 0 stands in where a short contig lacks the pair; decoys that touch it are dropped.
            self._places[pair] = np.append(
                0, np.flatnonzero(self.pairs == kmer_codes(encode(pair), 2, len(LETTERS))[0])
            )
        return self._places[pair]

    def _nearest(self, pair: bytes, positions: Integers) -> Integers:
        places = self._find(pair)
        after = np.minimum(np.searchsorted(places, positions), len(places) - 1)
        before = np.maximum(after - 1, 0)
        return np.where(positions - places[before] < places[after] - positions, places[before], places[after])

    def _snap(self, start: Integers, end: Integers, motif: bytes = b"GTAG") -> Spans:
        return self._nearest(motif[:2], start), self._nearest(motif[2:], end - 2) + 2

    def _snap_to_any(self, start: Integers, end: Integers, other: bool = False) -> Spans:
        choice = self.random.choice(len(MOTIF_SHARES), len(start), p=list(MOTIF_SHARES.values()))
        motifs = [reverse_complement(motif) if other else motif for motif in MOTIF_SHARES]
        starts, ends = zip(*(self._snap(start, end, motif) for motif in motifs), strict=True)
        return np.choose(choice, starts), np.choose(choice, ends)

    def _anywhere(self, count: int) -> Spans:
        lengths = self._lengths(count)
        start = self._in_genes(count) - lengths * self.random.integers(2, size=count)
        return start, start + lengths

    def chance(self, count: int) -> Spans:
        """A canonical motif anywhere in a gene, as a deletion or a chimeric read is aligned."""
        return self._snap_to_any(*self._anywhere(count))

    def _move_one_end(self, count: int, least: int, most: int) -> Spans:
        (start, end), offsets = self._draw(count), log_uniform_offsets(count, least, most, self.random)
        moved, donor = self._snap(start + offsets, end + offsets), self.random.random(count) < 0.5
        return np.where(donor, moved[0], start), np.where(donor, end, moved[1])

    def one_site(self, count: int) -> Spans:
        """One real site, as when the short end of a read is placed at a chance match."""
        return self._move_one_end(count, SHIFT_REACH, GENE_REACH)

    def shifted(self, count: int) -> Spans:
        """A site that a sequencing error moved to the next GT or AG."""
        return self._move_one_end(count, 2, SHIFT_REACH)

    def noncanonical(self, count: int) -> Spans:
        """A real intron moved by a few bases at one end or both, or any gap at all."""
        (start, end), offsets = self._draw(count), log_uniform_offsets(count, 1, SHIFT_REACH, self.random)
        way, anywhere = self.random.integers(4, size=count), self._anywhere(count)
        return (
            np.choose(way, [start + offsets, start, start + offsets, anywhere[0]]),
            np.choose(way, [end, end + offsets, end + offsets, anywhere[1]]),
        )

    def template_switch(self, count: int) -> Spans:
        """The gap between two copies of a word, which is often two Alu elements or a tandem repeat."""
        sites = []
        for word in SWITCH_WORDS:
            middle = self._find(word[2:])
            sites.append(middle[self.pairs[middle - 2] == kmer_codes(encode(word[:2]), 2, len(LETTERS))[0]])
        site = np.sort(np.concatenate(sites))
        site = site[(site > LONGEST_SWITCH) & (site < len(self.bases) - LONGEST_SWITCH)]
        found = [np.zeros((2, 0), np.int64)]
        for before, after in SWITCH_REPEATS if len(site) else ():
            copies = np.asfortranarray(self.bases[site[:, None] + np.arange(-before, after)])
            shared = kmer_codes(copies, before + after, len(LETTERS))[:, 0]
            # Sorted by word and then position, a later copy of each word is one search away.
            keys = np.unique(shared, return_inverse=True)[1] * (2 * len(self.bases)) + site
            ordered, tries = np.sort(keys), 3 * count
            first = np.minimum(np.searchsorted(site, self._in_genes(tries)), len(site) - 1)
            wanted = self._lengths(tries) + LEAST_LENGTH
            length = ordered[np.searchsorted(ordered, keys[first] + wanted // 2) % len(site)] - keys[first]
            fits = (length >= wanted // 2) & (length <= np.minimum(2 * wanted, len(self.bases) - site[first]))
            found.append(
                np.array([site[first], site[first] + length])[:, fits][:, : count // len(SWITCH_REPEATS)]
            )
        start, end = np.hstack(found)
        return start, end

    def wrong_strand(self, count: int) -> Spans:
        """A real intron, moved to a motif that is canonical on the other strand."""
        start, end = self._draw(count)
        moved = self._snap_to_any(start, end, other=True)
        near = np.maximum(abs(moved[0] - start), abs(moved[1] - end)) <= WRONG_STRAND_REACH
        return moved[0][near], moved[1][near]


def _shifted(introns: Introns, by: int) -> Introns:
    return replace(introns, start=introns.start + by, end=introns.end + by)


def _tile_decoys(
    real: Introns, weights: Floats, bases: Bases, scale: float, random: np.random.Generator
) -> Iterator[Introns]:
    size = len(bases)
    for strand, opposite in ("+-", "-+"):
        rows = real.strand == strand
        if not rows.any():
            continue
        spans = real.start[rows], real.end[rows]
        if strand == "-":
            spans = size - spans[1], size - spans[0]
        source = _Strand(bases if strand == "+" else other_strand(bases).copy(), spans, weights[rows], random)
        for kind, per_real in PER_REAL.items():
            start, end = getattr(source, kind)(int(np.ceil(per_real * scale * rows.sum())))
            keep = (start > 0) & (end < size) & (end - start >= LEAST_LENGTH)
            start, end = (start[keep], end[keep]) if strand == "+" else (size - end[keep], size - start[keep])
            contig, label = np.full(len(start), real.contig[0], object), np.full(len(start), kind, object)
            strands = np.full(len(start), opposite if kind == "wrong_strand" else strand)
            yield Introns(contig, start, end, strands, name=label)


def draw_decoys(real: Introns, weights: Floats, genome: Genome, scale: float, seed: int) -> Introns:
    """Decoys around real introns, which are drawn by weight; each is named for its kind.

    `scale` multiplies their number. A few are real by chance, and the caller removes those it knows.
    """
    random, parts = np.random.default_rng(seed), []
    for contig, on_contig in real.by_contig():
        for rows in np.split(on_contig, np.flatnonzero(np.diff(real.start[on_contig] // TILE)) + 1):
            low = max(int(real.start[rows].min()) - MARGIN, 0)
            bases = encode(
                genome.fetch(contig, low, min(int(real.end[rows].max()) + MARGIN, genome.lengths[contig]))
            )
            drawn = _tile_decoys(_shifted(real[rows], -low), weights[rows], bases, scale, random)
            parts += [_shifted(decoys, low) for decoys in drawn]
    return Introns.concatenate(parts)
