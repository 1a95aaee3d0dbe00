"""Remove from an annotation the transcripts that have a rejected intron."""

import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from rnafate.formats.annotation.edit import copy_without
from rnafate.formats.annotation.read import annotation_layout, read_annotation
from rnafate.formats.layouts import Layout
from rnafate.formats.output import open_output
from rnafate.formats.streams import FilePath, Source, open_source
from rnafate.formats.tables.read import (
    TableInput,
    as_table,
    find_column,
    numeric_column,
    require_column,
    source_of,
    table_error,
)
from rnafate.formats.tables.tsv import from_frame, tsv_header, tsv_rows
from rnafate.genomics.annotation import Annotation
from rnafate.genomics.contigs import contig_key, require_shared_contig
from rnafate.genomics.intron import Introns

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)

# Of the smaller of the two sets of introns: the table may hold only the novel ones, or those of all reads.
MIN_SHARED = 0.25
CARRIED_COLUMNS = ("score", "motif", "known", "status", "call", "reason", "alternative")


@contextmanager
def _rereadable(path: FilePath) -> Iterator[tuple[FilePath, str, Layout, Annotation]]:
    """The annotation, with a path from which it can be read again: a pipe is first copied to a file."""
    with ExitStack() as stack:
        source = stack.enter_context(open_source(path))
        layout = annotation_layout(source)
        if path == "-" or not Path(path).is_file():
            copy = stack.enter_context(tempfile.NamedTemporaryFile(prefix="rnafate-"))
            shutil.copyfileobj(source.stream, copy)
            copy.flush()
            path = copy.name
            source = Source(source.name, source.head, stack.enter_context(open_source(path)).stream)
        yield path, source.name, layout, read_annotation(source, layout, details=False)


def _words(table: "pd.DataFrame", name: str, allowed: tuple[str, ...]) -> NDArray[np.str_]:
    """The column in lower case, with "na" where it is missing."""
    words = table[require_column(table, name)].astype("string").str.lower().fillna("na").to_numpy(str)
    if (bad := ~np.isin(words, (*allowed, "na"))).any():
        cause = f"{name} should be {allowed[0]}, {allowed[1]} or NA, not {str(words[bad][0])!r}"
        raise table_error(table, cause, int(bad.argmax()))
    return words


def _scored_introns(table: "pd.DataFrame") -> Introns:
    if find_column(table, "call") is None:
        raise table_error(table, "has no column 'call'; give the table that intron-score wrote")
    start, end = numeric_column(table, "start"), numeric_column(table, "end")
    if (
        bad := ~(
            (start >= 0) & (start < end) & (end < 2**53) & (np.floor(start) == start) & (np.floor(end) == end)
        )
    ).any():
        raise table_error(table, "start and end should be BED coordinates: whole numbers", int(bad.argmax()))
    contig, strand = (
        table[require_column(table, name)].astype("string").fillna("NA") for name in ("chrom", "strand")
    )
    return Introns.of(
        contig.to_numpy(object), start, end, strand.where(strand.isin(["+", "-"]), ".").to_numpy(str)
    )


def _rejected(table: "pd.DataFrame", drop_known: bool, drop_unscored: bool) -> NDArray[np.bool_]:
    call = _words(table, "call", ("real", "artifact"))
    rejected: NDArray[np.bool_] = (call == "artifact") | ((call == "na") & drop_unscored)
    if drop_known:
        return rejected
    known = _words(table, "known", ("0", "1", "0.0", "1.0", "false", "true"))
    return rejected & ~np.isin(known, ("1", "1.0", "true"))


def _places(introns: Introns) -> NDArray[np.intp]:
    """A number for each intron, the same for those of one span, whatever their contig is called."""
    import pandas as pd

    names, codes = introns.contig_codes()
    contig = np.unique([contig_key(name) for name in names], return_inverse=True)[1][codes]
    spans = pd.DataFrame({"contig": contig, "start": introns.start, "end": introns.end}, copy=False)
    return np.asarray(spans.groupby(list(spans), sort=False).ngroup(), np.intp)


def _deciding_rows(introns: Introns, scored: Introns, rejected: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Each intron's row of the table, or -1. Of several rows, one that accepts it decides."""
    places = _places(Introns.concatenate([scored, introns]))
    preferred = np.argsort(rejected, kind="stable")

    def first_of(rows: NDArray[np.intp]) -> NDArray[np.intp]:
        first = np.full(places.max(initial=0) + 1, -1)
        held, at = np.unique(places[rows], return_index=True)
        first[held] = rows[at]
        return first[places[len(scored) :]]

    found = first_of(preferred[scored.strand[preferred] == "."])
    for strand in "+-":
        own = first_of(preferred[scored.strand[preferred] == strand])
        np.copyto(found, own, where=(introns.strand == strand) & (own >= 0))
    return np.where(introns.strand == ".", first_of(preferred), found)


def _check_belongs(table: "pd.DataFrame", rows: NDArray[np.intp], introns: Introns, name: str) -> None:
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
) -> "pd.DataFrame":
    """Write `annotation` to `output`, less the transcripts with an intron that `scores` calls an artifact.

    Returns one row for each rejected intron of each removed transcript, and writes them to `removed` if it
    is given. An intron that is `known`, or has no call, removes nothing unless its keyword says so.
    """
    import pandas as pd

    table = as_table(scores)
    scored, rejected = _scored_introns(table), _rejected(table, drop_known, drop_unscored)
    with _rereadable(annotation) as (path, name, layout, transcripts), ExitStack() as outputs:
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
                **{
                    "chrom": introns.contig,
                    "start": introns.start,
                    "end": introns.end,
                    "strand": introns.strand,
                },
            }
        )
        for wanted in CARRIED_COLUMNS:
            if column := find_column(table, wanted):
                cells = numeric_column(table, column) if wanted == "score" else table[column].to_numpy()
                report[wanted] = cells[rows]
        # Both outputs are staged before either is put in place.
        stream, gone = outputs.enter_context(open_output(output)), set(owner.tolist())
        listing = None if removed is None else outputs.enter_context(open_output(removed))
        copy_without(path, layout, transcripts, gone, stream)
        stream.flush()
        if listing:
            listing.write(tsv_header(report.columns) + tsv_rows(from_frame(report)))
    log.info(
        "removed %d of %d transcripts, for %d rejected introns%s",
        *(len(gone), len(transcripts.ids), len(np.unique(rows))),
        " (--removed FILE lists them)" if gone and removed is None else "",
    )
    return report
