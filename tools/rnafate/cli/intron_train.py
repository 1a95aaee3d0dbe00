"""rnafate intron-train"""

import argparse

from rnafate.cli.command import Command, InputPath, OutputPath, bounded
from rnafate.cli.genome_options import add_genome_options
from rnafate.cli.intron_options import add_evidence_options, evidence_files
from rnafate.introns.modes import RECIPES


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "real", type=InputPath, metavar="REAL", help="real introns: an annotation, BED or junctions"
    )
    parser.add_argument(
        "--false",
        type=InputPath,
        action="append",
        default=[],
        metavar="FILE",
        help="false introns, as from intron-simulate (optional: decoys are drawn too); repeat for more files",
    )
    add_genome_options(parser)
    parser.add_argument(
        "-o", "--output", type=OutputPath, required=True, metavar="MODEL", help="the model file"
    )
    parser.add_argument(
        "--recipe", choices=RECIPES, default="default", help="ion is IntronOrNot's XGBoost recipe"
    )
    parser.add_argument(
        "--folds",
        type=bounded(int, 2, 20),
        default=5,
        metavar="N",
        help="most folds of chromosomes to cross-validate on (default: 5)",
    )
    parser.add_argument(
        "--rfecv", action="store_true", help="with ion: choose features by recursive elimination"
    )
    parser.add_argument(
        "--grid-search", action="store_true", help="with ion: try its 1,296 settings, which is slow"
    )
    add_evidence_options(parser)


def run(options: argparse.Namespace) -> None:
    from rnafate.introns.training.train import train_intron_model
    from rnafate.learn.model_file import save_model

    model = train_intron_model(
        options.real,
        options.genome,
        evidence_files(options),
        false=options.false,
        recipe=options.recipe,
        folds=options.folds,
        rfecv=options.rfecv,
        grid_search=options.grid_search,
        allow_noncanonical=options.allow_noncanonical,
        seed=options.seed,
        threads=options.threads,
    )
    save_model(model, options.output)


main = Command(
    "intron-train",
    "Train an intron model for another species or other evidence.",
    "rnafate intron-train flybase.gtf --genome dm6.fa -o fly.model",
    add_options,
    run,
    seeded=True,
)
