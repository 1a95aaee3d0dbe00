"""rnafate index"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.options import Options
from rnafate.errors import UsageError


def add_options(add: Options) -> None:
    add.describe(
        "Give the copy as --genome to the other commands. Each job then reads only the stretches that it "
        "needs, and not the whole genome."
    )
    add.input("genome", "GENOME", "The genome, as a FASTA file that may be gzipped.")
    add.output(
        "-o",
        "FASTA",
        "Write the copy to this file. Its index gets the same name with .fai added.",
        required=True,
    )


@command(
    "Write an uncompressed, indexed copy of a genome for many jobs to share.",
    "rnafate index genome.fa.gz -o indexed.fa",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.formats.genome_index import index_genome

    if options.output == "-" or options.output.endswith(".gz"):
        raise UsageError("the copy must be an uncompressed file; give -o a name such as indexed.fa")
    index_genome(options.genome, options.output)
