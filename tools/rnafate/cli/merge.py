"""rnafate merge"""

import argparse

from rnafate.cli.command import Command, InputPath, OutputPath


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "tables", type=InputPath, nargs="+", metavar="TABLE", help="one for every part, in the parts' order"
    )
    parser.add_argument("-o", "--output", type=OutputPath, metavar="TABLE", help="default: standard output")


def run(options: argparse.Namespace) -> None:
    from rnafate.formats.parts import merge_tables

    merge_tables(options.tables, options.output)


main = Command(
    "merge",
    "Join the tables made from the parts of split into the table of the whole input.",
    "rnafate merge parts/part-*.predictions.tsv -o predictions.tsv",
    add_options,
    run,
)
