"""Read the tables and folders that a report is made from."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from rnafate.errors import InputError
from rnafate.formats.annotation.read import read_annotation
from rnafate.formats.layouts import Format, Layout, layout_of
from rnafate.formats.streams import FilePath, Source, open_source
from rnafate.formats.tables.columns import numeric_column, require_column, table_error
from rnafate.formats.tables.header import find_header
from rnafate.formats.tables.read import TableInput, read_table
from rnafate.formats.tables.workbook import as_delimited
from rnafate.report.isoform_table import isoform_table
from rnafate.report.kinds import ISOFORMS, KINDS, PASSED_OVER, Kind, as_written, has_columns, kind_of
from rnafate.report.plots.charts import Plot
from rnafate.report.plots.figures import StoredPicture
from rnafate.report.sections.ablation_findings import COLUMNS_OF_METHOD
from rnafate.report.sections.section import SAMPLES

log = logging.getLogger(__name__)


MAX_ROWS = 5_000_000  # of one table: a browser holds it in memory
COMMANDS = "intron-extract, intron-score, intron-correct, intron-filter, predict, evaluate, train, explain, "
COMMANDS += "motifs, ablate or report"
NEEDED = " ".join([*(kind.columns for kind in KINDS), *PASSED_OVER]).split()
# An id such as 007 or 1e5 is text, however much it looks like a number.
TEXT = re.compile(
    r"(.*_)?(ids?|consensus)|(gene_)?name|chrom|strand|motif|status|call|reason|alternative|label|feature|description|"
    r"direction|unit|segment|proteins?|target|gene_set|method|change|group|event|metric|lengths|part|tree|"
    r"newick|rna_type|top_compartment|location|caution|isoform_locations|"
    r"toward|away|higher|lower|differs_by|exon_steps|sample|merged_into|new_strand|site|consequence"
)
NUMBERS = re.compile(
    r"(p|call|delta|stop_delta|before|called)_.*|start|end|score|known|support|importance|odds_ratio|fdr|p|n|value|low|high|"
    r"other|difference.*|auroc|spearman|in_training|.*_(low|high)|robinson_foulds|rnas|genes|before|after|delta|random_.*|sample_t|.*_drop|"
    r"(.*_)?probability|cause_.*|new_(start|end)|site_.*|percent_.*|introns|mended|removed"
)
# What a folder holds beside a table, that the table cannot give: at most so many of each pattern.
PICTURES = {
    "Features": {
        "plots/beeswarm_*.png": (2, "Each dot is one record, coloured by its value of the feature."),
        "plots/positions_*.png": (2, "Where along the RNAs the important k-mers lie."),
    },
    "Motifs": {"logos/motif_[1-4].png": (4, "The taller a letter, the more the sites agree on it.")},
}


@dataclass(frozen=True, eq=False)
class Result:
    kind: Kind
    name: str  # without the folders above it, which are no reader's business
    table: pd.DataFrame
    pictures: list[Plot] = field(default_factory=list)


def _typed(table: pd.DataFrame) -> pd.DataFrame:
    if len(table) > MAX_ROWS:
        raise table_error(table, f"has over {MAX_ROWS:,} rows, the limit for a report; give a part of it")
    table = table.set_axis(as_written(list(table.columns)), axis="columns")
    typed = table.copy(deep=False)
    for name in table.columns:
        if NUMBERS.fullmatch(name):
            typed[name] = numbers = numeric_column(table, name)
            if name.startswith("p_") and (bad := (numbers < 0) | (numbers > 1)).any():
                raise table_error(table, f"{name} should be from 0 to 1, or NA", int(bad.argmax()))
            continue
        typed[name] = table[name].astype("string[pyarrow]").astype(pd.StringDtype("pyarrow", float("nan")))
        if not TEXT.fullmatch(name):
            with suppress(InputError):
                typed[name] = numeric_column(table, name)
    if "method" in table and "delta" in table:
        for method in table["method"].unique():
            if method not in COLUMNS_OF_METHOD:
                raise table_error(table, f"ablate has no method {method!r}")
            for column in COLUMNS_OF_METHOD[method]:
                require_column(table, column)
    return typed


def _unknown(names: list[str], source: object) -> InputError:
    start = ", ".join(name[:30] for name in names[:5])
    return InputError(f"is not a table of {COMMANDS} (it begins {start!r}); leave it out", source)


def _annotation_layout(source: Source) -> Layout | None:
    """None for anything else, such as a table that begins like BED."""
    with suppress(InputError):
        layout = layout_of(source, "")
        if layout.format in (Format.GTF, Format.GFF3, Format.BED12):
            return layout
        if layout.format is Format.EMPTY and source.head.startswith((b"# ", b"##", b"#!")):
            return layout
    return None


def _from_file(path: FilePath, name: str, in_folder: bool) -> Iterator[Result]:
    with open_source(path) as source:
        if not source.head.strip():
            log.warning("%s is empty, and is left out", source.name)
            return
        if not in_folder and (layout := _annotation_layout(source)):
            yield Result(ISOFORMS, name, _typed(isoform_table(read_annotation(source, layout))))
            return
        try:
            source = as_delimited(source, NEEDED)
            # From the first lines alone, so that a large file of another kind is never read.
            names = find_header(
                source.head[: source.head.rfind(b"\n") + 1 or None], source.name, NEEDED
            ).names
        except InputError:
            if in_folder and Path(path).suffix != ".tsv":
                return
            if b"\0" in source.head:
                raise _unknown(["binary data"], source.name) from None
            raise
        if kind := kind_of(names):
            pictures = [
                Plot(file.stem.partition("_")[0], caption, StoredPicture(file.read_bytes()))
                for pattern, (most, caption) in (PICTURES.get(kind.title, {}) if in_folder else {}).items()
                for file in sorted(
                    Path(path).parent.glob(pattern), key=lambda x: ("nuclear." not in x.name, x)
                )[:most]
            ]
            yield Result(kind, name, _typed(read_table(source, NEEDED)), pictures)
        elif not in_folder:
            if not any(has_columns(names, columns) for columns in PASSED_OVER):
                raise _unknown(names, source.name)
            log.info(
                "%s is left out: of the tables of explain, the report shows causes, isoforms and features",
                source.name,
            )


def _from_folder(folder: Path, seen: set[Path]) -> list[Result]:
    files = sorted(file for file in folder.iterdir() if file.is_file() and not file.name.startswith("."))
    fresh = [file for file in files if file.resolve() not in seen]
    seen.update(file.resolve() for file in files)
    found = [one for file in fresh for one in _from_file(file, f"{folder.resolve().name}/{file.name}", True)]
    if not found and len(fresh) == len(files):
        raise InputError(f"holds no table of {COMMANDS}", folder)
    return found


def read_results(given: Iterable[TableInput]) -> list[Result]:
    """In the order of the page. A file that is named twice, or also by its folder, counts once."""
    results: list[Result] = []
    seen: set[Path] = set()
    for number, item in enumerate(given, 1):
        if isinstance(item, pd.DataFrame):
            table = item.rename(columns=str)
            if (kind := kind_of(list(table.columns))) is None:
                raise _unknown(list(table.columns), f"table {number}")
            results.append(Result(kind, f"table {number}", _typed(table.reset_index(drop=True))))
        elif Path(item).is_dir():
            results += _from_folder(Path(item), seen)
        elif Path(item).resolve() not in seen:
            seen.add(Path(item).resolve())
            results += _from_file(item, "standard input" if item == "-" else Path(item).name, False)
    if len(summaries := [one for one in results if one.kind.topic == SAMPLES]) > 1:
        joined = Result(summaries[0].kind, "", pd.concat([one.table for one in summaries], ignore_index=True))
        results = [joined, *(one for one in results if one not in summaries)]
    return sorted(results, key=lambda result: KINDS.index(result.kind))
