"""rnafate merge"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.options import Options


def add_options(add: Options) -> None:
    add.input("tables", "TABLE", "one for every part, in the parts' order", nargs="+")
    add.output("-o", "TABLE", "default: standard output")


@command(
    "Join the tables made from the parts of split into the table of the whole input.",
    "rnafate merge parts/part-*.predictions.tsv -o predictions.tsv",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.formats.parts import merge_tables

    merge_tables(options.tables, options.output)
