"""The options of every command that reads a genome."""

import argparse

from rnafate.cli.command import InputPath


def add_allow_noncanonical(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--allow-noncanonical",
        action="store_true",
        help="go on even if hardly any motif is canonical, which usually means the wrong genome",
    )


def add_genome_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--genome", type=InputPath, required=True, metavar="FASTA", help="the genome, gzipped or not"
    )
    add_allow_noncanonical(parser)
