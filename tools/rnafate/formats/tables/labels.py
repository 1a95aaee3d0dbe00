"""Read label tables, and join them to records by id."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from rnafate.arrays import DataFrame, Floats, Indexes
from rnafate.errors import InputError, UsageError
from rnafate.formats.tables.columns import (
    MISSING,
    TRUTH,
    TRUTH_WORDS,
    find_column,
    numeric_column,
    require_column,
    source_of,
    table_error,
    text_column,
    truth_of,
)
from rnafate.formats.tables.ids import IdIndex, first_repeat
from rnafate.formats.tables.read import TableInput, read_table
from rnafate.wording import counted

log = logging.getLogger(__name__)

ID_COLUMNS = ("id", "transcript_id", "transcript", "name", "gene_id", "gene", "gene_name")
COMPARTMENT_COLUMNS = ("compartment", "localization", "localisation", "location", "label", "class")
LABEL_HEADER = (*ID_COLUMNS, *COMPARTMENT_COLUMNS)  # the names by which the header is found
MAX_COMPARTMENTS = 30
MAX_NUMBER = 1e6
LEAST_LEVELS = 5  # a column with fewer distinct numbers holds classes, or a slip
MIN_SHARED = 0.25  # of the smaller of the two sets of ids; fewer in common is taken for a mix-up

_NUCLEAR = {"nuclear": 1.0, "nucleus": 1.0} | dict.fromkeys(
    ("cytoplasm", "cytoplasmic", "cytosol", "cytosolic"), 0.0
)


@dataclass(frozen=True, eq=False)
class Labels:
    """What is known of each record."""

    ids: list[str]  # distinct
    names: list[str]
    values: Floats  # one row for each id and one column for each name: 0 to 1 unless measured; NaN if unknown
    genes: list[str | None] | None = None  # None if the table has no gene column
    source: str = "the labels"  # for messages
    measured: Mapping[str, str] = field(default_factory=dict)  # those that are numbers, with their headers

    @property
    def truth(self) -> Floats:
        """`values` as 0, 1 or NaN: a fraction counts as positive from 0.5, and a number from its median."""
        columns = zip(self.names, self.values.T, strict=True)
        middle = [np.nanmedian(column) if name in self.measured else 0.5 for name, column in columns]
        return np.where(np.isnan(self.values), np.nan, self.values >= middle)


def label_name(text: object) -> str:
    """As models and results spell a label: in lower case, with `_` for spaces."""
    return "_".join(str(text).lower().split())


def _id_column(table: DataFrame) -> str:
    first = str(table.columns[0])
    if first == "row_name" and not find_column(table, "id"):
        numbered = all(
            (cell or "0").isdecimal() for cell in text_column(table, first)
        )  # R's default row names
        if not numbered:
            return first
        first = str(table.columns[min(1, len(table.columns) - 1)])
    return find_column(table, *ID_COLUMNS[:3]) or (
        first if _truth(table, first) is None else find_column(table, *ID_COLUMNS) or first
    )


def _truth(table: DataFrame, column: str) -> Floats | None:
    """The column as 0, 1 and NaN, or None if it holds anything else, or nothing."""
    cells = text_column(table, column)
    meanings = {cell: truth_of(cell) for cell in set(cells) if cell and cell not in MISSING}
    if not meanings or None in meanings.values():
        return None
    return np.array([meanings.get(cell or "", np.nan) for cell in cells], float)


def _places(table: DataFrame, column: str) -> list[set[str]] | None:
    """The compartments of each row, or None if the column does not look like names of compartments."""
    cells = text_column(table, column)
    named = {
        cell: {label_name(name) for name in re.split(r"[,;|]", cell) if name.strip()}
        for cell in set(cells)
        if cell and cell not in MISSING
    }
    names = set().union(*named.values())
    if not 0 < len(names) <= MAX_COMPARTMENTS or any(
        name in TRUTH or not name[0].isalpha() for name in names
    ):
        return None
    return [named.get(cell or "", set()) for cell in cells]


def _from_places(ids: list[str], places: list[set[str]]) -> dict[str, Floats]:
    merged: dict[str, set[str]] = {}
    for name, found in zip(ids, places, strict=True):
        merged.setdefault(name, set()).update(found)
    names = sorted(set().union(*places))
    if set(names) <= set(_NUCLEAR) and not {"cytoplasm", "cytosol"} <= set(names):
        sides = [{_NUCLEAR[name] for name in found} for found in merged.values()]  # in both is neither
        return {"nuclear": np.array([side.pop() if len(side) == 1 else np.nan for side in sides])}
    return {
        name: np.array([name in found if found else np.nan for found in merged.values()], float)
        for name in names
    }


def _numbers(table: DataFrame, column: str) -> Floats:
    for row, cell in enumerate(text_column(table, column)):
        if cell and cell not in MISSING and cell.lower() not in TRUTH and not re.match(r"[-+.\d]", cell):
            raise table_error(table, f"{column} should be {TRUTH_WORDS} or NA, not {cell!r}", row)
    values = numeric_column(table, column)
    if len(np.unique(values[~np.isnan(values)])) >= LEAST_LEVELS:
        bad, allowed = np.abs(values) > MAX_NUMBER, f"a number within ±{MAX_NUMBER:,.0f}"
    else:
        bad, allowed = (values < 0) | (values > 1), "from 0 to 1"
    if bad.any():
        raise table_error(
            table, f"{column} should be {allowed}, or NA, not {values[bad][0]:g}", int(bad.argmax())
        )
    return values


def _refuse_near_miss(table: DataFrame, column: str) -> None:
    """One mistyped cell must not turn a label into a column that is passed over."""
    cells = text_column(table, column)
    tally = Counter(cell for cell in cells if cell and cell not in MISSING)
    odd = [cell for cell in tally if truth_of(cell) is None]
    if odd and sum(tally[cell] for cell in odd) <= 0.1 * tally.total():
        cause = f"{column} should be {TRUTH_WORDS} or NA, not {odd[0]!r}"
        raise table_error(table, f"{cause}; correct it, or name the label columns", cells.index(odd[0]))


def _choose(table: DataFrame, candidates: list[str]) -> list[str]:
    """The label columns of a table whose user named none."""
    binary = [column for column in candidates if _truth(table, column) is not None]
    for column in candidates:
        if column not in binary:
            _refuse_near_miss(table, column)
    named = find_column(table[candidates], *COMPARTMENT_COLUMNS)
    chosen = binary or [column for column in ([named] if named else candidates) if _places(table, column)]
    if not binary and len(chosen) != 1:
        raise table_error(
            table,
            f"cannot tell which columns are the labels: none holds only {TRUTH_WORDS} and NA, and "
            f"{len(chosen) or 'none'} hold compartment names; name the labels or numbers with "
            f"--label-column, from {', '.join(map(str, table.columns[:20]))}",
        )
    return chosen


def _holds_only_sequences(table: DataFrame) -> bool:
    """True of FASTA, and of the two columns that Galaxy turns it into."""
    first, last = str(table.columns[0]), str(table.columns[-1])
    return first.startswith(">") or re.fullmatch("[ACGTUNacgtun]{30,}", last) is not None


def read_labels(
    table: TableInput, columns: Sequence[str] | None = None, numbers: Collection[str] = ()
) -> Labels:
    """The labels in `columns`; by default all 0/1 columns, else compartments.

    A column that goes beyond 0 and 1, or whose label is among `numbers`, is of measured numbers.
    """
    table = read_table(table, (*LABEL_HEADER, *(columns or ())))
    if table.empty:
        raise table_error(table, "has no rows of labels")
    if _holds_only_sequences(table):
        raise table_error(table, "holds sequences, not labels; give a table with each id and its label")
    id_column, gene_column = _id_column(table), find_column(table, "gene_id", "gene", "gene_name")
    cells = text_column(table, id_column)
    if None in cells:
        raise table_error(
            table, f"the {id_column} is missing; fill it in or delete the row", cells.index(None)
        )
    ids = list(map(str, cells))
    others = {id_column, "row_name", *(find_column(table, name) for name in ID_COLUMNS)}
    chosen = [require_column(table, name) for name in columns or ()]
    chosen = chosen or _choose(table, [column for column in table.columns if column not in others])

    places = _places(table, chosen[0]) if len(chosen) == 1 else None
    first_name = label_name(chosen[0])
    if (truth_of(first_name) is not None and not (first_name.isalpha() and len(first_name) == 1)) or (
        places and {first_name} in places
    ):
        raise table_error(table, "seems to have no header; add a first line that names the columns")
    if places:
        values = _from_places(ids, places)
    elif repeat := first_repeat(ids):
        second = ids.index(repeat, ids.index(repeat) + 1)
        raise table_error(table, f"the id {repeat} occurs more than once; keep one row for it", second)
    else:
        truths = {column: _truth(table, column) for column in chosen}
        values = {
            label_name(column): _numbers(table, column) if truth is None else truth
            for column, truth in truths.items()
        }
        if len(values) < len(truths):
            raise table_error(table, "has label columns whose names differ only in case; rename one")
    measured = {
        name: str(column)
        for column in ([] if places else chosen)
        if (name := label_name(column)) in numbers or (np.abs(values[name] - 0.5) > 0.5).any()
    }
    genes = dict(zip(ids, text_column(table, gene_column), strict=True)) if gene_column else None
    source = source_of(table, "the labels")
    log.info("%s: read the labels %s, with ids from the column %s", source, ", ".join(values), id_column)
    matrix = np.column_stack(list(values.values()))
    return Labels(
        list(dict.fromkeys(ids)),
        list(values),
        matrix,
        list(genes.values()) if genes else None,
        source,
        measured,
    )


def read_labels_named(table: TableInput, names: Sequence[str]) -> Labels:
    """Those of a model's labels that the table has a column for; if it has none, as `read_labels`."""
    table = read_table(table, (*LABEL_HEADER, *names))
    return read_labels(table, [name for name in names if find_column(table, name)])


def match_labels(labels: Labels, ids: Sequence[str], genes: Sequence[str | None] | None = None) -> Indexes:
    """The row of `labels` for each id, or -1. A record that has no row of its own takes its gene's."""
    if repeat := first_repeat(ids):
        raise InputError(
            f"the id {repeat} occurs more than once, so its labels are ambiguous; make the ids distinct"
        )
    index = IdIndex(labels.ids)
    rows = np.array(index.find_all(ids), np.intp)
    by_id = int((rows >= 0).sum())
    if genes is not None:
        rows = np.where(rows >= 0, rows, index.find_all(gene or "" for gene in genes))
    matched, used = int((rows >= 0).sum()), len(np.unique(rows[rows >= 0]))
    counts = (
        f"found a label for {matched:,} of {counted(len(ids), 'record')}, in {used:,} of its "
        f"{counted(len(labels.ids), 'row')}"
    )
    if matched == 0 or matched < MIN_SHARED * min(len(ids), len(labels.ids)) - 1:
        unused = np.setdiff1d(np.arange(len(labels.ids)), rows)
        here = labels.ids[unused[0] if len(unused) else 0]
        there = next((name for name, row in zip(ids, rows, strict=True) if row < 0), "none")
        raise InputError(
            f"{'few' if matched else 'no'} ids in common: {matched:,} of {counted(len(ids), 'record')} "
            f"matched ({here} here, {there} in the input); use the same ids in both, or give an annotation "
            "if these are gene ids" + ". If so few are meant to match, keep only those rows" * bool(matched),
            labels.source,
        )
    log.info(
        "%s: %s%s",
        labels.source,
        counts,
        f" ({matched - by_id:,} matched by gene)" if matched > by_id else "",
    )
    return rows


class LabelJoin:
    """Joins labels to records as those are read, so that no work is spent on a record that has none."""

    def __init__(self, labels: Labels) -> None:
        self._labels, self._index = labels, IdIndex(labels.ids)
        self.ids: list[str] = []  # of all the records seen
        self._genes: list[str | None] = []
        self._kept: list[bool] = []

    def wanted(self, name: str, gene: str | None) -> bool:
        """Whether to keep the next record."""
        self.ids.append(name)
        self._genes.append(gene)
        self._kept.append(self._index.find(name) >= 0 or self._index.find(gene or "") >= 0)
        return self._kept[-1]

    def rows(self) -> Indexes:
        """As `match_labels`, for the records that were kept. An id can prove ambiguous once all are seen."""
        return match_labels(self._labels, self.ids, self._genes).compress(self._kept)


def chosen_labels(labels: Sequence[str], wanted: Sequence[str]) -> list[str]:
    """Of a model's `labels`; by default all. A label may be typed as its column of `predict` is named."""
    spellings = {f"p_{label}": label for label in labels} | {label: label for label in labels}
    chosen = []
    for typed in wanted:
        if not (label := spellings.get(typed) or spellings.get(label_name(typed))):
            raise UsageError(f"the model has no label {typed!r}; choose from {', '.join(labels)}")
        chosen.append(label)
    return list(dict.fromkeys(chosen or labels))
