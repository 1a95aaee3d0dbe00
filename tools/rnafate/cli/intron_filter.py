"""rnafate intron-filter"""

import argparse

from rnafate.cli.command import Command, InputPath, OutputPath
from rnafate.errors import UsageError


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("annotation", type=InputPath, metavar="ANNOTATION", help="GTF, GFF3 or BED12")
    parser.add_argument(
        "--scores", type=InputPath, required=True, metavar="TABLE", help="what intron-score wrote for it"
    )
    parser.add_argument(
        "-o",
        "--output",
        type=OutputPath,
        metavar="FILE",
        help="the cleaned annotation, in its own format (default: standard output)",
    )
    parser.add_argument(
        "--removed", type=OutputPath, metavar="TABLE", help="write which transcripts went, and why"
    )
    parser.add_argument(
        "--drop-known",
        action="store_true",
        help="a rejected intron removes its transcripts even if the reference annotation holds it",
    )
    parser.add_argument(
        "--drop-unscored", action="store_true", help="an intron whose call is NA removes its transcripts too"
    )


def run(options: argparse.Namespace) -> None:
    from rnafate.introns.filter import filter_annotation

    if options.removed == "-" and options.output in (None, "-"):
        raise UsageError("only one output can be standard output; name a file with -o")
    filter_annotation(
        options.annotation,
        options.scores,
        options.output,
        options.removed,
        drop_known=options.drop_known,
        drop_unscored=options.drop_unscored,
    )


main = Command(
    "intron-filter",
    "Remove the transcripts that have a rejected intron from an annotation.",
    "rnafate intron-filter assembly.gtf --scores scores.tsv -o clean.gtf --removed removed.tsv",
    add_options,
    run,
)
