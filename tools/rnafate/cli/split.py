"""rnafate split"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.options import COUNT, Options


def add_options(add: Options) -> None:
    add.describe(
        "It writes files named part-001, part-002 and so on. Run featurize, predict or intron-score on each "
        "part, then join their tables with merge. If you need intron-score's advice to keep, correct or "
        "remove each intron, score the whole file instead."
    )
    add.input(
        "input",
        "INPUT",
        "The transcripts as FASTA, GTF, GFF3 or BED12, or the BED file of introns that intron-extract wrote.",
    )
    add.text(
        "--size",
        "N",
        "Put at most this many transcripts or introns in each part. The parts are made larger if there "
        "would be over 500 of them.",
        type=COUNT,
        required=True,
    )
    add.output("-o", "DIR", "Write the parts into this folder.", required=True)


@command(
    "Split transcripts or introns into parts that can run as separate jobs.",
    "rnafate split transcripts.fa --size 50000 -o parts",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.formats.parts import split_records

    split_records(options.input, options.output, options.size)
