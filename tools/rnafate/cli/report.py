"""rnafate report"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.options import Options, add_plot_format, keywords


def add_options(add: Options) -> None:
    add.input(
        "tables",
        "TABLE",
        "tables or output folders of the other commands, and an annotation to draw, in any order",
        nargs="+",
    )
    add.output("-o", "HTML", "default: standard output")
    add.text("--title", "TEXT", "the page's heading", default="rnafate report")
    add.output("--plots", "DIR", "also write every plot here, as PNG")
    add_plot_format(add)
    add.output("--summary", "TSV", "also write the main figures, for MultiQC or a report across samples")
    add.output("--findings", "TXT", "also write the findings as plain text")


@command(
    "Gather results into one self-contained HTML page that leads with the findings.",
    "rnafate report scores.tsv removed.tsv clean.gtf predictions.tsv explained motifs -o report.html",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.report.page import write_report

    write_report(options.tables, options.output or "-", **keywords(options, write_report))
