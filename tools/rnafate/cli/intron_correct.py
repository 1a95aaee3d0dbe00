"""rnafate intron-correct"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.options import Options, keywords


def add_options(add: Options) -> None:
    add.describe(
        "It writes a copy of the annotation in which the introns that intron-score marked with the action "
        "'correct' are mended. A corrected transcript that now duplicates another is merged with it. Run "
        "intron-filter next, with the same scores."
    )
    add.input("annotation", "ANNOTATION", "The annotation to correct, as GTF, GFF3 or BED12.")
    add.input("--scores", "TABLE", "The table that intron-score wrote for this file.", required=True)
    add.output(
        "-o",
        "FILE",
        "Write the corrected annotation to this file, in the format of the input. By default it goes to "
        "standard output.",
    )
    add.output("--changes", "TABLE", "Also write a table of every change that was made.")
    add.input(
        "--genome",
        "FASTA",
        "Use this genome to check that no correction puts a stop codon into a CDS. An annotation "
        "without CDS does not need it.",
    )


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
