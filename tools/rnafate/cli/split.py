"""rnafate split"""

import argparse

from rnafate.cli.command import Command, InputPath, OutputPath, bounded


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input", type=InputPath, metavar="INPUT", help="FASTA, GTF, GFF3, BED12, or the BED of intron-extract"
    )
    parser.add_argument(
        "--size",
        type=bounded(int, 1),
        required=True,
        metavar="N",
        help="the most records in a part, unless that would make over 500 parts",
    )
    parser.add_argument(
        "-o", "--output", type=OutputPath, required=True, metavar="DIR", help="the folder to write into"
    )


def run(options: argparse.Namespace) -> None:
    from rnafate.formats.parts import split_records

    split_records(options.input, options.output, options.size)


main = Command(
    "split",
    "Deal transcripts or introns into parts, for featurize, predict or intron-score.",
    "rnafate split transcripts.fa --size 50000 -o parts",
    add_options,
    run,
)
