"""rnafate train"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.input_options import add_recipe_options, add_transcript_options, transcript_keywords
from rnafate.cli.options import Options, bounded, keywords
from rnafate.errors import UsageError


def add_options(add: Options) -> None:
    add.describe(
        "It writes a model file for predict, explain and ablate, and a table of the model's accuracy on "
        "transcripts that were held out. Isoforms and near-identical sequences are held out together, so "
        "that they do not inflate the accuracy."
    )
    add_transcript_options(add, or_else="a table from featurize")
    add.input(
        "--labels",
        "TABLE",
        "A table with a column of transcript or gene ids and a column for each label, such as the "
        "labels command writes. NA marks an unknown value.",
        required=True,
    )
    add.text(
        "--label-column",
        "NAME",
        "Learn this column, which may hold a label or measured numbers. Repeat the option for more "
        "columns. By default every 0/1 column is learned, or else the column of compartment names.",
        action="append",
    )
    add.flag(
        "--as-numbers",
        "Treat the columns named by --label-column as measurements even if all their values are from 0 "
        "to 1. By default such a column is taken as the probability of a class.",
    )
    add.flag(
        "--from-scratch",
        "Learn from your data alone. By default the bundled model's estimates are tried as further "
        "features, and kept if they help.",
    )
    add_recipe_options(add, default=None)
    add.choice(
        "--learner",
        ("lightgbm", "xgboost", "forest"),
        "Choose the learning method. The default is forest for the rnagps recipe, and lightgbm for the "
        "others.",
    )
    add.number(
        "--search",
        "N",
        bounded(int, 0),
        0,
        "Also try this many random settings of the learner, and keep those that do best in cross-validation.",
    )
    add.number(
        "--folds",
        "N",
        bounded(int, 2),
        5,
        "Divide the transcripts into this many folds for cross-validation.",
    )
    add.output("-o", "MODEL", "Write the model to this file.", required=True)
    add.output(
        "--metrics",
        "FILE",
        "Write the table of cross-validated accuracy to this file. By default it goes to standard output.",
    )


@command(
    "Train a localization model on your own labels or measurements, with cross-validation.",
    "rnafate train transcripts.fa --labels labels.tsv -o my.model",
    add_options,
    seeded=True,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.formats.tables.tsv import from_frame, write_tsv
    from rnafate.localization.train import train

    if options.output == "-" and options.metrics in (None, "-"):
        raise UsageError("the model and the metrics cannot both go to standard output; give --metrics FILE")
    given = keywords(options, train, label_columns=options.label_column, **transcript_keywords(options))
    metrics = train(options.transcripts, options.labels, options.output, **given)
    write_tsv([from_frame(metrics)], options.metrics)
