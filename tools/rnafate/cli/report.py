"""rnafate report"""

import argparse

from rnafate.cli.command import Command, InputPath, OutputPath


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "tables",
        type=InputPath,
        nargs="+",
        metavar="TABLE",
        help="tables or output folders of the other commands, in any order and under any name",
    )
    add("-o", "--output", type=OutputPath, metavar="HTML", help="default: standard output")
    add("--title", default="rnafate report", metavar="TEXT", help="the page's heading")
    add("--plots", type=OutputPath, metavar="DIR", help="also write every plot here, as PNG")
    add("--findings", type=OutputPath, metavar="TXT", help="also write the findings as plain text")


def run(options: argparse.Namespace) -> None:
    from rnafate.report.page import write_report

    write_report(
        options.tables,
        options.output or "-",
        title=options.title,
        plots=options.plots,
        findings=options.findings,
    )


main = Command(
    "report",
    "Gather results into one self-contained HTML page that leads with the findings.",
    "rnafate report scores.tsv removed.tsv predictions.tsv explained motifs -o report.html",
    add_options,
    run,
)
