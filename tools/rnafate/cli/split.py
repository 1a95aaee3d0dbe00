"""rnafate split"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.options import COUNT, Options


def add_options(add: Options) -> None:
    add.input("input", "INPUT", "FASTA, GTF, GFF3, BED12, or the BED of intron-extract")
    add.text(
        "--size",
        "N",
        "the most records in a part, unless that would make over 500 parts",
        type=COUNT,
        required=True,
    )
    add.output("-o", "DIR", "the folder to write into", required=True)


@command(
    "Deal transcripts or introns into parts, for featurize, predict or intron-score.",
    "rnafate split transcripts.fa --size 50000 -o parts",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.formats.parts import split_records

    split_records(options.input, options.output, options.size)
