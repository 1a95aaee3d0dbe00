"""rnafate intron-simulate"""

import argparse

from rnafate.cli.command import Command, InputPath, OutputPath, bounded
from rnafate.cli.genome_options import add_genome_options
from rnafate.introns.training.read_errors import PROFILES


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "annotation", type=InputPath, metavar="ANNOTATION", help="the true transcripts: GTF, GFF3 or BED12"
    )
    add_genome_options(parser)
    parser.add_argument(
        "-o", "--output", type=OutputPath, metavar="BED", help="the false introns (default: standard output)"
    )
    parser.add_argument("--profile", choices=PROFILES, default="ont", help="the reads' errors (default: ont)")
    parser.add_argument(
        "--reads",
        type=bounded(int, 1, 10**9),
        default=20_000,
        metavar="N",
        help="reads to simulate (default: 20000)",
    )
    parser.add_argument(
        "--error-rate",
        type=bounded(float, 0, 0.3),
        metavar="RATE",
        help="errors per base (default: the profile's)",
    )


def run(options: argparse.Namespace) -> None:
    from rnafate.formats.tables.tsv import write_tsv
    from rnafate.introns.training.simulate import simulated_batches

    reads = options.profile, options.reads, options.error_rate
    general = options.allow_noncanonical, options.seed, options.threads
    write_tsv(simulated_batches(options.annotation, options.genome, *reads, *general), options.output, "#")


main = Command(
    "intron-simulate",
    "Make false introns by aligning simulated long reads with minimap2.",
    "rnafate intron-simulate flybase.gtf --genome dm6.fa --profile ont -o false.bed",
    add_options,
    run,
    seeded=True,
)
