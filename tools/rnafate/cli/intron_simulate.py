"""rnafate intron-simulate"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.input_options import add_genome_options, genome_file
from rnafate.cli.options import Options, bounded
from rnafate.introns.training.read_errors import PROFILES


def add_options(add: Options) -> None:
    add.input("annotation", "ANNOTATION", "the true transcripts: GTF, GFF3 or BED12")
    add_genome_options(add)
    add.output("-o", "BED", "the false introns (default: standard output)")
    add.choice("--profile", PROFILES, "the reads' errors (default: ont)", default="ont")
    add.number("--reads", "N", bounded(int, 1, 10**9), 20_000, "reads to simulate (default: 20000)")
    add.number(
        "--error-rate", "RATE", bounded(float, 0, 0.3), None, "errors per base (default: the profile's)"
    )


@command(
    "Make false introns by aligning simulated long reads with minimap2.",
    "rnafate intron-simulate flybase.gtf --genome dm6.fa --profile ont -o false.bed",
    add_options,
    seeded=True,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.formats.tables.tsv import write_tsv
    from rnafate.introns.training.simulate import simulated_batches

    reads = options.profile, options.reads, options.error_rate, options.seed, options.threads
    write_tsv(simulated_batches(options.annotation, genome_file(options), *reads), options.output, "#")
