"""Move misplaced junctions to their alternatives, and turn round the transcripts on the wrong strand."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from rnafate.arrays import DataFrame, Span
from rnafate.formats.annotation.edit import copy_edited
from rnafate.formats.annotation.read import annotation_layout, read_annotation
from rnafate.formats.annotation.rewrite import Change
from rnafate.formats.genome import open_genome
from rnafate.formats.output import open_output, refuse_to_overwrite
from rnafate.formats.streams import FilePath, rereadable
from rnafate.formats.tables.columns import table_error
from rnafate.formats.tables.read import TableInput
from rnafate.formats.tables.tsv import from_frame, tsv_header, tsv_rows
from rnafate.genomics.annotation import Annotation
from rnafate.genomics.genome import Genome
from rnafate.genomics.intron import KEEP
from rnafate.genomics.transcript import Structure
from rnafate.introns.repair.coding import cds_holds
from rnafate.introns.repair.score_table import ScoreTable
from rnafate.wording import counted

log = logging.getLogger(__name__)

SAME_END = 50  # nt within which two transcripts start or end alike, since long reads' ends are ragged
MOVED, FLIPPED, MERGED, CDS_REMOVED, LEFT = "moved", "flipped", "merged", "cds_removed", "not_corrected"


class Correction(NamedTuple):
    """Of one intron."""

    old: Span
    new: Span
    strand: str
    confidence: float


class Row(NamedTuple):
    """Of the table of changes."""

    transcript_id: str
    gene_id: str | None
    change: str
    chrom: str
    start: int
    end: int
    strand: str
    new_start: int | None = None
    new_end: int | None = None
    new_strand: str | None = None
    confidence: float | None = None
    merged_into: str | None = None


def _row(transcript: Structure, change: str, span: Span | None = None, *more: Any, **named: Any) -> Row:
    span = span or (transcript.exons[0][0], transcript.exons[-1][1])
    return Row(
        transcript.id, transcript.gene_id, change, transcript.contig, *span, transcript.strand, *more, **named
    )


def _applied(transcript: Structure, corrections: Sequence[Correction]) -> Structure | None:
    """None if an exon would vanish."""
    new = {one.old: one.new for one in corrections}
    inner = (at for span in transcript.introns for at in new.get(span, span))
    edges = [transcript.exons[0][0], *inner, transcript.exons[-1][1]]
    if any(low >= high for low, high in pairwise(edges)):
        return None
    return replace(transcript, exons=tuple(zip(edges[::2], edges[1::2], strict=True)))


def _corrected(
    old: Structure, corrections: Sequence[Correction], genome: Genome | None
) -> tuple[Structure, list[Row]]:
    """The strand changes only if every intron's does. An unknown strand stays unknown."""
    turning = [one for one in corrections if {one.strand, old.strand} == {"+", "-"}]
    if len(turning) == len(old.introns) and (turned := _applied(old, turning)):
        new, done = replace(turned, strand=turning[0].strand), turning
    else:
        new, done = old, []
        for one in corrections:
            if one not in turning and (further := _applied(new, [one])):
                new, done = further, [*done, one]
    kind = MOVED if new.strand == old.strand else FLIPPED
    rows = [
        _row(old, kind if one in done else LEFT, one.old, *one.new, one.strand, one.confidence)
        for one in corrections
    ]
    if old.cds and new != old and not cds_holds(old, new, genome):
        return replace(new, cds=None), [*rows, _row(old, CDS_REMOVED, old.cds)]
    return new, rows


def _is_twin(one: Structure, other: Structure) -> bool:
    """Given the same introns: whether `other` says all that `one` does."""
    ends = one.exons[0][0] - other.exons[0][0], one.exons[-1][1] - other.exons[-1][1]
    return max(map(abs, ends)) <= SAME_END and one.cds in (None, other.cds)


def _twins(
    transcripts: Sequence[Structure], changes: Mapping[int, Change]
) -> Iterator[tuple[int, Structure]]:
    """Each corrected transcript that is now the same as an untouched one, or as an earlier corrected one."""

    def key(one: Structure) -> tuple[object, ...]:
        return one.contig, one.strand, *one.introns

    alike: dict[tuple[object, ...], list[Structure]] = {key(change.new): [] for change in changes.values()}
    for number, one in enumerate(transcripts):
        if number not in changes:
            alike.get(key(one), []).append(one)
    for number, (_, new) in changes.items():
        if twin := next((other for other in alike[key(new)] if _is_twin(new, other)), None):
            yield number, twin
        else:
            alike[key(new)].append(new)


def _corrections(scores: ScoreTable, annotation: Annotation, name: str) -> dict[int, list[Correction]]:
    """By the number of the transcript."""
    if scores.actions is None:
        raise table_error(scores.table, "has no column 'action'; run intron-score again to get one")
    (introns, owner), (rows, alternatives) = annotation.introns(), scores.corrections
    deciding = scores.rows_of(introns, scores.actions != KEEP, name)
    wanted = np.isin(deciding, rows)
    old, new = introns[wanted], alternatives[np.searchsorted(rows, deciding[wanted])]
    confidence = scores.cells(["confidence"], deciding[wanted]).get("confidence", np.full(len(old), np.nan))
    corrections = defaultdict(list)
    columns = owner[wanted], old.start, old.end, new.start, new.end, new.strand, confidence
    for number, start, end, new_start, new_end, *rest in zip(*(one.tolist() for one in columns), strict=True):
        corrections[number].append(Correction((start, end), (new_start, new_end), *rest))
    return corrections


def correct_annotation(
    annotation: FilePath,
    scores: TableInput,
    output: FilePath | None,
    changes: FilePath | None = None,
    *,
    genome: FilePath | None = None,
) -> DataFrame:
    """Copy an annotation with its misplaced junctions moved, and return the list of changes.

    annotation, scores: GTF, GFF3 or BED12, and its table from `score_introns`.
    output: the corrected annotation, in the same format; None for standard output.
    changes: a file for the returned table.
    genome: its FASTA, by which a CDS that gains a stop codon is found.
    """
    import pandas as pd

    refuse_to_overwrite([annotation, scores, genome], [output, changes])
    table = ScoreTable.read(scores)
    with rereadable(annotation) as reopen, ExitStack() as stack:
        with reopen() as source:
            parsed = read_annotation(source, layout := annotation_layout(source))
        if opened := None if genome is None else stack.enter_context(open_genome(genome)):
            opened.require_shared_contig(parsed.contigs.tolist(), source.name)
        transcripts, changed, rows = parsed.structures(), dict[int, Change](), dict[int, list[Row]]()
        for number, corrections in _corrections(table, parsed, source.name).items():
            new, rows[number] = _corrected(transcripts[number], corrections, opened)
            if new != transcripts[number]:
                changed[number] = Change(transcripts[number], new)
        merged = dict(_twins(transcripts, changed))
        for number, twin in merged.items():
            rows[number].append(_row(changed.pop(number).old, MERGED, merged_into=twin.id))
        report = pd.DataFrame(list(chain.from_iterable(rows.values())), columns=Row._fields)
        report = report.astype({"new_start": "Int64", "new_end": "Int64", "confidence": float})
        # Both outputs are staged before either is put in place.
        stream = stack.enter_context(open_output(output))
        if changes is not None:
            stack.enter_context(open_output(changes)).write(
                tsv_header(Row._fields) + tsv_rows(from_frame(report))
            )
        copy_edited(reopen, layout, parsed, merged, changed, stream)
        stream.flush()
    if genome is None and (unchecked := sum(one.new.cds is not None for one in changed.values())):
        log.warning(
            "give --genome to check for new stop codons in %s",
            counted(unchecked, "corrected coding transcript"),
        )
    done = Counter(kind for some in rows.values() for kind in {row.change for row in some})
    log.info(
        "of %s, moved a junction in %s and flipped the strand of %s; of those, merged %s with a transcript "
        "that has the same introns and removed the CDS of %s",
        counted(len(transcripts), "transcript"),
        *(f"{done[change]:,}" for change in (MOVED, FLIPPED, MERGED, CDS_REMOVED)),
    )
    return report
