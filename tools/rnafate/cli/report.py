"""rnafate report"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.options import Options, add_plot_format, keywords


def add_options(add: Options) -> None:
    add.describe(
        "The page states the findings in plain sentences, shows the plots, and lets you look up a gene. It "
        "needs no other file and no internet connection, so you can send it by email."
    )
    add.input(
        "tables",
        "TABLE",
        "Tables or output folders of the other commands, in any order. Add an annotation to have each "
        "gene's isoforms drawn.",
        nargs="+",
    )
    add.output("-o", "HTML", "Write the HTML page to this file. By default it goes to standard output.")
    add.text(
        "--title",
        "TEXT",
        "Use this as the page's heading. The default is 'rnafate report'.",
        default="rnafate report",
    )
    add.output("--plots", "DIR", "Also write every plot into this folder, as a PNG file.")
    add_plot_format(add)
    add.output(
        "--summary",
        "TSV",
        "Also write the main numbers as a one-row table, for MultiQC or for a report across samples.",
    )
    add.output("--findings", "TXT", "Also write the findings to this file as plain text.")


@command(
    "Gather results into one self-contained HTML page that leads with the findings.",
    "rnafate report scores.tsv removed.tsv clean.gtf predictions.tsv explained motifs -o report.html",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.report.page import write_report

    write_report(options.tables, options.output or "-", **keywords(options, write_report))
