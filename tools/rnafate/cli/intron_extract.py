"""rnafate intron-extract"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.input_options import add_allow_noncanonical, genome_file
from rnafate.cli.options import Options


def add_options(add: Options) -> None:
    add.describe(
        "It writes one sorted row for each intron, with the number of reads or transcripts that support it. "
        "You need this step only if you want the list, since intron-score reads the same files directly."
    )
    add.input(
        "input",
        "INPUT",
        "An annotation (GTF, GFF3 or BED12), introns as BED6, alignments as BAM, or junctions from a "
        "program such as STAR, regtools or Snaptron.",
    )
    add.output("-o", "BED", "Write the BED file of introns here. By default it goes to standard output.")
    add.input(
        "--genome",
        "FASTA",
        "Use this genome to work out each unknown strand from the splice motif. Without it, those "
        "strands stay unknown.",
    )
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
