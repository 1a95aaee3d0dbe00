"""rnafate evaluate"""

import argparse
from contextlib import ExitStack

from rnafate.cli.command import command
from rnafate.cli.options import COUNT, Options, bounded


def lengths(text: str) -> list[int]:
    return [int(COUNT(part)) for part in text.split(",")]


def add_options(add: Options) -> None:
    add.input("predictions", "PREDICTIONS", "a table from predict or intron-score")
    add.input("--labels", "TABLE", "the truth: ids and a column for each label", required=True)
    add.input("--against", "OTHER_PREDICTIONS", "compare with these, on the records in both")
    add.text("--label-column", "NAME", "score only this column of the labels (repeatable)", action="append")
    add.input("--annotation", "FILE", "gives each transcript's gene, for labels listed by gene")
    add.output("-o", "TSV", "the metrics (default: standard output)")
    add.flag("--by-length", "also score each quarter of the records, by length")
    add.text(
        "--length-breaks", "NT,NT", "as --by-length, in ranges that start at these lengths", type=lengths
    )
    add.output("--clustering", "TSV", "write the co-localization trees and their distances")
    add.number("--bootstrap", "N", bounded(int, 0, 100_000), 1000, "resamples")
    add.number("--confidence", "P", bounded(float, 0.5, 0.999), 0.95, "of the intervals")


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
