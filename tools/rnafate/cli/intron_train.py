"""rnafate intron-train"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.input_options import add_evidence_options, add_genome_options, evidence_files
from rnafate.cli.options import Options, bounded, keywords
from rnafate.introns.modes import RECIPES


def add_options(add: Options) -> None:
    add.describe(
        "It writes a model file for intron-score --model, and prints the model's cross-validated accuracy. "
        "You do not need it just to score another species, since intron-score adapts its own model."
    )
    add.input(
        "real",
        "REAL",
        "The real introns to learn from, as an annotation, a BED file or a table of junctions. At least "
        "100 are needed, and a whole annotation is best.",
    )
    add.input(
        "--false",
        "FILE",
        "Also learn from these false introns, such as intron-simulate writes. Repeat the option for more "
        "files. Without it, the only false introns are decoys drawn from the genome.",
        action="append",
        default=[],
    )
    add_genome_options(add)
    add.output("-o", "MODEL", "Write the model to this file.", required=True)
    add.choice(
        "--recipe",
        RECIPES,
        "Choose the method. The default is rnafate's own, and ion is the XGBoost method of IntronOrNot.",
        default="default",
    )
    add.number(
        "--folds",
        "N",
        bounded(int, 2, 20),
        5,
        "Divide the chromosomes into at most this many folds for cross-validation.",
    )
    add.flag(
        "--rfecv",
        "Drop the least useful feature again and again, and keep the set with the best AUROC. This "
        "needs --recipe ion.",
    )
    add.flag(
        "--grid-search",
        "Try IntronOrNot's 1,296 settings and keep the best, which can take hours. This needs --recipe ion.",
    )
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
