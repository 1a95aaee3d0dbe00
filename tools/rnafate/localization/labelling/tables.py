"""From experiment tables to one table of labels."""

import logging
from collections.abc import Sequence

import pandas as pd

from rnafate.arrays import as_list
from rnafate.errors import InputError, UsageError
from rnafate.formats.expression.compartments import Sides, compartment_name
from rnafate.formats.expression.contrasts import (
    Contrast,
    bare_columns,
    change_columns,
    name_in_path,
    read_contrasts,
)
from rnafate.formats.expression.counts import (
    Sample,
    by_fraction,
    holds_counts,
    is_from_a_counter,
    read_samples,
    sample_columns,
)
from rnafate.formats.expression.experiments import (
    fraction_columns,
    is_rci_table,
    open_experiment,
    read_fractions,
    read_rci,
    row_ids,
)
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.columns import numeric_column, source_of, table_error
from rnafate.formats.tables.labels import ID_COLUMNS
from rnafate.formats.tables.read import TableInput
from rnafate.localization.labelling import rules
from rnafate.localization.labelling.counts import RATIO, call_counts
from rnafate.localization.labelling.isoforms import with_one_transcript, with_shared_ids
from rnafate.wording import counted

log = logging.getLogger(__name__)


RULES = ("auto", "enrichment", "rci", "fraction-ratio", "counts")


def _all_whole(table: pd.DataFrame, columns: list[str]) -> bool:
    return not any((numeric_column(table, column) % 1 > 0).any() for column in columns)


def _rule_of(table: pd.DataFrame, sides: Sides, has_sheet: bool) -> str:
    if is_rci_table(table):
        return "rci"
    if change_columns(table):
        return "enrichment"
    if is_from_a_counter(table):
        return "counts"
    bare = bare_columns(table, sides)
    fractions = [column for columns in fraction_columns(table, sides).values() for column in columns]
    columns = sample_columns(table) if has_sheet or not fractions else fractions
    signed = any((numeric_column(table, column) < 0).any() for column in (*bare.values(), *columns))
    if (
        columns
        and not signed
        and (fractions or has_sheet or _all_whole(table, columns))
        and holds_counts(table, columns)
    ):
        return "counts"
    if bare and not signed:
        raise table_error(
            table, "could hold log2 fold changes or FPKMs; give --rule enrichment or fraction-ratio"
        )
    return "fraction-ratio" if fractions and not bare else "enrichment"


def _named(
    contrasts: list[Contrast], table: pd.DataFrame, given: TableInput, name: str, sides: Sides
) -> list[str]:
    """The compartment of each contrast: as the user says, else as the header does, else the file's name."""
    names = [contrast.compartment for contrast in contrasts]
    if name and len(names) > 1:
        raise table_error(
            table,
            f"names its own compartments ({', '.join(names)}); give --name '' (an empty name) for this table",
        )
    if name:
        names = [compartment_name(name)]
    elif len(names) == 1 and sides.is_nuclear(names[0]) is None:
        names = [("" if isinstance(given, pd.DataFrame) else name_in_path(given)) or names[0]]
    for one in names:
        if one in ("", "symbol", "row_name", "true", "false", "yes", "no", *ID_COLUMNS) or one.isdecimal():
            raise table_error(
                table, "cannot tell its compartment; give a name such as --name nucleus for each table"
            )
    return names


def _directions(
    table: pd.DataFrame,
    contrasts: list[Contrast],
    names: list[str],
    min_log2fc: float | None,
    max_padj: float | None,
) -> list[pd.DataFrame]:
    threshold = rules.MAX_PADJ if max_padj is None else max_padj
    if contrasts[0].padj is None and threshold < 1:
        if min_log2fc is None or max_padj is not None:
            cause = "has no adjusted p-values, such as padj or FDR; to judge by the fold change alone, give"
            raise table_error(table, f"{cause} --min-log2fc (RNAlight's is 0.75) and no --max-padj")
        log.warning("%s has no adjusted p-values, so the fold change alone decides", source_of(table))
    log.info("%s: read as enrichment in %s", source_of(table), ", ".join(names))
    ids = row_ids(table)
    return [
        ids.assign(**{name: rules.call_direction(contrast, min_log2fc or 0, threshold)})
        for name, contrast in zip(names, contrasts, strict=True)
    ]


def _agreed(calls: pd.DataFrame, what: str) -> pd.DataFrame:
    """One row for each id of the index. A label on which its rows disagree is unknown."""
    grouped = calls.groupby(level=0, sort=False)
    low, high = grouped.min(), grouped.max()
    for label, count in (low < high).sum().items():
        if count:
            log.warning(
                "%s: dropped the label of %s, on which %s conflict", label, counted(count, "RNA"), what
            )
    return low.where(low == high)


def _report(labels: pd.DataFrame) -> None:
    if labels.empty:
        raise InputError(
            "no gene or transcript passes the thresholds; check the tables, or loosen the thresholds"
        )
    for name, column in labels.drop(columns=RATIO, errors="ignore").items():
        ones, zeros = column.eq(1).sum(), column.eq(0).sum()
        log.info(
            "%s: %s positive, %s negative, %s unknown",
            name,
            *(f"{count:,}" for count in (ones, zeros, column.isna().sum())),
        )
        if not ones or not zeros:
            log.warning("%s has one class only, so it cannot be learned; do the tables list all genes?", name)


def _merged(
    calls: list[pd.DataFrame], kinds: list[str], sides: Sides, collapse: bool, keep_unenriched: bool
) -> pd.DataFrame:
    """The enrichment tables together are one source, since each supplies the others' negatives."""
    sources: list[pd.DataFrame] = []
    contrasts: list[pd.DataFrame] = []
    for rows, kind in zip(calls, kinds, strict=True):
        values = rows.set_index("id").drop(columns=["gene_id", "symbol"])
        (contrasts if kind == "enrichment" else sources).append(values)
    if contrasts:
        directions = pd.concat(contrasts)
        enriched = _agreed(directions.eq(1).astype(float).where(directions.notna()), "two rows or tables")
        depleted = directions.groupby(level=0, sort=False).max().eq(-1)
        if collapse:
            sources.insert(0, rules.collapsed_label(enriched, depleted, sides))
        else:
            sources.insert(0, rules.compartment_labels(enriched, depleted, keep_unenriched))
    labels = _agreed(pd.concat(sources), "the sources").dropna(how="all")
    _report(labels)
    genes = pd.concat(rows[["id", "gene_id"]] for rows in calls).groupby("id", sort=False).first()
    return genes.join(labels, how="inner").dropna(axis=1, how="all").reset_index()


def make_labels(
    tables: TableInput | Sequence[TableInput],
    *,
    rule: str | Sequence[str] = "auto",
    names: str | Sequence[str] = (),
    samples: TableInput | None = None,
    min_log2fc: float | None = None,
    max_padj: float | None = None,
    collapse: bool = False,
    keep_unenriched: bool = False,
    nuclear: str | Sequence[str] = (),
    cytoplasmic: str | Sequence[str] = (),
    nuclear_rci: float = -2,
    cytoplasmic_rci: float = 0,
    exclude_cell_lines: str | Sequence[str] | None = None,
    nuclear_ratio: float = 0.4,
    cytoplasmic_ratio: float = 0.6,
    min_fpkm: float = 1,
    annotation: FilePath | None = None,
    abundances: TableInput | Sequence[TableInput] = (),
    threads: int | None = None,
) -> pd.DataFrame:
    """Labels for `train` and `evaluate`: `id`, `gene_id` for transcripts, and each label as 1, 0 or NaN.

    Counts also give `nuclear_ratio`, the log2 of nuclear over cytoplasmic.

    tables: one or several, as paths or pandas tables.
    rule: "auto", "enrichment", "rci", "fraction-ratio" or "counts"; one for all tables, or one for each.
    samples: for counts, a table with the columns `sample` and `fraction`; by default their names say it.
    names: each table's compartment, or "" to take it from the header or the file's name.
    min_log2fc, max_padj: what counts as enriched; by default any rise with an adjusted p-value under 0.05.
    collapse, keep_unenriched: write the one label `nuclear`; or keep RNAs enriched nowhere, as negatives.
    nuclear, cytoplasmic: compartments or fractions whose names do not say which side they are on.
    nuclear_rci, cytoplasmic_rci: the mean CNRCI under which an RNA is nuclear, and over which cytoplasmic.
    exclude_cell_lines: those to leave out of that mean; by default H1.
    nuclear_ratio, cytoplasmic_ratio: the same two bounds for cytoplasmic / (cytoplasmic + nuclear).
    min_fpkm: what some fraction must reach.
    annotation, abundances: label one transcript of each gene: the most abundant, or else the canonical one.
    threads: by default, the CPUs that the job was granted.
    """
    given, quantified = as_list(tables), as_list(abundances)
    chosen, stated = as_list(rule), as_list(names) or [""] * len(given)
    chosen *= len(given) if len(chosen) == 1 else 1
    if not given or len(chosen) != len(given) or not set(chosen) <= set(RULES):
        raise UsageError(
            "give at least one table, and give --rule either once or once for each table; the rules are "
            f"{', '.join(RULES)}"
        )
    if len(stated) != len(given):
        raise UsageError(
            "give --name once for each table, in their order ('' for none); you gave "
            f"{counted(len(given), 'table')}"
        )
    if quantified and annotation is None:
        raise UsageError("--abundances needs --annotation, which says what gene each transcript belongs to")
    if collapse and keep_unenriched:
        raise UsageError(
            "an RNA that is enriched nowhere is neither nuclear nor cytoplasmic; leave out "
            "--keep-unenriched or --collapse"
        )
    sides = Sides.of(as_list(nuclear), as_list(cytoplasmic))
    rci = rules.Bounds("rci", nuclear_rci, cytoplasmic_rci)
    ratio = rules.Bounds("ratio", nuclear_ratio, cytoplasmic_ratio)
    excluded = None if exclude_cell_lines is None else as_list(exclude_cell_lines)

    calls: list[tuple[str, pd.DataFrame]] = []
    kinds: list[str] = []
    guessed: set[str] = set()
    libraries: list[Sample] = []
    for one, kind, name in zip(given, chosen, stated, strict=True):
        table = open_experiment(one)
        kind = _rule_of(table, sides, samples is not None) if kind == "auto" else kind
        if kind == "counts":
            libraries += read_samples(table, None if isinstance(one, pd.DataFrame) else one, name)
            continue
        if is_from_a_counter(table) and not change_columns(table):
            raise table_error(
                table, f"holds read counts, which --rule {kind} would misread; give --rule counts"
            )
        if kind == "rci":
            rows = rules.call_rci(read_rci(table), rci, excluded)
        elif kind == "fraction-ratio":
            rows = row_ids(table).assign(
                nuclear=rules.call_ratio(read_fractions(table, sides), ratio, min_fpkm)
            )
        else:
            contrasts = read_contrasts(table, sides)
            compartments = _named(contrasts, table, one, name, sides)
            if not name and len(compartments) == 1 and sides.is_nuclear(compartments[0]) is None:
                if compartments[0] in guessed:  # as with nucleus/out.csv and cytosol/out.csv
                    raise table_error(
                        table, f"another table is also called {compartments[0]}; give each a --name"
                    )
                guessed.add(compartments[0])
            rows = pd.concat(
                _directions(table, contrasts, compartments, min_log2fc, max_padj), ignore_index=True
            )
        calls.append((source_of(table), rows))
        kinds.append(kind)
    if libraries:
        rows = call_counts(
            by_fraction(libraries, samples, sides), sides, ratio, max_padj, annotation, threads
        )
        calls.append(("the counts", rows))
        kinds.append("counts")
    elif samples is not None:
        raise UsageError("--samples is only for tables of read counts, and none was given; leave it out")

    joined = (
        with_shared_ids(calls)
        if annotation is None
        else with_one_transcript(calls, annotation, quantified, threads)
    )
    return _merged(joined, kinds, sides, collapse, keep_unenriched)
