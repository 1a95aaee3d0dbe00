"""rnafate predict"""

import argparse

from rnafate.cli.command import Command, InputPath, OutputPath
from rnafate.cli.transcript_options import add_transcript_options, transcript_input


def add_options(parser: argparse.ArgumentParser) -> None:
    add_transcript_options(parser, or_else="a table from featurize")
    parser.add_argument(
        "--model",
        type=InputPath,
        metavar="FILE",
        help="a model from train (default: the bundled human models)",
    )
    parser.add_argument("-o", "--output", type=OutputPath, metavar="FILE", help="default: standard output")


def run(options: argparse.Namespace) -> None:
    from rnafate.formats.tables.tsv import write_tsv
    from rnafate.localization.predict import prediction_batches

    write_tsv(prediction_batches(transcript_input(options), options.model, options.threads), options.output)


main = Command(
    "predict",
    "Give each RNA its probability of being nuclear, and of eight compartments.",
    "rnafate predict transcripts.fa -o predictions.tsv\n"
    "rnafate predict assembly.gtf --genome genome.fa -o predictions.tsv",
    add_options,
    run,
)
