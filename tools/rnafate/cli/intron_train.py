"""rnafate intron-train"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.input_options import add_evidence_options, add_genome_options, evidence_files
from rnafate.cli.options import Options, bounded, keywords
from rnafate.introns.modes import RECIPES


def add_options(add: Options) -> None:
    add.input("real", "REAL", "real introns: an annotation, BED or junctions")
    add.input(
        "--false",
        "FILE",
        "false introns, as from intron-simulate (optional: decoys are drawn too); repeat for more files",
        action="append",
        default=[],
    )
    add_genome_options(add)
    add.output("-o", "MODEL", "the model file", required=True)
    add.choice("--recipe", RECIPES, "ion is IntronOrNot's XGBoost recipe", default="default")
    add.number("--folds", "N", bounded(int, 2, 20), 5, "most folds of chromosomes to cross-validate on")
    add.flag("--rfecv", "with ion: choose features by recursive elimination")
    add.flag("--grid-search", "with ion: try its 1,296 settings, which is slow")
    add_evidence_options(add)


@command(
    "Train an intron model with other evidence, or with your own false introns.",
    "rnafate intron-train flybase.gtf --genome dm6.fa -o fly.model",
    add_options,
    seeded=True,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.introns.training.train import train_intron_model
    from rnafate.learn.model_file import save_model

    given = keywords(options, train_intron_model, evidence=evidence_files(options))
    save_model(train_intron_model(options.real, options.genome, **given), options.output)
