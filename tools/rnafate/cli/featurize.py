"""rnafate featurize"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.input_options import add_recipe_options, add_transcript_options, transcript_input
from rnafate.cli.options import Options


def add_options(add: Options) -> None:
    add.describe(
        "It writes one row for each transcript, with the numbers that the models read, such as k-mer "
        "frequencies and lengths. The commands predict and train compute these on their own, so use this to "
        "study the features, to add your own, or to compute slow ones only once."
    )
    add_transcript_options(add)
    add_recipe_options(add, default="default")
    add.choice(
        "--format",
        ("parquet", "tsv"),
        "Write the table in this format. By default it is Parquet if the output's name ends in "
        ".parquet, and TSV otherwise.",
    )
    add.output("-o", "FILE", "Write the table to this file. By default it goes to standard output.")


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
