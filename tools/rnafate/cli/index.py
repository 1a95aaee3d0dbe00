"""rnafate index"""

import argparse

from rnafate.cli.command import Command, InputPath, OutputPath
from rnafate.errors import UsageError


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("genome", type=InputPath, metavar="GENOME", help="FASTA, gzipped or not")
    parser.add_argument(
        "-o",
        "--output",
        type=OutputPath,
        required=True,
        metavar="FASTA",
        help="the copy; its index is FASTA.fai",
    )


def run(options: argparse.Namespace) -> None:
    from rnafate.formats.genome_copy import write_indexed_genome

    if options.output == "-" or options.output.endswith(".gz"):
        raise UsageError("the copy is a plain file with an index beside it; name one such as indexed.fa")
    write_indexed_genome(options.genome, options.output)


main = Command(
    "index",
    "Write a plain, indexed copy of a genome, so that many jobs need not each read all of it.",
    "rnafate index genome.fa.gz -o indexed.fa",
    add_options,
    run,
)
