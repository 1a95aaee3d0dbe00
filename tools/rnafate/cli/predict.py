"""rnafate predict"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.input_options import add_transcript_options, transcript_input
from rnafate.cli.options import Options


def add_options(add: Options) -> None:
    add_transcript_options(add, or_else="a table from featurize")
    add.input("--model", "FILE", "a model from train (default: the bundled human models)")
    add.output("-o", "FILE", "default: standard output")


@command(
    "Give each RNA its probability of being nuclear, and of eight compartments.",
    "rnafate predict transcripts.fa -o predictions.tsv\n"
    "rnafate predict assembly.gtf --genome genome.fa -o predictions.tsv",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.formats.tables.tsv import write_tsv
    from rnafate.localization.predict import prediction_batches

    write_tsv(prediction_batches(transcript_input(options), options.model, options.threads), options.output)
