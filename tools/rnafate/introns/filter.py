"""Remove from an annotation the transcripts that have a rejected intron."""

import logging
from contextlib import ExitStack

import numpy as np

from rnafate.arrays import DataFrame, Indexes, Mask
from rnafate.formats.annotation.edit import copy_without
from rnafate.formats.annotation.read import annotation_layout, read_annotation
from rnafate.formats.junctions.tables import introns_of_table
from rnafate.formats.output import open_output, refuse_to_overwrite
from rnafate.formats.streams import FilePath, rereadable
from rnafate.formats.tables.columns import find_column, numeric_column, source_of, table_error, truth_column
from rnafate.formats.tables.read import TableInput, read_table
from rnafate.formats.tables.tsv import from_frame, tsv_header, tsv_rows
from rnafate.genomics.contigs import contig_key, require_shared_contig
from rnafate.genomics.intron import VERDICTS, Introns

log = logging.getLogger(__name__)

# Of the smaller of the two sets of introns: the table may hold only the novel ones, or those of all reads.
MIN_SHARED = 0.25
CARRIED_COLUMNS = ("score", "motif", "known", "status", "call", "reason", "alternative")


def _rejected(table: DataFrame, drop_known: bool, drop_unscored: bool) -> Mask:
    if find_column(table, "call") is None:
        raise table_error(table, "has no column 'call'; give the table that intron-score wrote")
    call = truth_column(table, "call", VERDICTS)
    rejected: Mask = (call == 0) | (np.isnan(call) & drop_unscored)
    return rejected if drop_known else rejected & (truth_column(table, "known") != 1)


def _places(introns: Introns) -> Indexes:
    """A number for each intron, the same for those of one span, whatever their contig is called."""
    import pandas as pd

    names, codes = introns.contig_codes()
    contig = np.unique([contig_key(name) for name in names], return_inverse=True)[1][codes]
    spans = pd.DataFrame({"contig": contig, "start": introns.start, "end": introns.end}, copy=False)
    return np.asarray(spans.groupby(list(spans), sort=False).ngroup(), np.intp)


def _deciding_rows(introns: Introns, scored: Introns, rejected: Mask) -> Indexes:
    """Each intron's row of the table, or -1. Of several rows, one that accepts it decides."""
    places = _places(Introns.concatenate([scored, introns]))
    preferred = np.argsort(rejected, kind="stable")

    def first_of(rows: Indexes) -> Indexes:
        first = np.full(places.max(initial=0) + 1, -1)
        held, at = np.unique(places[rows], return_index=True)
        first[held] = rows[at]
        return first[places[len(scored) :]]

    found = first_of(preferred[scored.strand[preferred] == "."])
    for strand in "+-":
        own = first_of(preferred[scored.strand[preferred] == strand])
        np.copyto(found, own, where=(introns.strand == strand) & (own >= 0))
    return np.where(introns.strand == ".", first_of(preferred), found)


def _check_belongs(table: DataFrame, rows: Indexes, introns: Introns, name: str) -> None:
    shared, absent = (len(np.unique(numbers)) for numbers in (rows[rows >= 0], _places(introns[rows < 0])))
    if absent and shared < max(MIN_SHARED * min(len(table), shared + absent), 1):
        raise table_error(
            table,
            f"does not belong to {name}: its {len(table)} rows hold {shared} of that file's "
            f"{shared + absent} introns; run intron-score on this annotation",
        )
    if absent:
        log.warning(
            "%d of the %d introns are not in the table of scores; they remove nothing",
            absent,
            shared + absent,
        )


def filter_annotation(
    annotation: FilePath,
    scores: TableInput,
    output: FilePath | None,
    removed: FilePath | None = None,
    *,
    drop_known: bool = False,
    drop_unscored: bool = False,
) -> DataFrame:
    """Copy an annotation without the transcripts that have a rejected intron, and return those introns.

    annotation, scores: GTF, GFF3 or BED12, and its table from `score_introns`.
    output: the cleaned annotation, in the same format; None for standard output.
    removed: a file for the returned table, which has a row for each rejected intron of each transcript.
    drop_known, drop_unscored: let an intron that is `known`, or one that has no call, remove transcripts too.
    """
    import pandas as pd

    refuse_to_overwrite([annotation, scores], [output, removed])
    table = read_table(scores, ("chrom", "start", "end", "call"))
    rejected, scored = _rejected(table, drop_known, drop_unscored), introns_of_table(table)
    with rereadable(annotation) as reopen, reopen() as source, ExitStack() as outputs:
        name, layout = source.name, annotation_layout(source)
        transcripts = read_annotation(source, layout, details=False)
        introns, owner = transcripts.introns()
        if len(scored):
            require_shared_contig(introns.contig, name, scored.contig, source_of(table, "the scores"))
        rows = _deciding_rows(introns, scored, rejected)
        _check_belongs(table, rows, introns, name)
        culprits = np.append(rejected, False)[rows]
        introns, owner, rows = introns[culprits], owner[culprits], rows[culprits]
        report = pd.DataFrame(
            {
                "transcript_id": np.array(transcripts.ids, object)[owner],
                "gene_id": np.array(transcripts.gene_ids, object)[owner],
                "chrom": introns.contig,
                "start": introns.start,
                "end": introns.end,
                "strand": introns.strand,
            }
        )
        for wanted in CARRIED_COLUMNS:
            if column := find_column(table, wanted):
                cells = numeric_column(table, column) if wanted == "score" else table[column].to_numpy()
                report[wanted] = cells[rows]
        # Both outputs are staged before either is put in place.
        stream, gone = outputs.enter_context(open_output(output)), set(owner.tolist())
        listing = None if removed is None else outputs.enter_context(open_output(removed))
        copy_without(reopen, layout, transcripts, gone, stream)
        stream.flush()
        if listing:
            listing.write(tsv_header(report.columns) + tsv_rows(from_frame(report)))
    log.info(
        "removed %d of %d transcripts, for %d rejected introns%s",
        *(len(gone), len(transcripts.ids), len(np.unique(rows))),
        " (--removed FILE lists them)" if gone and removed is None else "",
    )
    return report
