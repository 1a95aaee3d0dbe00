"""rnafate featurize"""

import argparse

from rnafate.cli.command import Command, OutputPath
from rnafate.cli.transcript_options import RECIPES, add_transcript_options, transcript_input


def add_options(parser: argparse.ArgumentParser) -> None:
    add_transcript_options(parser)
    parser.add_argument(
        "--recipe",
        choices=RECIPES,
        default="default",
        help="default: the most accurate; rnalight and rnagps: the k-mers of those papers",
    )
    parser.add_argument(
        "--format",
        choices=("parquet", "tsv"),
        help="default: parquet if the output ends in .parquet, else tsv",
    )
    parser.add_argument("-o", "--output", type=OutputPath, metavar="FILE", help="default: standard output")


def run(options: argparse.Namespace) -> None:
    from rnafate.localization.featurize import write_features

    write_features(transcript_input(options), options.recipe, options.output, options.format, options.threads)


main = Command(
    "featurize",
    "Turn transcripts into a table of features.",
    "rnafate featurize transcripts.fa --recipe rnagps -o features.parquet",
    add_options,
    run,
)
