"""Whether a transcript's CDS still holds once its junctions have moved."""

from rnafate.arrays import Span
from rnafate.genomics.genome import Genome
from rnafate.genomics.transcript import Structure
from rnafate.sequence.bases import reverse_complement

STOP_CODONS = (b"TAA", b"TAG", b"TGA")


def _early_stops(transcript: Structure, cds: Span, genome: Genome) -> int:
    parts = ((max(start, cds[0]), min(end, cds[1])) for start, end in transcript.exons)
    bases = b"".join(genome.fetch(transcript.contig, *part) for part in parts if part[0] < part[1]).upper()
    bases = reverse_complement(bases) if transcript.strand == "-" else bases
    return sum(bases[at : at + 3] in STOP_CODONS for at in range(0, len(bases) - 3, 3))


def cds_holds(old: Structure, new: Structure, genome: Genome | None) -> bool:
    """It does if its first and last codon are untouched and the frame is kept, or is whole at last.

    With the genome, it must also have gained no stop codon.
    """
    if not (cds := old.cds) or new.strand != old.strand:
        return False
    gains = []
    for before, after in zip(old.introns, new.introns, strict=True):
        sites = [sorted(pair) for pair in zip(before, after, strict=True) if pair[0] != pair[1]]
        if any(low - 3 < edge < high + 3 for low, high in sites for edge in cds):
            return False
        if cds[0] < before[0] < cds[1]:
            gains.append(before[1] - before[0] - (after[1] - after[0]))
    length = new.spliced(cds[1]) - new.spliced(cds[0])
    if any(gain % 3 for gain in gains) and (length % 3 or not sum(gains) % 3):
        return False
    if genome is None or not genome.resolve(old.contig):
        return True
    return _early_stops(new, cds, genome) <= _early_stops(old, cds, genome)
