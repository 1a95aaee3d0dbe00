"""Put into an annotation the mistakes that aligners and assemblers make, and remember the truth."""

import re
from dataclasses import replace
from itertools import pairwise

from rnafate.genomics.splice_motifs import CANONICAL
from rnafate.sequence.bases import reverse_complement

LEAST_EXON, LEAST_INTRON = 3, 20


def motif(genome, contig, span, strand):
    bases = (genome.fetch(contig, span[0], span[0] + 2) + genome.fetch(contig, span[1] - 2, span[1])).upper()
    return reverse_complement(bases) if strand == "-" else bases


def is_canonical(genome, transcript):
    return all(
        motif(genome, transcript.contig, span, transcript.strand) in CANONICAL for span in transcript.introns
    )


def with_introns(transcript, introns):
    """None if that leaves no room for an exon or an intron."""
    edges = [transcript.exons[0][0], *(at for span in introns for at in span), transcript.exons[-1][1]]
    least = LEAST_EXON, LEAST_INTRON
    if any(high - low < least[number % 2] for number, (low, high) in enumerate(pairwise(edges))):
        return None
    return replace(transcript, exons=tuple(zip(edges[::2], edges[1::2], strict=True)), cds=None)


def _with_one(transcript, number, span):
    return with_introns(
        transcript, [span if at == number else one for at, one in enumerate(transcript.introns)]
    )


def moved_site(transcript, genome, random, least=2, most=15):
    """One site moved; half the time to a canonical motif, where there is one."""
    number, end = random.integers(len(transcript.introns)), random.integers(2)
    low, high = transcript.introns[number]
    steps = [step for size in range(least, most + 1) for step in (size, -size)]
    spans = [(low, high + step) if end else (low + step, high) for step in steps]
    if random.random() < 0.5:
        spans = [
            span for span in spans if motif(genome, transcript.contig, span, transcript.strand) == b"GTAG"
        ] or spans
    return _with_one(transcript, number, spans[random.integers(len(spans))])


def _to_usual_motif(genome, transcript, span, reach):
    """The nearest GT and AG, as an aligner that is told the strand would choose."""
    words = (b"CT", b"AC") if transcript.strand == "-" else (b"GT", b"AG")
    ends = []
    for at, word in zip((span[0], span[1] - 2), words, strict=True):
        bases = genome.fetch(transcript.contig, at - reach, at + reach + 2).upper()
        ends.append(
            at + min((found.start() - reach for found in re.finditer(word, bases)), key=abs, default=0)
        )
    return ends[0], ends[1] + 2


def moved_intron(transcript, genome, random):
    """Both sites moved, alike or to the nearest GT and AG."""
    number, step = random.integers(len(transcript.introns)), random.integers(1, 13) * random.choice([-1, 1])
    span = tuple(at + step for at in transcript.introns[number])
    return _with_one(
        transcript, number, span if random.random() < 0.6 else _to_usual_motif(genome, transcript, span, 5)
    )


def wrong_strand(transcript, genome, random):
    turned, reach = (
        replace(transcript, strand="-" if transcript.strand == "+" else "+"),
        random.choice([0, 4, 12]),
    )
    return with_introns(turned, [_to_usual_motif(genome, turned, span, reach) for span in turned.introns])


def false_intron(transcript, genome, random):
    """A gap within an exon, or a real site with a partner of chance."""
    if random.random() < 0.5:
        span = sorted(random.integers(*max(transcript.exons, key=lambda exon: exon[1] - exon[0]), 2))
        span = _to_usual_motif(genome, transcript, span, random.choice([0, 40, 40]))
        return with_introns(transcript, sorted([*transcript.introns, span]))
    number = random.choice([0, len(transcript.introns) - 1])
    span = list(transcript.introns[number])
    span[int(number > 0)] = random.integers(*span)
    return _with_one(transcript, number, _to_usual_motif(genome, transcript, span, 40))


def write_bed12(transcripts, path):
    with path.open("w") as stream:
        for one in transcripts:
            start, end = one.exons[0][0], one.exons[-1][1]
            sizes, starts = (
                ",".join(map(str, cells))
                for cells in zip(*((b - a, a - start) for a, b in one.exons), strict=True)
            )
            cells = (
                one.contig,
                start,
                end,
                one.id,
                0,
                one.strand,
                start,
                start,
                0,
                len(one.exons),
                sizes,
                starts,
            )
            print(*cells, sep="\t", file=stream)
    return path
