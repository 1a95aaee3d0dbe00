"""A transcript, and its place on the genome. Coordinates are 0-based and half-open."""

from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from rnafate.arrays import Span


@dataclass(frozen=True, slots=True)
class Structure:
    """What an annotation says of one transcript, in genome coordinates."""

    id: str
    contig: str
    strand: str  # "+", "-", or "." if unknown
    exons: tuple[Span, ...]  # ascending; exons that abut or overlap are merged
    cds: Span | None = None  # lowest to highest coding base, stop codon included
    coding: bool | None = None  # None where the annotation does not say
    gene_id: str | None = None
    gene_name: str | None = None
    other_ids: tuple[str, ...] = field(default=(), compare=False)  # in GFF3, its transcript_id and its Name

    @property
    def exon_lengths(self) -> list[int]:
        """From the 5' end to the 3' end."""
        lengths = [end - start for start, end in self.exons]
        return lengths[::-1] if self.strand == "-" else lengths

    @property
    def introns(self) -> list[Span]:
        """Ascending, whatever the strand."""
        return [(start, end) for (_, start), (end, _) in pairwise(self.exons)]

    def spliced(self, position: int) -> int:
        """How many of its exons' bases lie to the left of a position."""
        return sum(max(min(end, position) - start, 0) for start, end in self.exons)


@dataclass(frozen=True, slots=True)
class Transcript:
    """One RNA, with what its header and the annotation say of it."""

    id: str
    sequence: bytes  # 5' to 3', upper case; T for U, and N for every other IUPAC code
    cds: Span | None = None  # on `sequence`, stop codon included
    coding: bool | None = None  # None where neither the header nor the annotation says
    structure: Structure | None = None  # its exons need not add up to `sequence`
    gene: str | None = None
    status: str = "ok"  # otherwise why the reader has no sequence for it
    gene_name: str | None = None

    @property
    def junctions(self) -> list[int] | None:
        """Where exons meet on `sequence`, or None unless the exons add up to it."""
        if self.structure is None:
            return None
        *inner, length = accumulate(self.structure.exon_lengths)
        return inner if length == len(self.sequence) else None
