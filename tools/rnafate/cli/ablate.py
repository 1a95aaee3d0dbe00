"""rnafate ablate"""

import argparse
import logging

from rnafate.cli.command import Command, InputPath, OutputPath, bounded
from rnafate.cli.transcript_options import add_transcript_options, transcript_keywords

OWNED = ("random_sets.tsv", "ablation_*.png")


def add_options(parser: argparse.ArgumentParser) -> None:
    add_transcript_options(parser)
    add, count, share = parser.add_argument, bounded(int, 1), bounded(float, 0, 1)
    add("--model", type=InputPath, metavar="FILE", help="from train (default: the bundled human models)")
    add("--labels", type=InputPath, metavar="TABLE", help="which RNAs are positive (default: as predicted)")
    add("-o", "--output", type=OutputPath, required=True, metavar="DIR", help="the folder to write into")
    add("--id", action="append", metavar="ID", help="change only this RNA (repeatable; default: all)")
    add("--fdr", type=share, default=0.05, metavar="Q", help="of a significant change (default: 0.05)")

    add = (
        parser.add_argument_group("what to change (one of)")
        .add_mutually_exclusive_group(required=True)
        .add_argument
    )
    add("--segments", action="store_true", help="mask the 5' UTR, the CDS and the 3' UTR in turn")
    add("--motifs", type=InputPath, metavar="TSV", help="mask the motifs of a motifs.tsv")
    add(
        "--pwms",
        type=InputPath,
        nargs="?",
        const=True,
        metavar="FILE",
        help="mask the sites of each MEME, CISBP-RNA or ATtRACT matrix (default: bundled, Ray et al. 2013)",
    )
    add("--windows", action="store_true", help="slide a mask along each RNA")
    add(
        "--retained-introns",
        type=InputPath,
        nargs="?",
        const=True,
        metavar="RMATS",
        help="leave in each intron of an rMATS RI table (default: of the annotation); needs --genome",
    )

    add = parser.add_argument_group("motifs").add_argument
    add("--top", type=count, default=10, metavar="N", help="motifs of each label to mask (default: 10)")
    add(
        "--random-sets",
        type=bounded(int, 0, 100_000),
        default=1000,
        metavar="N",
        help="sets of random motifs to compare with (default: 1000)",
    )
    add(
        "--sample",
        type=bounded(int, 3),
        default=50,
        metavar="N",
        help="RNAs that each comparison with random sets is made on (default: 50)",
    )

    add = parser.add_argument_group("PWMs").add_argument
    add("--species", metavar="NAME", help="use only this species of CISBP-RNA or ATtRACT")
    add("--min-score", type=share, default=0.9, metavar="SHARE", help="of the best score (default: 0.9)")
    add("--large-drop", type=share, default=0.01, metavar="P", help="mean drop to flag (default: 0.01)")
    add(
        "--consistent-drop",
        type=share,
        default=72 / 366,
        metavar="SHARE",
        help="flag a drop in this share of the RNAs (default: 72/366, about 0.197)",
    )

    add = parser.add_argument_group("windows").add_argument
    add("--window", type=count, default=100, metavar="NT", help="the mask's width (default: 100)")
    add("--step", type=count, metavar="NT", help="between windows (default: a quarter of --window)")


def run(options: argparse.Namespace) -> None:
    from rnafate.formats.output import output_folder
    from rnafate.formats.tables.tsv import from_frame, write_tsv
    from rnafate.interpret.ablate.run import ablate
    from rnafate.interpret.ablate.settings import AblationSettings
    from rnafate.report.plots.ablation import draw_ablation
    from rnafate.report.sections.ablation_findings import ablation_findings

    given = {"motifs": options.motifs, "pwms": options.pwms, "introns": options.retained_introns}
    given |= {"segments": options.segments or None, "windows": options.windows or None}
    ((method, source),) = [(name, value) for name, value in given.items() if value is not None]
    with output_folder(options.output, OWNED) as folder:
        found = ablate(
            options.transcripts,
            method,
            None if source is True else source,
            model=options.model,
            labels=options.labels,
            **transcript_keywords(options),
            ids=options.id,
            settings=AblationSettings(**{name: getattr(options, name) for name in vars(AblationSettings())}),
            threads=options.threads,
        )
        for name, table in vars(found).items():
            if table is not None:
                write_tsv([from_frame(table)], folder / f"{name}.tsv")
        draw_ablation(found.changes, found.tests, found.random_sets, options.fdr, folder)
    for sentence in ablation_findings(found.tests, options.fdr):
        logging.getLogger(__name__).info("%s", sentence)


main = Command(
    "ablate",
    "Mask part of each RNA, or retain an intron, and see how the prediction changes.",
    "rnafate ablate transcripts.fa --segments -o segments\n"
    "rnafate ablate transcripts.fa --windows --id ENST00000316448 -o windows\n"
    "rnafate ablate annotation.gtf --genome genome.fa --retained-introns RI.MATS.JCEC.txt -o introns",
    add_options,
    run,
    seeded=True,
)
