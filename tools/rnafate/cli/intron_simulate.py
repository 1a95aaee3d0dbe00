"""rnafate intron-simulate"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.input_options import add_genome_options, genome_file
from rnafate.cli.options import Options, bounded
from rnafate.introns.training.read_errors import PROFILES


def add_options(add: Options) -> None:
    add.describe(
        "It writes the junctions that the aligner reports but the annotation lacks, as a BED file for "
        "intron-train --false. It needs minimap2's Python module, which you can install with: pip install "
        "mappy"
    )
    add.input(
        "annotation",
        "ANNOTATION",
        "The true transcripts from which reads are simulated, as GTF, GFF3 or BED12.",
    )
    add_genome_options(add)
    add.output(
        "-o", "BED", "Write the BED file of false introns here. By default it goes to standard output."
    )
    add.choice(
        "--profile",
        PROFILES,
        "Imitate the errors of this sequencing method. The error rate is 7%% for ont (the default), 2%% "
        "for ont-r10, 0.5%% for pacbio and 13%% for pacbio-clr.",
        default="ont",
    )
    add.number("--reads", "N", bounded(int, 1, 10**9), 20_000, "Simulate this many reads.")
    add.number(
        "--error-rate",
        "RATE",
        bounded(float, 0, 0.3),
        None,
        "Make this many errors per base, from 0 to 0.3. The default is the rate of the profile.",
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
