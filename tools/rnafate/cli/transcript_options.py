"""The options of every command that reads transcripts."""

import argparse
from typing import TYPE_CHECKING, Any

from rnafate.cli.command import InputPath
from rnafate.cli.genome_options import add_allow_noncanonical

if TYPE_CHECKING:
    from rnafate.localization.inputs import TranscriptInput


def add_transcript_options(
    parser: argparse.ArgumentParser, or_else: str = "", metavar: str = "TRANSCRIPTS"
) -> None:
    """`or_else` names a further kind of input that the command takes in their place."""
    parser.add_argument(
        "transcripts",
        type=InputPath,
        metavar=metavar,
        help=f"FASTA, or an annotation (GTF, GFF3, BED12) with --genome{or_else and ', or ' + or_else}",
    )
    parser.add_argument(
        "--annotation",
        type=InputPath,
        metavar="FILE",
        help="exons and CDS of the transcripts in a FASTA file, matched by id",
    )
    parser.add_argument("--genome", type=InputPath, metavar="FASTA", help="the genome of an annotation")
    parser.add_argument(
        "--rna-type",
        choices=("auto", "mrna", "noncoding"),
        default="auto",
        help="auto (default): as the annotation or the header says, else judged from the sequence",
    )
    add_allow_noncanonical(parser)


def add_recipe_options(parser: argparse.ArgumentParser, default: str | None) -> None:
    """Without a `default`, a table of features brings its own recipe."""
    parser.add_argument(
        "--recipe",
        choices=("default", "rnalight", "rnagps"),
        default=default,
        help="the features. default is the most accurate; rnalight and rnagps are those papers' k-mers",
    )
    parser.add_argument(
        "--with",
        dest="extras",
        action="append",
        default=[],
        choices=("composition", "rbp", "structure"),
        help="a further group of features; repeatable. structure needs ViennaRNA, and is slow",
    )


def transcript_keywords(options: argparse.Namespace) -> dict[str, Any]:
    """How the transcripts are to be read, as the library's functions take it."""
    return {
        name: getattr(options, name) for name in ("annotation", "genome", "rna_type", "allow_noncanonical")
    }


def transcript_input(options: argparse.Namespace) -> "TranscriptInput":
    from rnafate.localization.inputs import TranscriptInput

    return TranscriptInput(options.transcripts, **transcript_keywords(options))
