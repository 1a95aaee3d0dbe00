"""Other forms of the training genes: fragments, retained introns, and sequence that is no real RNA."""

import re
from dataclasses import replace
from functools import cache
from itertools import accumulate

import numpy as np
from localization_data import ROOT

from rnafate.formats.genome import open_genome
from rnafate.formats.junctions.read import read_introns
from rnafate.genomics.transcript import Structure, Transcript
from rnafate.sequence.bases import clean_sequence, reverse_complement

# Introns to retain come from chromosomes of the `train` split.
HUMAN = ROOT / "introns/human/grch37_chr20_chrX"
CHROMOSOMES = {
    "GRCh37.chr20.fa.gz": "gencode_lift37.chr20.exons.gtf.gz",
    "GRCh37.chrX_first70Mb.fa.gz": "gencode_lift37.chrX_first70Mb.exons.gtf.gz",
}
LONGEST_RETAINED = 2000  # nt; nine in ten of the retained introns that rMATS finds in APEX-seq are shorter
SHORTEST_FRAGMENT = 300
THROUGH_STOP = re.compile(rb"(?:...)*?(?:TAA|TAG|TGA)")


def gc_share(sequence):
    return (sequence.count(b"G") + sequence.count(b"C")) / max(len(sequence), 1)


def spliced(name, sequence, junctions, introns, cds=None):
    """A transcript with exons that meet at `junctions`, or with none known for None."""
    if junctions is None:
        return Transcript(name, sequence, cds)
    shifts, edges = [0, *accumulate(introns)], [0, *junctions, len(sequence)]
    exons = tuple((start + by, end + by) for start, end, by in zip(edges, edges[1:], shifts, strict=False))
    return Transcript(name, sequence, cds, structure=Structure(name, name, "+", exons))


def intron_lengths(rna):
    lengths = [end - start for start, end in rna.structure.introns] if rna.junctions else []
    return lengths[::-1] if lengths and rna.structure.strand == "-" else lengths


def stretch(rna, start, end):
    """It keeps the part of a stated CDS that it holds, from the first whole codon, as GENCODE does."""
    inner = [
        (at - start, size)
        for at, size in zip(rna.junctions or (), intron_lengths(rna), strict=True)
        if start < at < end
    ]
    low, high = rna.cds or (0, 0)
    low, high = (low - start if low >= start else (low - start) % 3), min(high, end) - start
    junctions = None if rna.junctions is None else [at for at, _ in inner]
    return spliced(
        rna.id,
        rna.sequence[start:end],
        junctions,
        [size for _, size in inner],
        (low, high) if high - low > 60 else None,
    )


def fragment(rna, random, around=None):
    """As an assembler or an EST gives it: cut at one end or both, and holding the base `around`, if given."""
    length = len(rna.sequence)
    size = int(np.exp(random.uniform(np.log(min(SHORTEST_FRAGMENT, length)), np.log(length))))
    if around is None:
        start = random.choice([0, length - size, random.integers(length - size + 1)])
    else:
        start = np.clip(around - random.integers(size), 0, length - size)
    return stretch(rna, int(start), int(start) + size)


@cache
def intron_pool():
    """Real introns that are short enough to be retained, in order of their GC content."""
    pool = []
    for fasta, gtf in CHROMOSOMES.items():
        introns = read_introns(HUMAN / gtf)
        with open_genome(HUMAN / fasta) as genome:
            for contig, start, end, strand in zip(
                introns.contig, introns.start, introns.end, introns.strand, strict=True
            ):
                if 70 <= end - start <= LONGEST_RETAINED:
                    bases = clean_sequence(genome.fetch(contig, start, end))
                    pool.append(reverse_complement(bases) if strand == "-" else bases)
    pool.sort(key=gc_share)
    return pool, np.array(list(map(gc_share, pool)))


def with_retained_intron(rna, random):
    """A real intron of about the RNA's GC content in place of one junction.

    Most annotated isoforms of this kind are fragments of a few exons that begin or end inside the intron.
    """
    pool, shares = intron_pool()
    like = np.searchsorted(shares, gc_share(rna.sequence) + random.normal(0, 0.04))
    intron, junctions, lengths = pool[min(like, len(pool) - 1)], rna.junctions, intron_lengths(rna)
    at = junctions[number := random.integers(len(junctions))]
    moved = junctions[:number] + [later + len(intron) for later in junctions[number + 1 :]]
    sequence = rna.sequence[:at] + intron + rna.sequence[at:]
    whole = spliced(rna.id, sequence, moved, lengths[:number] + lengths[number + 1 :])
    kind, exonic = random.random(), int(np.exp(random.uniform(np.log(200), np.log(900))))
    if kind < 0.35:
        return whole if kind < 0.15 else fragment(whole, random, at + len(intron) // 2)
    kept, end = min(random.integers(80, 500), len(intron)), at + len(intron)
    if kind < 0.7:
        return stretch(whole, max(at - exonic, 0), at + kept)
    return stretch(whole, end - kept, min(end + exonic, len(sequence)))


def without_exons(rna):
    return replace(rna, structure=None)


def without_cds(rna):
    return replace(rna, cds=None)


def with_skipped_exon(rna, random):
    """An internal exon is left out. The CDS then ends at the first stop codon."""
    junctions, lengths = rna.junctions, intron_lengths(rna)
    number = random.integers(len(junctions) - 1)
    start, end = junctions[number : number + 2]
    sequence, cds = rna.sequence[:start] + rna.sequence[end:], None
    if rna.cds and rna.cds[0] + 3 <= start and (stop := THROUGH_STOP.match(sequence, rna.cds[0])):
        cds = rna.cds[0], stop.end()
    moved = junctions[: number + 1] + [later - (end - start) for later in junctions[number + 2 :]]
    joined = [*lengths[:number], sum(lengths[number : number + 2]) + end - start, *lengths[number + 2 :]]
    return spliced(rna.id, sequence, moved, joined, cds)


def antisense(rna):
    return Transcript(rna.id, reverse_complement(rna.sequence))


def unreal(rna, random):
    """Of the RNA's length: random bases, its own bases shuffled, or those shuffled in pairs or threes."""
    bases, kind = np.frombuffer(rna.sequence, np.uint8), random.integers(4)
    if kind == 0:
        gc = random.choice([0.5, random.uniform(0.25, 0.75)])
        bases = random.choice(np.frombuffer(b"GCAT", np.uint8), len(bases), p=np.repeat([gc, 1 - gc], 2) / 2)
    else:
        bases = random.permutation(bases[: len(bases) // kind * kind].reshape(-1, kind))
    return Transcript(rna.id, bases.tobytes())


def mutated(rna, random, rate):
    bases = np.frombuffer(rna.sequence, np.uint8)
    return Transcript(
        rna.id, np.where(random.random(len(bases)) < rate, random.permutation(bases), bases).tobytes()
    )
