"""rnafate intron-extract"""

import argparse

from rnafate.cli.command import Command, InputPath, OutputPath
from rnafate.cli.genome_options import add_allow_noncanonical


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input",
        type=InputPath,
        metavar="INPUT",
        help="GTF, GFF3, BED12, BED6, BAM, or junctions from STAR, regtools or Snaptron",
    )
    parser.add_argument(
        "-o", "--output", type=OutputPath, metavar="BED", help="the introns (default: standard output)"
    )
    parser.add_argument(
        "--genome", type=InputPath, metavar="FASTA", help="take unknown strands from the splice motif"
    )
    add_allow_noncanonical(parser)


def run(options: argparse.Namespace) -> None:
    from rnafate.formats.tables.tsv import write_tsv
    from rnafate.introns.extract import intron_batches

    introns = intron_batches(options.input, options.genome, options.allow_noncanonical, options.threads)
    write_tsv(introns, options.output, "#")


main = Command(
    "intron-extract",
    "List the distinct introns of an annotation, alignments or junctions, as BED.",
    "rnafate intron-extract assembly.gtf -o introns.bed",
    add_options,
    run,
)
