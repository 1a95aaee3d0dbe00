"""Read counts: featureCounts, HTSeq, STAR, salmon, kallisto, RSEM or a matrix; and each sample's fraction."""

import logging
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from rnafate.errors import InputError
from rnafate.formats.expression.compartments import Sides, compartment_name, is_place_word, words
from rnafate.formats.expression.experiments import UNITS, amounts, is_numeric, row_ids
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.columns import (
    columns_error,
    find_column,
    require_column,
    spelling,
    table_error,
    text_column,
)
from rnafate.formats.tables.read import TableInput, read_table
from rnafate.wording import listed

log = logging.getLogger(__name__)

# Of salmon, kallisto, RSEM, oarfish and NanoCount, and of a table that has no header.
ESTIMATED = ("numreads", "est_counts", "expected_count", "num_reads", "est_count", "read_count")
FEATURECOUNTS = ("geneid", "chr", "start", "end", "strand", "length")
NOT_GENES = r"__\w+|N_(unmapped|multimapping|noFeature|ambiguous)"  # the totals of HTSeq and STAR
# Of the values above zero. FPKMs that are rounded to one decimal reach 0.1, and estimated counts far more.
WHOLE_SHARE = 0.15
MOST_FPKM = 3e6  # summed over a sample
LEAST_GENES, FEW_READS = 50, 100


@dataclass(frozen=True, eq=False)
class Sample:
    name: str  # for messages
    names: list[str]  # all that it may go by, the most telling first
    counts: "pd.Series[float]"  # by id
    fraction: str = ""  # if the user stated it


def is_from_a_counter(table: pd.DataFrame) -> bool:
    columns = [spelling(column) for column in table.columns]
    return bool(find_column(table, *ESTIMATED)) or set(FEATURECOUNTS) <= set(columns)


def sample_columns(table: pd.DataFrame) -> list[str]:
    if estimated := find_column(table, *ESTIMATED):
        return [estimated]
    return [
        column
        for column in table.columns[1:]
        if is_numeric(table, column)
        and not re.search(r"(^|_)(len|length|start|end|chr|id|gc)$", spelling(column))
    ]


def holds_counts(table: pd.DataFrame, columns: Sequence[str]) -> bool:
    """Whether those columns are counts rather than FPKMs. Raises if they could be either."""
    named = {word for column in columns for word in words(column)}
    if named & {*UNITS, "cpm"}:
        return False
    values = np.column_stack([amounts(table, column) for column in columns])
    whole = np.mean(values[values > 0] % 1 == 0) if (values > 0).any() else 1
    if named & {"count", "counts", "reads", "bam"} or (whole == 1 and len(table) >= LEAST_GENES):
        return True
    if len(table) < LEAST_GENES and not (values >= FEW_READS).any():  # typed by hand, and no use as counts
        return False
    if whole > WHOLE_SHARE or np.nansum(values, axis=0).max() > MOST_FPKM:
        cause = "could hold read counts or FPKMs, which are treated differently"
        raise table_error(table, f"{cause}; give --rule counts or --rule fraction-ratio")
    return False


def _tails(path: str) -> list[str]:
    """The file's name, then its folder's: salmon calls every file quant.sf."""
    return [path, *Path(path).parts[::-1][:2]]


def read_samples(table: pd.DataFrame, path: FilePath | None, fraction: str) -> list[Sample]:
    """The rows of one id are added up."""
    ids, columns = row_ids(table)["id"], sample_columns(table)
    if not columns:
        raise columns_error(table, "has no column of counts")
    if fraction and len(columns) > 1:
        raise table_error(table, "holds several samples, so --name cannot name its fraction; use --samples")
    # Nextflow and Galaxy give a link to the file, whose own folder may be the one that says more.
    files = [] if path is None or len(columns) > 1 else [os.fspath(path), os.path.realpath(path)]
    samples = []
    for column in columns:
        counts = pd.Series(amounts(table, column), ids.to_numpy(object))[
            ~ids.str.fullmatch(NOT_GENES).to_numpy(bool)
        ]
        headed = [] if spelling(column) in ESTIMATED else [str(column)]
        names = [tail for one in (*headed, *files) for tail in _tails(one)]
        samples.append(
            Sample(
                next(iter(names), str(column)),
                names,
                counts.groupby(level=0, sort=False).sum(min_count=1),
                fraction,
            )
        )
    return samples


def _named_fraction(sample: Sample, shared: set[str], sides: Sides) -> str:
    """The words for a place in the first of its names to have any; empty if those say neither side."""
    for name in (name for name in sample.names if "/" not in name and name not in shared):
        parts = [bare if is_place_word(bare := word.rstrip("0123456789")) else word for word in words(name)]
        stated = [one for one in sides.stated if f"_{one}_" in f"_{'_'.join(parts)}_"]
        places = [word for word in parts if is_place_word(word) or word in ("non", "not", "peri")]
        if stated or any(map(is_place_word, places)):
            return max(stated, key=len, default="_".join(places))
    return ""


def _listed_fractions(samples: Sequence[Sample], sheet: TableInput) -> list[str]:
    """A listed name may be a column's header, a file or its folder, with or without the extensions."""
    table = read_table(sheet, ("sample", "file", "fraction", "compartment", "condition"))
    column = require_column(table, "fraction", "compartment", "condition")
    names = text_column(
        table, find_column(table, "sample", "sample_id", "file", "name", "id") or table.columns[0]
    )
    fractions = [""] * len(samples)
    for row, (name, fraction) in enumerate(zip(names, text_column(table, column), strict=True)):
        form = re.compile(rf"(.*/)?{re.escape(name or '')}([._](?!\d+$)[^/]*)?")
        exact = [at for at, sample in enumerate(samples) if name in sample.names]
        found = exact or [at for at, sample in enumerate(samples) if any(map(form.fullmatch, sample.names))]
        if len(found) != 1 or fractions[found[0]]:
            cause = f"{name} is {'not the name of exactly one' if len(found) != 1 else 'a repeated'} sample"
            raise table_error(
                table, f"{cause}; the samples are {', '.join(one.name for one in samples[:12])}", row
            )
        fractions[found[0]] = compartment_name(fraction or "")
    return fractions


def by_fraction(samples: Sequence[Sample], sheet: TableInput | None, sides: Sides) -> dict[str, list[Sample]]:
    """The replicates of each nuclear or cytoplasmic fraction. Other samples are left out."""
    if sheet is None:
        shared = set.intersection(*(set(one.names) for one in samples))  # such as the project's folder
        fractions = [compartment_name(one.fraction) or _named_fraction(one, shared, sides) for one in samples]
    else:
        fractions = _listed_fractions(samples, sheet)
    grouped: dict[str, list[Sample]] = {}
    for sample, fraction in zip(samples, fractions, strict=True):
        grouped.setdefault("" if sides.is_nuclear(fraction) is None else fraction, []).append(sample)
    unused = ", ".join(one.name for one in grouped.pop("", []))
    for nuclear, side in (True, "nuclear"), (False, "cytoplasmic"):
        if nuclear not in map(sides.is_nuclear, grouped):
            raise InputError(
                f"no sample is {side} among {listed((one.name for one in samples), 6)}; give --samples, a "
                f"table with the columns sample and fraction, or name the fraction with --{side}"
            )
    for fraction, replicates in grouped.items():
        log.info("%s: %s", fraction, ", ".join(one.name for one in replicates))
    if unused:
        log.warning(
            "these samples are not used, since their fraction is not known to be nuclear or cytoplasmic: %s",
            unused,
        )
    return grouped
