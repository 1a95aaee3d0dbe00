"""rnafate train"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.input_options import add_recipe_options, add_transcript_options, transcript_keywords
from rnafate.cli.options import Options, bounded, keywords
from rnafate.errors import UsageError


def add_options(add: Options) -> None:
    add_transcript_options(add, or_else="a table from featurize")
    add.input("--labels", "TABLE", "an id column and the labels; NA is unknown", required=True)
    add.text(
        "--label-column",
        "NAME",
        "a label or a column of measured numbers to learn; repeatable "
        "(default: every 0/1 column, or the column of compartment names)",
        action="append",
    )
    add.flag("--as-numbers", "those columns are measured numbers, even if they keep between 0 and 1")
    add.flag("--from-scratch", "do not draw on the bundled model")
    add_recipe_options(add, default=None)
    add.choice(
        "--learner", ("lightgbm", "xgboost", "forest"), "default: forest for the rnagps recipe, else lightgbm"
    )
    add.number(
        "--search", "N", bounded(int, 0), 0, "also try N random settings of the learner, and keep the best"
    )
    add.number("--folds", "N", bounded(int, 2), 5, "cross-validation folds")
    add.output("-o", "MODEL", "the model file", required=True)
    add.output("--metrics", "FILE", "the cross-validated metrics (default: standard output)")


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
