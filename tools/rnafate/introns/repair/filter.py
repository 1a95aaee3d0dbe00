"""Remove the transcripts, or the alignments, that have a rejected intron."""

import logging
from contextlib import ExitStack
from typing import BinaryIO

import numpy as np

from rnafate.arrays import DataFrame, Indexes, Mask
from rnafate.formats.annotation.edit import copy_edited
from rnafate.formats.annotation.read import annotation_layout, read_annotation
from rnafate.formats.junctions.alignments import copy_alignments, count_junctions
from rnafate.formats.layouts import Format, Layout, layout_of
from rnafate.formats.output import open_output, refuse_to_overwrite
from rnafate.formats.streams import FilePath, Reopen, rereadable
from rnafate.formats.tables.columns import find_column, truth_column
from rnafate.formats.tables.read import TableInput
from rnafate.formats.tables.tsv import Columns, from_frame, to_frame, tsv_header, tsv_rows
from rnafate.genomics.intron import CORRECT, KEEP, VERDICTS, Introns
from rnafate.introns.repair.score_table import ScoreTable

log = logging.getLogger(__name__)

ACCEPTED = "GTF, GFF3, BED12 or BAM"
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
            "%d introns are called real but their action is not keep; the action is followed", overruled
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
        "removed %d of %d transcripts, for %d rejected introns",
        len(gone),
        len(transcripts.ids),
        len(np.unique(rows)),
    )
    if scores.actions is not None and (
        mendable := gone - set(owner[scores.actions[rows] != CORRECT].tolist())
    ):
        log.info(
            "%d of them have only introns that are best corrected; intron-correct does that first",
            len(mendable),
        )
    ids = {"transcript_id": transcripts.ids, "gene_id": transcripts.gene_ids}
    return _listed(
        scores, {name: np.array(cells, object)[owner] for name, cells in ids.items()}, introns, rows
    )


def _filter_alignments(
    reopen: Reopen, layout: Layout, scores: ScoreTable, rejected: Mask, output: BinaryIO
) -> DataFrame:
    with reopen() as source:
        junctions = count_junctions(source, as_stated=True)
    rows = scores.rows_of(junctions, rejected, source.name, " (only primary alignments are scored)")
    culprits = np.append(rejected, False)[rows]
    with reopen() as source:
        dropped, total = copy_alignments(source, junctions[culprits], output, layout.format is Format.BAM)
    log.info(
        "dropped %d of %d alignments, for %d rejected introns", dropped, total, len(np.unique(rows[culprits]))
    )
    counts = np.asarray(junctions.support)[culprits].astype(int)
    return _listed(scores, {"alignments": counts}, junctions[culprits], rows[culprits])


def filter_annotation(
    annotation: FilePath,
    scores: TableInput,
    output: FilePath | None,
    removed: FilePath | None = None,
    *,
    strict: bool = False,
    drop_known: bool = False,
    drop_unscored: bool = False,
) -> DataFrame:
    """Copy a file without the transcripts or reads that have a rejected intron, and return those introns.

    annotation, scores: GTF, GFF3, BED12, BAM or SAM, and its table from `score_introns`.
    output: the cleaned file, in the same format; None for standard output.
    removed: a file for the returned table, which has a row for each rejected intron of each transcript.
    strict: reject every intron that is called an artifact and is not `known`, whatever its `action`.
    drop_known, drop_unscored: be strict with `known` introns too; reject the introns that have no call.
    """
    refuse_to_overwrite([annotation, scores], [output, removed])
    table = ScoreTable.read(scores)
    rejected = _rejected(table, strict, drop_known, drop_unscored)
    # Both outputs are staged before either is put in place.
    with rereadable(annotation) as reopen, ExitStack() as outputs:
        with reopen() as source:
            layout = layout_of(source, ACCEPTED)
            aligned = layout.format in (Format.BAM, Format.SAM)
            layout = layout if aligned else annotation_layout(source, ACCEPTED)
        stream = outputs.enter_context(open_output(output))
        listing = None if removed is None else outputs.enter_context(open_output(removed))
        report = (_filter_alignments if aligned else _filter_transcripts)(
            reopen, layout, table, rejected, stream
        )
        stream.flush()
        if listing:
            listing.write(tsv_header(report.columns) + tsv_rows(from_frame(report)))
    return report
