"""Join predictions to their labels, and to another model's predictions."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from rnafate.arrays import Floats, Indexes, Integers, Mask
from rnafate.errors import InputError
from rnafate.evaluation.predictions import Prediction, Predictions, read_predictions
from rnafate.formats.annotation.read import read_structures
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.columns import (
    find_column,
    numeric_column,
    require_column,
    source_of,
    table_error,
    truth_column,
)
from rnafate.formats.tables.ids import IdIndex, first_repeat
from rnafate.formats.tables.labels import (
    ID_COLUMNS,
    LABEL_HEADER,
    MIN_SHARED,
    Labels,
    match_labels,
    read_labels,
)
from rnafate.formats.tables.read import TableInput, read_table
from rnafate.genomics.contigs import contig_key
from rnafate.genomics.intron import REAL, VERDICTS
from rnafate.wording import counted

log = logging.getLogger(__name__)

LEAST_NUMBERS = 5


@dataclass(frozen=True, eq=False)
class Paired:
    """The predicted records that have a row of labels."""

    names: list[str]  # the labels that every table has
    truth: Floats  # records x names: 0, 1 or a number; NaN where it or a prediction is missing
    models: list[list[Prediction]]  # the predictions and then the other's, each in the order of `names`
    groups: Indexes  # the same for records of one gene
    lengths: Floats | None
    all_truth: Floats  # every row of the label table x names
    measured: Mask  # of each name
    in_training: Mask  # of each record; its truth is NaN
    unpredicted: Integers  # for each name, the rows of labels that no record has


def _places(table: pd.DataFrame) -> list[str] | None:
    """Each row's `contig:start-end:strand`, or None if the table has no coordinates."""
    contig, strand = find_column(table, "chrom", "chr", "contig", "chromosome"), find_column(table, "strand")
    if not (contig and find_column(table, "start") and find_column(table, "end")):
        return None
    contigs = table[contig].astype(str).fillna("").tolist()
    keys = {name: contig_key(name) for name in set(contigs)}
    strands = table[strand].where(table[strand].isin(["+", "-"]), ".") if strand else "." * len(table)
    starts, ends = (numeric_column(table, name).tolist() for name in ("start", "end"))
    rows = zip(contigs, starts, ends, list(strands), strict=True)
    return [f"{keys[name]}:{start:.0f}-{end:.0f}:{side}" for name, start, end, side in rows]


def _by_place(table: pd.DataFrame, other: pd.DataFrame) -> Indexes | None:
    """The row of `other` at each row's coordinates, or -1. None if they have hardly any in common."""
    ours, theirs = _places(table), _places(other)
    if ours is None or theirs is None:
        return None
    index = {place: row for row, place in enumerate(theirs)}
    either_strand = {place[:-1] + ".": row for row, place in enumerate(theirs)}
    rows = np.array(
        [
            either_strand.get(at, -1) if at[-1] == "." else index.get(at, index.get(at[:-1] + ".", -1))
            for at in ours
        ]
    )
    if (rows >= 0).sum() < MIN_SHARED * min(len(table), len(other)):
        return None
    for owner, places in (table, ours), (other, theirs):
        if repeat := first_repeat(places):
            raise table_error(owner, f"the intron {repeat} occurs more than once; keep one row for it")
    log.info("matched %s of %s by their coordinates", f"{(rows >= 0).sum():,}", counted(len(rows), "intron"))
    return rows


def _ids(table: pd.DataFrame) -> list[str]:
    column = find_column(table, "id", "name", *ID_COLUMNS, "row_name")
    if _places(table.head(1)) and (column is None or table[column].isin(["."]).sum() > 1):
        cause = (
            "has hardly any coordinates in common with the other table, and no names to match by; if "
            "either table is 1-based, count its starts from 0 as BED does"
        )
        raise table_error(table, cause)
    ids: list[str] = table[column or require_column(table, "id")].astype(str).fillna("").tolist()
    if repeat := first_repeat(ids):
        raise table_error(table, f"the id {repeat} occurs more than once; keep one row for it")
    return ids


def _genes(ids: list[str], annotation: FilePath) -> list[str | None]:
    genes = {structure.id: structure.gene_id for structure in read_structures(annotation)}
    listed = [*genes.values(), None]
    return [listed[row] for row in IdIndex(genes).find_all(ids)]


def intron_labels(predicted: pd.DataFrame, table: pd.DataFrame, column: str) -> tuple[Labels, Indexes]:
    """The verdicts in `column` of `table`, and their row for each predicted intron, or -1."""
    # Coordinates go first, since names such as JUNC00001 recur in unrelated files.
    rows = _by_place(predicted, table)
    ids = _ids(table) if rows is None else list(map(str, range(len(table))))
    labels = Labels(
        ids,
        [REAL],
        truth_column(table, column, VERDICTS)[:, None],
        None,
        source_of(table, "the labels"),
    )
    return labels, match_labels(labels, _ids(predicted)) if rows is None else rows


def _labels(
    predictions: Predictions, table: pd.DataFrame, columns: Sequence[str] | None, annotation: FilePath | None
) -> tuple[Labels, Indexes, list[str | None] | None]:
    """The labels, their row for each prediction, and each prediction's gene if known."""
    if table.empty:
        raise table_error(table, "has no rows of labels")
    own = [found for name in predictions.columns if (found := find_column(table, name))]
    column = require_column(table, columns[0]) if columns else find_column(table, REAL, "label")
    if column is None and list(predictions.columns) == [REAL]:
        cause = "has no column 'real' or 'label' to judge intron scores by; name one with --label-column"
        raise table_error(table, f"{cause} (a localization score is named p_LABEL)")
    if REAL in predictions.columns and column and set(own) <= {column}:
        return *intron_labels(predictions.table, table, column), None
    labels, ids = read_labels(table, columns or own, predictions.numbers), _ids(predictions.table)
    genes = None if annotation is None else _genes(ids, annotation)
    rows = match_labels(labels, ids, genes)
    return labels, rows, genes or (labels.genes and [labels.genes[row] for row in rows])


def _other_rows(table: pd.DataFrame, other: pd.DataFrame) -> Indexes:
    rows = _by_place(table, other)
    if rows is None:
        ours, theirs = _ids(table), _ids(other)
        rows = np.array(IdIndex(theirs).find_all(ours))
        if (shared := int((rows >= 0).sum())) < MIN_SHARED * min(len(ours), len(theirs)):
            cause = f"shares only {shared:,} of its {counted(len(theirs), 'id')} with the other predictions"
            raise table_error(
                other, f"{cause} ({theirs[0]} here, {ours[0]} there); predict the same records with both"
            )
    return rows


def _lengths(table: pd.DataFrame) -> Floats | None:
    if find_column(table, "length"):
        return numeric_column(table, "length")
    return numeric_column(table, "end") - numeric_column(table, "start") if _places(table.head(1)) else None


def _shared_names(labels: Labels, tables: list[Predictions]) -> list[str]:
    names = [name for name in tables[0].columns if name in labels.names and name in tables[-1].columns]
    if not names:
        predicted = " and ".join(", ".join(table.columns) for table in tables)
        raise InputError(
            f"no label in common: this table has {', '.join(labels.names)}, and the predictions have "
            f"{predicted}; name a column LABEL here to match p_LABEL or call_LABEL there",
            labels.source,
        )
    if unscored := [name for name in labels.names if name not in names]:
        log.info(
            "these labels are not in every table of predictions, and so are not scored: %s",
            ", ".join(unscored),
        )
    return names


def _measured(labels: Labels, names: list[str], tables: list[Predictions]) -> Mask:
    for name, table in product(names, tables):
        if name in labels.measured and name not in table.numbers:
            cause = f"{name} holds numbers outside 0 to 1, but is predicted as a class"
            raise InputError(f"{cause}; give it as 0 and 1", labels.source)
    return np.array([name in labels.measured for name in names])


def _in_training(tables: list[Predictions], places: list[Indexes], groups: Indexes) -> Mask:
    """The records that a model learned from, or whose gene it did."""
    flagged = np.any(
        [np.append(table.in_training, False)[at] for table, at in zip(tables, places, strict=True)], axis=0
    )
    if (seen := np.isin(groups, groups[flagged])).all():
        raise table_error(
            tables[0].table,
            f"the model learned from every labelled record ({len(seen):,}) or a close relative, so none can "
            "test it; predict other genes, or read the cross-validated metrics of train",
        )
    if seen.any():
        log.warning(
            "left out %s of %s, since the model learned from the same RNAs or their relatives",
            f"{seen.sum():,}",
            counted(len(seen), "record"),
        )
    return seen


def _scorable(truth: Floats, names: list[str], measured: Mask, source: str) -> list[int]:
    """A class needs both its sides, and a number needs a few values."""
    positives, negatives, known = (one.sum(axis=0) for one in (truth == 1, truth == 0, ~np.isnan(truth)))
    kept = np.flatnonzero(
        np.where(measured, known >= LEAST_NUMBERS, (positives > 0) & (negatives > 0))
    ).tolist()
    lacking = ", ".join(
        f"{name} ({counted(known[at], 'number')})"
        if measured[at]
        else f"{name} ({positives[at]:,} positive, {negatives[at]:,} negative)"
        for at, name in enumerate(names)
        if at not in kept
    )
    fault, need = ("too few values", "more") if measured.all() else ("one class only", "both")
    if not kept:
        raise InputError(f"{fault} among the predicted records: {lacking}; {need} are needed", source)
    if lacking:
        log.warning("these labels have %s, and so are not scored: %s", fault, lacking)
    return kept


def pair_up(
    predictions: TableInput,
    labels: TableInput,
    against: TableInput | None = None,
    label_columns: Sequence[str] | None = None,
    annotation: FilePath | None = None,
) -> Paired:
    """Read each table once, and keep the records and labels that can be scored."""
    tables = [read_predictions(predictions, label_columns or ())]
    tables += [] if against is None else [read_predictions(against, tables[0].numbers)]
    label_table = read_table(
        labels, (*LABEL_HEADER, "start", "end", *tables[0].columns, *(label_columns or ()))
    )
    known, rows, genes = _labels(tables[0], label_table, label_columns, annotation)
    names, records = _shared_names(known, tables), np.flatnonzero(rows >= 0)
    places = [records, *(_other_rows(tables[0].table, other.table)[records] for other in tables[1:])]
    models = [[table.of(name).take(at) for name in names] for table, at in zip(tables, places, strict=True)]

    columns = [known.names.index(name) for name in names]
    values, measured = known.values[:, columns], _measured(known, names, tables)
    all_truth = np.where(measured, values, known.truth[:, columns])
    if ((values > 0) & (values < 1) & ~measured).any():
        log.warning("%s: labels between 0 and 1 count as positive if they are 0.5 or more", known.source)
    truth = all_truth[rows[records]]
    for model in models:
        truth[np.isnan(np.column_stack([prediction.best for prediction in model]))] = np.nan
    if incomplete := int(np.isnan(truth).any(axis=1).sum()):
        log.warning(
            "a label or a prediction is NA in %s of %s; such a record is left out of that label",
            f"{incomplete:,}",
            counted(len(truth), "record"),
        )
    # Numbered in sorted order, so that the intervals do not depend on the order of the predictions.
    groups = pd.factorize(
        pd.Series([(genes and genes[one]) or known.ids[rows[one]] for one in records.tolist()]), sort=True
    )[0]
    truth[in_training := _in_training(tables, places, groups)] = np.nan
    kept = _scorable(truth, names, measured, known.source)
    unpredicted = (~np.isnan(np.delete(all_truth, rows[records], axis=0))).sum(axis=0)

    lengths = _lengths(tables[0].table)
    if (
        lengths is None
        and len(label_table) == len(known.ids)
        and (listed := _lengths(label_table)) is not None
    ):
        lengths = listed[rows]
    return Paired(
        [names[at] for at in kept],
        truth[:, kept],
        [[model[at] for at in kept] for model in models],
        groups,
        None if lengths is None else lengths[records],
        all_truth[:, kept],
        measured[kept],
        in_training,
        unpredicted[kept],
    )
