"""Leave one intron in an RNA."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from rnafate.arrays import Span
from rnafate.errors import InputError
from rnafate.formats.fasta import MAX_TRANSCRIPT_LENGTH
from rnafate.formats.junctions.rmats import RetainedIntron
from rnafate.genomics.contigs import contig_key
from rnafate.genomics.genome import CONTIG_MISSING, Genome
from rnafate.genomics.transcript import Transcript
from rnafate.interpret.ablate.baseline import NO_ROW, Change
from rnafate.sequence.bases import clean_sequence, reverse_complement
from rnafate.sequence.orfs import translation_end

NAME, WITH_STOP = "retained_intron", "retained_intron_stop"  # counted as CDS, or ending it
DETAILS = ("chrom", "start", "end", "strand", "segment")
EVENT_DETAILS = (*DETAILS, "event", "inclusion_difference")


def _cds_after(cds: Span, sequence: bytes, at: int, length: int, as_cds: bool) -> Span:
    """The CDS once `length` bases have been put in at `at`, giving `sequence`."""
    start, end = cds
    if at >= end:
        return cds
    if at <= start:
        return start + length, end + length
    if as_cds:
        return start, end + length
    return start, translation_end(sequence, start, at)


def retain(transcript: Transcript, number: int, genome: Genome, as_cds: bool) -> tuple[Transcript, str]:
    """The RNA with its intron of that `number` (from the left) left in, and the segment that it lies in.

    The two exons become one. Translation runs into an intron of the CDS and ends at the first stop codon in
    frame; `as_cds` instead counts all of the intron as CDS, as RNA-GPS does. An mRNA stays an mRNA.
    """
    structure = transcript.structure
    assert structure is not None
    exons = structure.exons
    intron = clean_sequence(genome.fetch(structure.contig, exons[number][1], exons[number + 1][0]))
    at = sum(end - start for start, end in exons[: number + 1])
    if structure.strand == "-":
        intron, at = reverse_complement(intron), len(transcript.sequence) - at
    sequence = transcript.sequence[:at] + intron + transcript.sequence[at:]
    joined = (*exons[:number], (exons[number][0], exons[number + 1][1]), *exons[number + 2 :])
    changed = replace(transcript, sequence=sequence, structure=replace(structure, exons=joined), cds=None)
    start, end = transcript.cds or (0, 0)
    if not transcript.coding or start == end:  # the recipe finds the longest ORF afresh
        return changed, "rna"
    segment = "utr5" if at <= start else "cds" if at < end else "utr3"
    return replace(changed, cds=_cds_after((start, end), sequence, at, len(intron), as_cds)), segment


def _introns(transcript: Transcript) -> list[Span]:
    return transcript.structure.introns if transcript.structure else []


def _key(contig: str, span: Span, strand: str) -> tuple[str, Span, str]:
    return contig_key(contig), span, strand


def host_finder(events: Sequence[RetainedIntron]) -> Callable[[list[Transcript]], list[Transcript]]:
    """A function that picks the transcripts that splice out the intron of an event."""
    wanted = {_key(event.contig, event.span, event.strand) for event in events}
    return lambda transcripts: [
        one
        for one in transcripts
        if one.structure
        and any(_key(one.structure.contig, span, one.structure.strand) in wanted for span in _introns(one))
    ]


def _change(
    row: int, transcript: Transcript, number: int, genome: Genome, as_cds: bool, event: Mapping[str, object]
) -> Change:
    structure, (start, end) = transcript.structure, _introns(transcript)[number]
    assert structure is not None
    details = {"chrom": structure.contig, "start": start, "end": end, "strand": structure.strand, **event}
    if genome.resolve(structure.contig) is None:
        return Change(row, NAME, CONTIG_MISSING, details)
    if transcript.junctions is None:
        return Change(row, NAME, "exons_do_not_fit", details)
    if len(transcript.sequence) + end - start > MAX_TRANSCRIPT_LENGTH:
        return Change(row, NAME, "too_long", details)
    changed, segment = retain(transcript, number, genome, as_cds)
    return Change(row, NAME, changed, details | {"segment": segment})


def annotated_changes(transcripts: Sequence[Transcript], genome: Genome, as_cds: bool) -> Iterator[Change]:
    for row, transcript in enumerate(transcripts):
        if not (introns := _introns(transcript)):
            yield Change(row, NAME, "no_intron" if transcript.structure else "not_in_annotation")
        for number in range(len(introns)):
            yield _change(row, transcript, number, genome, as_cds, {})


def event_changes(
    transcripts: Sequence[Transcript], events: Sequence[RetainedIntron], genome: Genome, as_cds: bool
) -> Iterator[Change]:
    """Each event in each transcript that splices its intron out. Events of one intron count once."""
    distinct: dict[tuple[str, Span, str], RetainedIntron] = {}
    for event in events:
        distinct.setdefault(_key(event.contig, event.span, event.strand), event)
    unused = dict(distinct)
    for row, transcript in enumerate(transcripts):
        for number, span in enumerate(_introns(transcript)):
            assert transcript.structure is not None
            key = _key(transcript.structure.contig, span, transcript.structure.strand)
            if found := distinct.get(key):
                unused.pop(key, None)
                details = {"event": found.id, "inclusion_difference": found.difference}
                yield _change(row, transcript, number, genome, as_cds, details)
    if events and len(unused) == len(distinct):
        first = events[0]
        raise InputError(
            f"no transcript has any of the {len(distinct)} introns of the rMATS table, such as "
            f"{first.contig}:{first.span[0] + 1}-{first.span[1]}:{first.strand}; "
            "give the annotation that rMATS was run with"
        )
    for event in unused.values():
        place = dict(zip(DETAILS, (event.contig, *event.span, event.strand), strict=False))
        yield Change(
            NO_ROW,
            NAME,
            "no_transcript",
            {**place, "event": event.id, "inclusion_difference": event.difference},
        )
