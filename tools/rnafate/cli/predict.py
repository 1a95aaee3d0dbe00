"""rnafate predict"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.input_options import add_transcript_options, transcript_input
from rnafate.cli.options import Options


def add_options(add: Options) -> None:
    add_transcript_options(add, or_else="a table from featurize")
    add.input("--model", "FILE", "a model from train (default: the bundled human model)")
    add.flag("--assays", "add a column for each measurement: APEX-seq, ENCODE's cell lines and granules")
    add.choice(
        "--by",
        ("transcript", "gene"),
        "one row for each of these (default: transcript)",
        default="transcript",
    )
    add.output("-o", "FILE", "default: standard output")


@command(
    "Say where in the cell each RNA goes: the nucleus, the cytosol, the ER or mitochondria.",
    "rnafate predict transcripts.fa -o predictions.tsv\n"
    "rnafate predict assembly.gtf --genome genome.fa -o predictions.tsv",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.formats.tables.tsv import write_tsv
    from rnafate.localization.predict import prediction_batches

    given = transcript_input(options)
    write_tsv(
        prediction_batches(given, options.model, options.assays, options.by, options.threads), options.output
    )
