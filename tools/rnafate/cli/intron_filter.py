"""rnafate intron-filter"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.options import Options, keywords


def add_options(add: Options) -> None:
    add.input("annotation", "ANNOTATION", "GTF, GFF3 or BED12")
    add.input("--scores", "TABLE", "what intron-score wrote for it", required=True)
    add.output("-o", "FILE", "the cleaned annotation, in its own format (default: standard output)")
    add.output("--removed", "TABLE", "write which transcripts went, and why")
    add.flag(
        "--drop-known", "a rejected intron removes its transcripts even if the reference annotation holds it"
    )
    add.flag("--drop-unscored", "an intron whose call is NA removes its transcripts too")


@command(
    "Remove the transcripts that have a rejected intron from an annotation.",
    "rnafate intron-filter assembly.gtf --scores scores.tsv -o clean.gtf --removed removed.tsv",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.introns.filter import filter_annotation

    filter_annotation(
        options.annotation, options.scores, options.output, **keywords(options, filter_annotation)
    )
