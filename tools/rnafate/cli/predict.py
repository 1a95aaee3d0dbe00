"""rnafate predict"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.input_options import add_transcript_options, transcript_input
from rnafate.cli.options import Options


def add_options(add: Options) -> None:
    add.describe(
        "It writes a table with each RNA's likeliest location, its probability of being nuclear and of "
        "being in each of eight compartments, and a caution where the model does not apply. With a model "
        "from train, the table has that model's labels instead. Give an annotation if you have one, since "
        "exon structure makes the predictions more accurate."
    )
    add_transcript_options(add, or_else="a table from featurize")
    add.input("--model", "FILE", "Use this model from train. The default is the bundled human model.")
    add.flag(
        "--assays",
        "Add a column that estimates each single assay: APEX-seq's compartments, ENCODE's cell lines "
        "and RNA granules. This works only with the bundled model.",
    )
    add.choice(
        "--by",
        ("transcript", "gene"),
        "Write one row for each transcript, which is the default, or one for each gene.",
        default="transcript",
    )
    add.output(
        "-o", "FILE", "Write the table of predictions to this file. By default it goes to standard output."
    )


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
