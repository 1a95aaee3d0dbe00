"""rnafate intron-correct"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.options import Options, keywords


def add_options(add: Options) -> None:
    add.input("annotation", "ANNOTATION", "GTF, GFF3 or BED12")
    add.input("--scores", "TABLE", "what intron-score wrote for it", required=True)
    add.output("-o", "FILE", "the corrected annotation, in its own format (default: standard output)")
    add.output("--changes", "TABLE", "write every change that was made")
    add.input("--genome", "FASTA", "check that no CDS gains a stop codon; not needed without CDS")


@command(
    "Move misplaced junctions, and flip the transcripts that are on the wrong strand.",
    "rnafate intron-correct assembly.gtf --scores scores.tsv -o corrected.gtf --changes changes.tsv",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.introns.repair.correct import correct_annotation

    correct_annotation(
        options.annotation, options.scores, options.output, **keywords(options, correct_annotation)
    )
