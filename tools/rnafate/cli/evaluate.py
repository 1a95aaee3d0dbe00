"""rnafate evaluate"""

import argparse
from contextlib import ExitStack

from rnafate.cli.command import Command, InputPath, OutputPath, bounded
from rnafate.errors import UsageError


def lengths(text: str) -> list[int]:
    return [int(bounded(int, 1)(part)) for part in text.split(",")]


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("predictions", type=InputPath, metavar="PREDICTIONS", help="a table from predict or intron-score")
    add(
        "--labels",
        type=InputPath,
        required=True,
        metavar="TABLE",
        help="the truth: ids and a column for each label",
    )
    add(
        "--against",
        type=InputPath,
        metavar="OTHER_PREDICTIONS",
        help="compare with these, on the records in both",
    )
    add(
        "--label-column",
        action="append",
        metavar="NAME",
        help="score only this column of the labels (repeatable)",
    )
    add(
        "--annotation",
        type=InputPath,
        metavar="FILE",
        help="gives each transcript's gene, for labels listed by gene",
    )
    add("-o", "--output", type=OutputPath, metavar="TSV", help="the metrics (default: standard output)")
    add("--by-length", action="store_true", help="also score each quarter of the records, by length")
    add(
        "--length-breaks",
        type=lengths,
        metavar="NT,NT",
        help="as --by-length, in ranges that start at these lengths",
    )
    add(
        "--clustering",
        type=OutputPath,
        metavar="TSV",
        help="write the co-localization trees and their distances",
    )
    add(
        "--bootstrap",
        type=bounded(int, 0, 100_000),
        default=1000,
        metavar="N",
        help="resamples (default: 1000)",
    )
    add(
        "--confidence",
        type=bounded(float, 0.5, 0.999),
        default=0.95,
        metavar="P",
        help="of the intervals (default: 0.95)",
    )


def run(options: argparse.Namespace) -> None:
    from rnafate.evaluation.pairing import pair_up
    from rnafate.evaluation.tables import metrics_table, trees_table
    from rnafate.formats.output import open_output
    from rnafate.formats.tables.tsv import from_frame, write_tsv

    if options.clustering == "-" and options.output in (None, "-"):
        raise UsageError("only one table can go to standard output; name a file for -o or --clustering")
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
            stack.enter_context(open_output(options.clustering)).write(
                trees.to_csv(sep="\t", index=False).encode()
            )
        write_tsv([from_frame(metrics)], options.output)


main = Command(
    "evaluate",
    "Score predictions or intron scores against known labels.",
    "rnafate evaluate predictions.tsv --labels labels.tsv --against other.tsv -o metrics.tsv",
    add_options,
    run,
    seeded=True,
)
