"""rnafate evaluate"""

import argparse
from contextlib import ExitStack

from rnafate.cli.command import command
from rnafate.cli.options import COUNT, Options, bounded


def lengths(text: str) -> list[int]:
    return [int(COUNT(part)) for part in text.split(",")]


def add_options(add: Options) -> None:
    add.describe(
        "It writes a table with one row for each label and metric, such as AUROC, precision or sensitivity, "
        "and a confidence interval for each. Records that predict marked as in_training are left out."
    )
    add.input("predictions", "PREDICTIONS", "The table to evaluate, from predict or intron-score.")
    add.input(
        "--labels",
        "TABLE",
        "A table of the true answers, with a column of ids (or the coordinates of introns) and a column "
        "for each label.",
        required=True,
    )
    add.input(
        "--against",
        "OTHER_PREDICTIONS",
        "Compare with this second table of predictions. Both are scored on the records that they share.",
    )
    add.text(
        "--label-column",
        "NAME",
        "Score only this column of the labels, and repeat the option for more. By default every label "
        "that the tables share is scored.",
        action="append",
    )
    add.input(
        "--annotation",
        "FILE",
        "Take each transcript's gene from this annotation. It is needed if the labels are listed by gene.",
    )
    add.output("-o", "TSV", "Write the table of metrics to this file. By default it goes to standard output.")
    add.flag("--by-length", "Also sort the records by length into four equal groups, and score each group.")
    add.text(
        "--length-breaks",
        "NT,NT",
        "Also score the records in ranges of length that start at these values, such as 1000,4000.",
        type=lengths,
    )
    add.output(
        "--clustering",
        "TSV",
        "Also write trees that show whether the predictions group the compartments as the true labels "
        "do. This needs at least four labels.",
    )
    add.number(
        "--bootstrap",
        "N",
        bounded(int, 0, 100_000),
        1000,
        "Compute the confidence intervals from this many bootstrap resamples.",
    )
    add.number(
        "--confidence", "P", bounded(float, 0.5, 0.999), 0.95, "Give the intervals this level of confidence."
    )


@command(
    "Score predictions or intron scores against known labels.",
    "rnafate evaluate predictions.tsv --labels labels.tsv --against other.tsv -o metrics.tsv",
    add_options,
    seeded=True,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.evaluation.pairing import pair_up
    from rnafate.evaluation.tables import metrics_table, trees_table
    from rnafate.formats.output import open_output
    from rnafate.formats.tables.tsv import from_frame, write_tsv

    paired = pair_up(
        options.predictions, options.labels, options.against, options.label_column, options.annotation
    )
    trees = trees_table(paired) if options.clustering else None
    by_length = options.length_breaks or options.by_length
    metrics = metrics_table(
        paired, by_length, options.bootstrap, options.confidence, options.seed, options.threads
    )
    with ExitStack() as stack:  # neither file appears unless both can be written
        if trees is not None:
            trees.to_csv(stack.enter_context(open_output(options.clustering)), sep="\t", index=False)
        write_tsv([from_frame(metrics)], options.output)
