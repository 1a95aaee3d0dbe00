"""rnafate index"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.options import Options
from rnafate.errors import UsageError


def add_options(add: Options) -> None:
    add.input("genome", "GENOME", "FASTA, gzipped or not")
    add.output("-o", "FASTA", "the copy; its index is FASTA.fai", required=True)


@command(
    "Write a plain, indexed copy of a genome, so that many jobs need not each read all of it.",
    "rnafate index genome.fa.gz -o indexed.fa",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.formats.genome_index import index_genome

    if options.output == "-" or options.output.endswith(".gz"):
        raise UsageError("the copy is a plain file with an index beside it; name one such as indexed.fa")
    index_genome(options.genome, options.output)
