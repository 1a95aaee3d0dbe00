"""rnafate merge"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.options import Options


def add_options(add: Options) -> None:
    add.describe("It writes one TSV table with the rows in the order of the file that was split.")
    add.input(
        "tables",
        "TABLE",
        "The tables to join. Give one for every part that split wrote, in the order of the parts.",
        nargs="+",
    )
    add.output("-o", "TABLE", "Write the joined table to this file. By default it goes to standard output.")


@command(
    "Join the tables made from the parts of a split input into one table.",
    "rnafate merge parts/part-*.predictions.tsv -o predictions.tsv",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.formats.parts import merge_tables

    merge_tables(options.tables, options.output)
