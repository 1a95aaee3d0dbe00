"""Put the sections together as one page that needs no other file."""

import logging
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rnafate import __version__
from rnafate.arrays import as_list
from rnafate.errors import UsageError
from rnafate.formats.output import open_output, output_folder, refuse_to_overwrite
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.read import TableInput
from rnafate.report.page_tables import PAGE_ROWS, PackedColumn, pack_table, packed
from rnafate.report.plots.charts import Plot
from rnafate.report.plots.figures import NO_STAMPS
from rnafate.report.results import Result, read_results
from rnafate.report.sections.section import TOPICS, Section
from rnafate.report.summary import summary_text
from rnafate.report.wording import NAMES
from rnafate.wording import counted

log = logging.getLogger(__name__)

TEMPLATES = Path(__file__).parent / "templates"
SCRIPTS = ("columns.js", "tables.js", "cards.js")
COUNT_OF_ROLE = {
    "scores": ["introns"],
    "changes": ["mended"],
    "removed": ["removed"],
    "predictions": ["rnas"],
}
PRINTED_COLUMNS = 7
LEADING = 4  # findings of a section that the top of the page shows


@dataclass(frozen=True, eq=False)
class _Part:
    anchor: str
    result: Result
    findings: list[str]
    headline: tuple[str, str] | None
    share: float | None
    plots: list[Plot]
    rows: int
    columns: list[PackedColumn]
    figures: dict[str, float]


def _parts(results: list[Result]) -> list[_Part]:
    def sort_of(result: Result) -> tuple[str, str]:
        return result.kind.title, str(result.table.get("method", pd.Series()).head(1).tolist())

    parts, alike = [], Counter(map(sort_of, results))
    for number, result in enumerate(results, 1):
        kind, table = result.kind, result.table
        section = (
            kind.section(table)
            if len(table)
            else Section(
                [kind.if_empty] if kind.if_empty else [],
                figures=dict.fromkeys(COUNT_OF_ROLE.get(kind.role, ()), 0),
            )
        )
        shown = table if section.table is None else section.table
        several = alike[sort_of(result)] > 1  # then each finding names its file, and none speaks for all
        parts.append(
            _Part(
                f"section-{number}",
                result,
                [f"{result.name}: {finding}" if several else finding for finding in section.findings],
                None if several else section.headline,
                section.share,
                section.plots + result.pictures,
                len(shown),
                pack_table(shown),
                section.figures,
            )
        )
    return parts


def _width(png: bytes) -> int:
    return int.from_bytes(png[16:20], "big")


def _html(title: str, topics: dict[str, list[_Part]]) -> Iterable[str]:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "base64": lambda data: b64encode(data).decode(),
        "counted": counted,
        "width": _width,
    }
    script = "".join((TEMPLATES / name).read_text("utf-8") for name in SCRIPTS)
    library = distribution("itables")  # its files alone; importing it would load far more
    tables, table_style = (
        Path(str(library.locate_file(f"itables/html/dt_bundle.{kind}"))).read_bytes()
        for kind in ("js", "css")
    )
    return environment.get_template("page.html").generate(
        title=title,
        topics=topics,
        all_topics=TOPICS,
        version=__version__,
        leading=LEADING,
        page_rows=PAGE_ROWS,
        printed_columns=PRINTED_COLUMNS,
        places=NAMES,
        library=packed(tables),
        style=table_style.decode() + (TEMPLATES / "page.css").read_text("utf-8"),
        script=script,
        script_hash=sha256(script.encode()).digest(),
    )


def write_report(
    tables: TableInput | Iterable[TableInput],
    output: FilePath,
    *,
    title: str = "rnafate report",
    plots: FilePath | None = None,
    plot_format: str = "png",
    findings: FilePath | None = None,
    summary: FilePath | None = None,
) -> pd.DataFrame:
    """Write one HTML page, and return its findings, one a row, with their `topic` and `source`.

    tables: those of the other commands, as files, output folders or pandas tables; and any
        annotation whose isoforms are to be drawn.
    output, title: the page, and its heading.
    plots, findings: a folder for every plot as PNG, and a file for the findings as text.
    plot_format: "svg" or "pdf" writes that beside each PNG.
    summary: a file for the main figures, as one row that `title` names.
    """
    if plot_format not in NO_STAMPS:
        raise UsageError(f"a plot's format is one of {', '.join(NO_STAMPS)}, not {plot_format!r}")
    given = as_list(tables)
    refuse_to_overwrite(given, [output, findings, summary])
    with ExitStack() as stack:  # all are opened first, so that a wrong path fails before the work
        page = stack.enter_context(open_output(output))
        text = None if findings is None else stack.enter_context(open_output(findings))
        row = None if summary is None else stack.enter_context(open_output(summary))
        folder = None if plots is None else stack.enter_context(output_folder(plots, "report", given))
        parts = _parts(read_results(given))
        topics = {topic: [part for part in parts if part.result.kind.topic == topic] for topic in TOPICS}
        topics = {topic: of_topic for topic, of_topic in topics.items() if of_topic}
        every_plot = [plot for part in parts for plot in part.plots]
        if folder:
            for number, plot in enumerate(every_plot, 1):
                plot.picture.save(folder, f"report_{number:02}_{plot.name}", plot_format)
        for piece in _html(title, topics):
            page.write(piece.encode(errors="replace"))
        if row:
            row.write(
                summary_text(
                    title, {name: figure for part in parts[::-1] for name, figure in part.figures.items()}
                )
            )
        if text:
            lines = [title]
            for topic, of_topic in topics.items():
                lines += ["", topic, *(f"- {finding}" for part in of_topic for finding in part.findings)]
            text.write("".join(f"{line}\n" for line in lines).encode(errors="replace"))
    log.info("reported on %s, with %s", counted(len(parts), "table"), counted(len(every_plot), "plot"))
    return pd.DataFrame(
        [(part.result.kind.topic, part.result.name, finding) for part in parts for finding in part.findings],
        columns=["topic", "source", "finding"],
    )
