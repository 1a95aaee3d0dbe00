"""What all experiment tables share: how they are opened and whose rows they hold. Also RCIs and FPKMs."""

import logging
import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from rnafate.arrays import Floats
from rnafate.formats.expression.compartments import Sides, is_place_word, words
from rnafate.formats.streams import Source, open_source
from rnafate.formats.tables.columns import (
    columns_error,
    find_column,
    numeric_column,
    require_column,
    source_of,
    table_error,
)
from rnafate.formats.tables.read import TableInput, read_table

log = logging.getLogger(__name__)


# TALON's `transcript_ID` is only a number of its own, so its other column comes first.
_TRANSCRIPT_COLUMNS = (
    *("annot_transcript_id", "transcript_id", "transcript", "target_id", "isoform_id", "txname", "tx_name"),
    *("tx_id", "t_name", "tname", "isoform", "pbid", "tracking_id"),
)
_GENE_COLUMNS = (
    "annot_gene_id",
    "gene_id",
    "geneid",
    "ensembl_gene_id",
    "ensembl_id",
    "ensembl_gene",
    "ensembl",
)
_SYMBOL_COLUMNS = ("gene_name", "gene_symbol", "symbol", "hgnc_symbol", "common_gene", "gene", "name")
_ENSEMBL = r"(?:gene:|transcript:)?ENS[A-Z]*{}\d+(?:[._|].*)?"
_DESEQ2_HEADER = b"id\tbaseMean\tlog2FoldChange\tlfcSE\tstat\tpvalue\tpadj\n"
_DESEQ2_ROW = re.compile(rb"[^\t\n]+(\t(NA|[-+]?[\d.]+([eE][-+]?\d+)?)){6}\r?\n")
_HTSEQ_ROWS = re.compile(rb"([^\t\n]+\t\d+\r?\n){2}")
_STAR_COUNTS = b"N_unmapped\t"
_REPLICATE = re.compile(r"(?:r|rep|replicate)?\d*|[a-z]")
UNITS = ("fpkm", "rpkm", "tpm")
_MEASURES = ("*log2*", "*logfc*", "*padj*", "*fdr*", "basemean", "data_source", "cell_line", "value", *UNITS)
_HEADER = ("id", *_TRANSCRIPT_COLUMNS, *_GENE_COLUMNS, *_SYMBOL_COLUMNS, *_MEASURES)


def _counts_header(head: bytes) -> bytes:
    """For the tables of HTSeq and STAR, which have none."""
    if head.startswith(_STAR_COUNTS):
        return b"id\tread_count\tsense\tantisense\n"
    return b"id\tread_count\n" if _HTSEQ_ROWS.match(head) else b""


def _unstranded_or_sense(table: pd.DataFrame) -> pd.DataFrame:
    """STAR counts each strand too. In a stranded library, one of them has nearly all the reads in genes."""
    table.index -= 1
    if "sense" not in table:
        return table
    totals = {column: np.nansum(amounts(table, column)[4:]) for column in ("sense", "antisense")}
    stranded = (column for column, total in totals.items() if total > 0.8 * sum(totals.values()))
    return table[["id"]].assign(read_count=table[next(stranded, "read_count")])


def open_experiment(table: TableInput) -> pd.DataFrame:
    if not isinstance(table, pd.DataFrame):
        with open_source(table) as source:
            if headless := _DESEQ2_ROW.match(source.head):  # Galaxy's DESeq2 tool writes no header
                source = Source.of(source.name, _DESEQ2_HEADER + source.stream.read())
            elif counted := _counts_header(source.head):
                return _unstranded_or_sense(
                    read_table(Source.of(source.name, counted + source.stream.read()), _HEADER)
                )
            table = read_table(source, _HEADER)
        table.index -= bool(headless)
        if headless and (numeric_column(table, "padj") < numeric_column(table, "pvalue")).any():
            raise table_error(table, "has no header; add a first line that names the columns")
    if table.empty:
        raise table_error(table, "has a header but no rows")
    return read_table(table, _HEADER)


def _texts(table: pd.DataFrame, column: str | None) -> "pd.Series[str]":
    cells = table[column] if column is not None else pd.Series(None, table.index, object)
    return cells.astype("string").str.strip().replace("", None)


def _mostly(table: pd.DataFrame, column: str, form: str) -> bool:
    cells = table[column].dropna()
    sample = cells.iloc[:: len(cells) // 200 + 1].astype("string").str.strip()
    return bool(len(sample) and sample.str.fullmatch(form).mean() > 0.5)


def is_numeric(table: pd.DataFrame, column: str) -> bool:
    return _mostly(table, column, r"[-+]?[\d.,]+(?:[eE][-+]?\d+)?")


def row_ids(table: pd.DataFrame) -> pd.DataFrame:
    """Each row's `id`, and where the table has them the `gene_id` of a transcript and the gene's `symbol`.

    An Ensembl id wins over any other, whatever its column is called.
    """
    transcript, gene = (
        next((column for column in table.columns if _mostly(table, column, _ENSEMBL.format(kind))), None)
        for kind in "TG"
    )
    stated = find_column(table, *_TRANSCRIPT_COLUMNS)
    if stated and not transcript and not is_numeric(table, stated) and table[stated].count() == len(table):
        transcript = stated  # an assembler's own ids, beside the genes of the reference
    if transcript and gene and table[transcript].count() < table[gene].count():
        transcript = None  # a note on some of the genes
    first = table.columns[0]
    row_names = first if first == "row_name" and not is_numeric(table, first) else None
    symbol = find_column(table.drop(columns=[gene] if gene else []), *_SYMBOL_COLUMNS) or row_names
    named = (
        find_column(table, "id", *_TRANSCRIPT_COLUMNS, "feature_id", "ids", *_GENE_COLUMNS, "transcript_name")
        or row_names
        or symbol
        or next((column for column in table.columns[:2] if not is_numeric(table, column)), first)
    )
    chosen = transcript or gene or named
    ids = _texts(table, chosen).fillna(_texts(table, symbol)).fillna(_texts(table, row_names))
    if _mostly(table, chosen, r"[-+]?\d*[.,]\d+(?:[eE][-+]?\d+)?"):
        raise columns_error(table, "has no column of gene or transcript ids")
    if ids.isna().any():
        cause = f"the {chosen} is missing; fill it in or delete the row"
        raise table_error(table, cause, int(ids.isna().argmax()))
    gene = gene or find_column(table, *_GENE_COLUMNS)
    of_transcripts = chosen in (transcript, find_column(table, *_TRANSCRIPT_COLUMNS))
    return pd.DataFrame(
        {
            "id": ids,
            "gene_id": _texts(table, gene if of_transcripts else None),
            "symbol": _texts(table, symbol),
        }
    ).reset_index(drop=True)


def amounts(table: pd.DataFrame, column: str) -> Floats:
    values = numeric_column(table, column)
    if (bad := (values < 0) | np.isinf(values)).any():
        cause = f"{column} should be an amount of 0 or more, not {values[bad][0]:g}; is it a logarithm?"
        raise table_error(table, cause, int(bad.argmax()))
    return values


def _mean(columns: Iterable[Floats]) -> Floats:
    return pd.DataFrame(np.column_stack(list(columns))).mean(axis=1).to_numpy(float)


def warn_of_unread(table: pd.DataFrame, read: Iterable[str]) -> None:
    """A compartment with an unusual name must not be lost without a word."""
    others = table.columns[1:].difference(list(read), sort=False)
    if unread := [str(column) for column in others if is_numeric(table, column)]:
        log.warning(
            "%s: these columns were not read: %s; if one is a compartment, name it with --nuclear or "
            "--cytoplasmic",
            source_of(table),
            ", ".join(unread),
        )


def is_rci_table(table: pd.DataFrame) -> bool:
    return bool(find_column(table, "data_source", "cell_line") and find_column(table, "value"))


def read_rci(table: pd.DataFrame) -> pd.DataFrame:
    """The CNRCI rows of lncATLAS's long table: `row_ids`, `cell_line` and `rci`."""
    lines = require_column(table, "Data Source", "cell_line")
    require_column(table, "Value")
    kind = find_column(table, "data_type", "type") or next(
        iter(table.columns[list(table.columns).index(lines) + 1 :]), lines
    )
    wanted = _texts(table, kind).str.replace(r"[\W_]", "", regex=True).str.upper().isin(["CNRCI"])
    if not wanted.any():
        raise table_error(table, f"has no rows whose {kind} is CNRCI; give lncATLAS's table of all raw data")
    table = table[wanted]
    return row_ids(table).assign(
        cell_line=_texts(table, lines).fillna("").to_numpy(), rci=numeric_column(table, "Value")
    )


def fraction_columns(table: pd.DataFrame, sides: Sides) -> dict[str, list[str]]:
    """The columns of each fraction's replicates."""
    fractions: dict[str, list[str]] = {}
    for column in table.columns:
        parts = [word for word in words(column) if word not in UNITS]
        unnumbered = [bare if is_place_word(bare := word.rstrip("0123456789")) else word for word in parts]
        name = "_".join(word for word in unnumbered if not _REPLICATE.fullmatch(word))
        stated = ("_".join(parts[:end]) for end in range(len(parts), 0, -1))
        name = next((start for start in stated if start in sides.stated), name)
        if sides.is_nuclear(name) is not None:
            fractions.setdefault(name, []).append(column)
    return fractions


def read_fractions(table: pd.DataFrame, sides: Sides) -> list[Floats]:
    """The nuclear and then the cytoplasmic fractions: mean amounts over replicates, a column for each."""
    fractions = fraction_columns(table, sides)
    nuclear = [name for name in fractions if sides.is_nuclear(name)]
    cytoplasmic = [name for name in fractions if name not in nuclear]
    if not nuclear or not cytoplasmic:
        side = "cytoplasmic" if nuclear else "nuclear"
        cause = f"has no {side} fraction, such as {side[:4]}_A; name it with --{side}"
        raise columns_error(table, cause)
    read = [column for columns in fractions.values() for column in columns]
    # What is left of the names tells nucl_sd from nucl_mean, and one cell line from another.
    kinds = {
        tuple(word for word in name.split("_") if not is_place_word(word))
        for name in fractions.keys() - sides.stated.keys()
    }
    if len(kinds) > 1 or len({word for column in read for word in words(column) if word in UNITS}) > 1:
        cause = f"the columns {', '.join(read)} are not all one measure of one sample"
        raise table_error(table, f"{cause}; keep one column for each fraction and replicate")
    warn_of_unread(table, read)
    log.info(
        "%s: read %s as nuclear, and %s as cytoplasmic",
        source_of(table),
        ", ".join(nuclear),
        ", ".join(cytoplasmic),
    )
    means = {name: _mean(amounts(table, column) for column in fractions[name]) for name in fractions}
    return [np.column_stack([means[name] for name in side]) for side in (nuclear, cytoplasmic)]


def read_abundances(path: TableInput) -> "pd.Series[float]":
    """By transcript id: a quantifier's TPM or FPKM, else the mean of a matrix of samples."""
    table = open_experiment(path)
    ids = row_ids(table)["id"]
    named = find_column(table, *UNITS, "abundance", "norm_fl", "num_reads")
    columns = (
        [named]
        if named
        else [
            column
            for column in table.columns[1:]
            if is_numeric(table, column)
            and not re.search(r"len(gth)?\b|\b(id|start|end)\b", " ".join(words(column)))
        ]
    )
    if not columns:
        raise columns_error(table, "has no abundances, such as a column TPM")
    values = pd.Series(_mean(amounts(table, column) for column in columns), ids.to_numpy(object))
    values.attrs["source"] = source_of(table)
    return values
