"""rnafate intron-filter"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.options import Options, keywords


def add_options(add: Options) -> None:
    add.input("annotation", "ANNOTATION", "GTF, GFF3 or BED12; or alignments, as BAM, SAM or CRAM")
    add.input("--scores", "TABLE", "what intron-score wrote for it", required=True)
    add.input("--genome", "FASTA", "the genome that a CRAM file was aligned to; other formats need none")
    add.output("-o", "FILE", "the cleaned file, in its own format (default: standard output)")
    add.output("--removed", "TABLE", "write what went, and why")
    add.flag(
        "--strict", "reject every intron that is called an artifact and is not known, whatever its action"
    )
    add.flag("--drop-known", "as --strict, even for the introns that the reference annotation holds")
    add.flag("--drop-unscored", "an intron whose call is NA removes its transcripts too")


@command(
    "Remove the transcripts, or the alignments, that have a rejected intron.",
    "rnafate intron-filter corrected.gtf --scores scores.tsv -o clean.gtf --removed removed.tsv",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.introns.repair.filter import filter_annotation

    filter_annotation(
        options.annotation, options.scores, options.output, **keywords(options, filter_annotation)
    )
