"""rnafate ablate"""

import argparse
import logging

from rnafate.cli.command import command
from rnafate.cli.input_options import add_transcript_options, transcript_keywords
from rnafate.cli.options import COUNT, SHARE, Options, add_plot_format, bounded, input_paths, keywords


def add_options(add: Options) -> None:
    add_transcript_options(add)
    add.input("--model", "FILE", "from train (default: the bundled human model)")
    add.input("--labels", "TABLE", "which RNAs are positive (default: as predicted)")
    add.output("-o", "DIR", "the folder to write into", required=True)
    add.text("--id", "ID", "change only this RNA, or this gene's (repeatable; default: all)", action="append")
    add.text("--label", "NAME", "of the model; repeatable (default: all)", action="append", default=[])
    add_plot_format(add)
    add.number("--fdr", "Q", SHARE, 0.05, "of a significant change")

    group = add.group("what to change (one of)").one_of(required=True)
    group.flag("--segments", "mask the 5' UTR, the CDS and the 3' UTR in turn")
    group.input("--motifs", "TSV", "mask the motifs of a motifs.tsv")
    group.input(
        "--pwms",
        "FILE",
        "mask the sites of each MEME, CISBP-RNA or ATtRACT matrix (default: bundled, Ray et al. 2013)",
        nargs="?",
        const=True,
    )
    group.flag("--windows", "slide a mask along each RNA")
    group.input(
        "--retained-introns",
        "RMATS",
        "leave in each intron of an rMATS RI table (default: of the annotation); needs --genome",
        nargs="?",
        const=True,
    )
    group.input("--variants", "VCF", "apply each variant or deletion (unvalidated); needs --genome")

    group = add.group("motifs")
    group.number("--top", "N", COUNT, 10, "motifs of each label to mask")
    group.number(
        "--random-sets", "N", bounded(int, 0, 100_000), 1000, "sets of random motifs to compare with"
    )
    group.number(
        "--sample", "N", bounded(int, 3), 50, "RNAs that each comparison with random sets is made on"
    )

    group = add.group("PWMs")
    group.text("--species", "NAME", "use only this species of CISBP-RNA or ATtRACT")
    group.number("--min-score", "SHARE", SHARE, 0.9, "of the best score")
    group.number("--large-drop", "P", SHARE, 0.01, "mean drop to flag")
    group.number(
        "--consistent-drop",
        "SHARE",
        SHARE,
        72 / 366,
        "flag a drop in this share of the RNAs (default: 72/366, about 0.197)",
    )

    group = add.group("windows")
    group.number("--window", "NT", COUNT, 100, "the mask's width")
    group.number("--step", "NT", COUNT, None, "between windows (default: a quarter of --window)")


@command(
    "Mask part of each RNA, retain an intron or apply a variant, and see how the prediction changes.",
    "rnafate ablate transcripts.fa --segments -o segments\n"
    "rnafate ablate transcripts.fa --windows --id ENST00000316448 -o windows\n"
    "rnafate ablate annotation.gtf --genome genome.fa --retained-introns RI.MATS.JCEC.txt -o introns",
    add_options,
    seeded=True,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.formats.output import output_folder
    from rnafate.formats.tables.tsv import write_frames
    from rnafate.interpret.ablate.run import ablate
    from rnafate.interpret.ablate.settings import AblationSettings
    from rnafate.report.plots.ablation import draw_ablation
    from rnafate.report.sections.ablation_findings import ablation_findings

    given = {"motifs": options.motifs, "pwms": options.pwms, "introns": options.retained_introns}
    given |= {
        "segments": options.segments or None,
        "windows": options.windows or None,
        "variants": options.variants,
    }
    ((method, source),) = [(name, value) for name, value in given.items() if value is not None]
    with output_folder(options.output, "ablate", input_paths(options)) as folder:
        settings = AblationSettings(**keywords(options, AblationSettings))
        chosen = keywords(options, ablate, ids=options.id, settings=settings, **transcript_keywords(options))
        found = ablate(options.transcripts, method, None if source is True else source, **chosen)
        write_frames(vars(found), folder)
        draw_ablation(found.changes, found.tests, found.random_sets, options.fdr, folder, options.plot_format)
    for sentence in ablation_findings(found.tests, options.fdr):
        logging.getLogger(__name__).info("%s", sentence)
