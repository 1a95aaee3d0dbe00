"""rnafate intron-extract"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.input_options import add_allow_noncanonical, genome_file
from rnafate.cli.options import Options


def add_options(add: Options) -> None:
    add.input("input", "INPUT", "GTF, GFF3, BED12, BED6, BAM, or junctions from STAR, regtools or Snaptron")
    add.output("-o", "BED", "the introns (default: standard output)")
    add.input("--genome", "FASTA", "take unknown strands from the splice motif")
    add_allow_noncanonical(add)


@command(
    "List the distinct introns of an annotation, alignments or junctions, as BED.",
    "rnafate intron-extract assembly.gtf -o introns.bed",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.formats.tables.tsv import write_tsv
    from rnafate.introns.extract import intron_batches

    introns = intron_batches(options.input, options.genome and genome_file(options), options.threads)
    write_tsv(introns, options.output, "#")
