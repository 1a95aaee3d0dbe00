"""rnafate featurize"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.input_options import add_recipe_options, add_transcript_options, transcript_input
from rnafate.cli.options import Options


def add_options(add: Options) -> None:
    add_transcript_options(add)
    add_recipe_options(add, default="default")
    add.choice("--format", ("parquet", "tsv"), "default: parquet if the output ends in .parquet, else tsv")
    add.output("-o", "FILE", "default: standard output")


@command(
    "Turn transcripts into a table of features.",
    "rnafate featurize transcripts.fa --recipe rnagps -o features.parquet",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.localization.featurize import write_features
    from rnafate.localization.recipes import extended

    recipe = extended(options.recipe, options.extras)
    write_features(transcript_input(options), recipe, options.output, options.format, options.threads)
