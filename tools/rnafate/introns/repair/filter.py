"""Remove the transcripts, or the alignments, that have a rejected intron."""

import logging
from contextlib import ExitStack
from typing import BinaryIO

import numpy as np

from rnafate.arrays import DataFrame, Indexes, Mask
from rnafate.errors import UsageError
from rnafate.formats.annotation.edit import copy_edited
from rnafate.formats.annotation.read import annotation_layout, read_annotation
from rnafate.formats.genome import open_genome
from rnafate.formats.junctions.alignments import copy_alignments, count_junctions, cram_reference
from rnafate.formats.layouts import ALIGNMENTS, Format, Layout, layout_of
from rnafate.formats.output import open_output, refuse_to_overwrite
from rnafate.formats.streams import FilePath, Reopen, rereadable
from rnafate.formats.tables.columns import find_column, truth_column
from rnafate.formats.tables.read import TableInput
from rnafate.formats.tables.tsv import Columns, from_frame, to_frame, tsv_header, tsv_rows
from rnafate.genomics.intron import CORRECT, KEEP, VERDICTS, Introns
from rnafate.introns.repair.score_table import ScoreTable
from rnafate.wording import counted

log = logging.getLogger(__name__)

ACCEPTED = "GTF, GFF3, BED12, BAM or CRAM"
CARRIED_COLUMNS = (
    "score",
    "motif",
    "known",
    "status",
    "call",
    "reason",
    "alternative",
    "action",
    "confidence",
)


def _rejected(scores: ScoreTable, strict: bool, drop_known: bool, drop_unscored: bool) -> Mask:
    table, unknown = scores.table, np.full(len(scores.table), np.nan)
    call = truth_column(table, "call", VERDICTS) if strict or find_column(table, "call") else unknown
    if strict or drop_known or scores.actions is None:
        doubted: Mask = (call == 0) | (np.isnan(call) & drop_unscored)
        return doubted if drop_known else doubted & (truth_column(table, "known") != 1)
    rejected: Mask = scores.actions != KEEP
    if overruled := np.count_nonzero(rejected & (call == 1)):
        log.warning(
            "the table says to correct or remove %s whose call is real; the action is followed, and not "
            "the call",
            counted(overruled, "intron"),
        )
    return rejected | (np.isnan(call) & (truth_column(table, "known") != 1)) if drop_unscored else rejected


def _listed(scores: ScoreTable, first: Columns, introns: Introns, rows: Indexes) -> DataFrame:
    place = {"chrom": introns.contig, "start": introns.start, "end": introns.end, "strand": introns.strand}
    return to_frame([{**first, **place, **scores.cells(CARRIED_COLUMNS, rows)}])


def _filter_transcripts(
    reopen: Reopen, layout: Layout, scores: ScoreTable, rejected: Mask, output: BinaryIO
) -> DataFrame:
    with reopen() as source:
        transcripts = read_annotation(source, layout, details=False)
    introns, owner = transcripts.introns()
    rows = scores.rows_of(introns, rejected, source.name)
    culprits = np.append(rejected, False)[rows]
    introns, owner, rows = introns[culprits], owner[culprits], rows[culprits]
    copy_edited(reopen, layout, transcripts, gone := set(owner.tolist()), {}, output)
    log.info(
        "removed %s of %s, because of %s",
        f"{len(gone):,}",
        counted(len(transcripts.ids), "transcript"),
        counted(len(np.unique(rows)), "rejected intron"),
    )
    if scores.actions is not None and (
        mendable := gone - set(owner[scores.actions[rows] != CORRECT].tolist())
    ):
        log.info(
            "intron-correct could have mended %s of them; run it first",
            f"{len(mendable):,}",
        )
    ids = {"transcript_id": transcripts.ids, "gene_id": transcripts.gene_ids}
    return _listed(
        scores, {name: np.array(cells, object)[owner] for name, cells in ids.items()}, introns, rows
    )


def _filter_alignments(
    reopen: Reopen, reference: str | None, scores: ScoreTable, rejected: Mask, output: BinaryIO
) -> DataFrame:
    with reopen() as source:
        junctions = count_junctions(source, as_stated=True)
    rows = scores.rows_of(junctions, rejected, source.name, " (only primary alignments are scored)")
    culprits = np.append(rejected, False)[rows]
    with reopen() as source:
        dropped, total = copy_alignments(source, junctions[culprits], output, reference)
    log.info(
        "dropped %s of %s, because of %s",
        f"{dropped:,}",
        counted(total, "alignment"),
        counted(len(np.unique(rows[culprits])), "rejected intron"),
    )
    counts = np.asarray(junctions.support)[culprits].astype(int)
    return _listed(scores, {"alignments": counts}, junctions[culprits], rows[culprits])


def filter_annotation(
    annotation: FilePath,
    scores: TableInput,
    output: FilePath | None,
    removed: FilePath | None = None,
    *,
    genome: FilePath | None = None,
    strict: bool = False,
    drop_known: bool = False,
    drop_unscored: bool = False,
) -> DataFrame:
    """Copy a file without the transcripts or reads that have a rejected intron, and return those introns.

    annotation, scores: GTF, GFF3, BED12, BAM, SAM or CRAM, and its table from `score_introns`.
    output: the cleaned file, in the same format; None for standard output.
    removed: a file for the returned table, which has a row for each rejected intron of each transcript.
    genome: the FASTA that a CRAM file was aligned to; other formats need none.
    strict: reject every intron that is called an artifact and is not `known`, whatever its `action`.
    drop_known, drop_unscored: be strict with `known` introns too; reject the introns that have no call.
    """
    refuse_to_overwrite([annotation, scores, genome], [output, removed])
    table = ScoreTable.read(scores)
    rejected = _rejected(table, strict, drop_known, drop_unscored)
    # Both outputs are staged before either is put in place.
    with rereadable(annotation) as reopen, ExitStack() as outputs:
        with reopen() as source:
            layout = layout_of(source, ACCEPTED)
            aligned, reference = layout.format in ALIGNMENTS, None
            layout = layout if aligned else annotation_layout(source, ACCEPTED)
            if layout.format is Format.CRAM:
                if genome is None:
                    raise UsageError(
                        f"{source.name} is CRAM, which cannot be filtered without its genome; give --genome"
                    )
                with open_genome(genome) as opened:
                    reference = outputs.enter_context(cram_reference(source, opened))
        stream = outputs.enter_context(open_output(output))
        listing = None if removed is None else outputs.enter_context(open_output(removed))
        report = (
            _filter_alignments(reopen, reference, table, rejected, stream)
            if aligned
            else _filter_transcripts(reopen, layout, table, rejected, stream)
        )
        stream.flush()
        if listing:
            listing.write(tsv_header(report.columns) + tsv_rows(from_frame(report)))
    return report
