"""rnafate train"""

import argparse

from rnafate.cli.command import Command, InputPath, OutputPath, bounded
from rnafate.cli.transcript_options import add_recipe_options, add_transcript_options, transcript_keywords
from rnafate.errors import UsageError


def add_options(parser: argparse.ArgumentParser) -> None:
    add_transcript_options(parser, or_else="a table from featurize")
    parser.add_argument(
        "--labels",
        type=InputPath,
        required=True,
        metavar="TABLE",
        help="an id column and the labels; NA is unknown",
    )
    parser.add_argument(
        "--label-column",
        action="append",
        metavar="NAME",
        help="a label to learn; repeatable (default: every 0/1 column, or the column of compartment names)",
    )
    add_recipe_options(parser, default=None)
    parser.add_argument(
        "--learner",
        choices=("lightgbm", "xgboost", "forest"),
        help="default: forest for the rnagps recipe, else lightgbm",
    )
    parser.add_argument(
        "--search",
        type=bounded(int, 0),
        default=0,
        metavar="N",
        help="also try N random settings of the learner, and keep the best (default: 0)",
    )
    parser.add_argument(
        "--folds", type=bounded(int, 2), default=5, metavar="N", help="cross-validation folds (default: 5)"
    )
    parser.add_argument(
        "-o", "--output", type=OutputPath, required=True, metavar="MODEL", help="the model file"
    )
    parser.add_argument(
        "--metrics",
        type=OutputPath,
        metavar="FILE",
        help="the cross-validated metrics (default: standard output)",
    )


def run(options: argparse.Namespace) -> None:
    from rnafate.formats.tables.tsv import from_frame, write_tsv
    from rnafate.localization.train import train

    if options.output == "-" and options.metrics in (None, "-"):
        raise UsageError("the model and the metrics cannot both go to standard output; give --metrics FILE")
    metrics = train(
        options.transcripts,
        options.labels,
        options.output,
        label_columns=options.label_column,
        recipe=options.recipe,
        extras=options.extras,
        learner=options.learner,
        search=options.search,
        folds=options.folds,
        **transcript_keywords(options),
        seed=options.seed,
        threads=options.threads,
    )
    write_tsv([from_frame(metrics)], options.metrics)


main = Command(
    "train",
    "Train a localization model on your own labels, with cross-validation.",
    "rnafate train transcripts.fa --labels labels.tsv -o my.model",
    add_options,
    run,
    seeded=True,
)
