"""rnafate intron-filter"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.options import Options, keywords


def add_options(add: Options) -> None:
    add.describe(
        "It writes a copy of the input without them. By default an intron is rejected if its action in the "
        "table of scores is 'remove', or is 'correct' and the intron has not been corrected. So run "
        "intron-correct on an annotation first."
    )
    add.input(
        "annotation",
        "ANNOTATION",
        "The annotation to clean, as GTF, GFF3 or BED12, or the alignments to clean, as BAM, SAM or CRAM.",
    )
    add.input("--scores", "TABLE", "The table that intron-score wrote for this file.", required=True)
    add.input(
        "--genome", "FASTA", "The genome that a CRAM file was aligned to. Other formats do not need it."
    )
    add.output(
        "-o",
        "FILE",
        "Write the cleaned file here, in the format of the input. By default it goes to standard output.",
    )
    add.output("--removed", "TABLE", "Also write a table of what was removed, and why.")
    add.flag(
        "--strict",
        "Reject every intron that is called an artifact, unless the reference annotation holds it. This "
        "gives a cleaner set, but loses more true transcripts.",
    )
    add.flag(
        "--drop-known",
        "Do as --strict does, and also reject the artifacts that the reference annotation holds.",
    )
    add.flag(
        "--drop-unscored",
        "Also reject the introns that could not be scored (their call is NA), unless the reference "
        "annotation holds them. By default they are kept.",
    )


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
