"""rnafate featurize"""

import argparse

from rnafate.cli.command import Command, OutputPath
from rnafate.cli.transcript_options import add_recipe_options, add_transcript_options, transcript_input


def add_options(parser: argparse.ArgumentParser) -> None:
    add_transcript_options(parser)
    add_recipe_options(parser, default="default")
    parser.add_argument(
        "--format",
        choices=("parquet", "tsv"),
        help="default: parquet if the output ends in .parquet, else tsv",
    )
    parser.add_argument("-o", "--output", type=OutputPath, metavar="FILE", help="default: standard output")


def run(options: argparse.Namespace) -> None:
    from rnafate.localization.featurize import write_features
    from rnafate.localization.recipes import extended

    recipe = extended(options.recipe, options.extras)
    write_features(transcript_input(options), recipe, options.output, options.format, options.threads)


main = Command(
    "featurize",
    "Turn transcripts into a table of features.",
    "rnafate featurize transcripts.fa --recipe rnagps -o features.parquet",
    add_options,
    run,
)
