"""rnafate ablate"""

import argparse
import logging

from rnafate.cli.command import command
from rnafate.cli.input_options import add_transcript_options, transcript_keywords
from rnafate.cli.options import (
    COUNT,
    SHARE,
    Options,
    add_plot_format,
    add_species,
    bounded,
    input_paths,
    keywords,
)


def add_options(add: Options) -> None:
    add.describe(
        "Masking replaces bases with N. The output folder gets changes.tsv with the effect on each RNA, "
        "tests.tsv with a summary and a test of each change, and plots. The results describe the model, so "
        "they suggest experiments and do not replace them."
    )
    add_transcript_options(add)
    add.input("--model", "FILE", "Use this model from train. The default is the bundled human model.")
    add.input(
        "--labels",
        "TABLE",
        "Sort the RNAs into positives and negatives by this table of labels. By default the model's own "
        "calls are used.",
    )
    add.output("-o", "DIR", "Write the results into this folder.", required=True)
    add.text(
        "--id",
        "ID",
        "Change only this RNA, or the RNAs of this gene. Repeat the option for more. By default every "
        "RNA is changed.",
        action="append",
    )
    add.text(
        "--label",
        "NAME",
        "Test only this label of the model, such as nuclear. Repeat the option for more. By default "
        "every label is tested.",
        action="append",
        default=[],
    )
    add_plot_format(add)
    add.number("--fdr", "Q", SHARE, 0.05, "Report a change as significant up to this false discovery rate.")

    group = add.group("what to change (choose one)").one_of(required=True)
    group.flag("--segments", "Mask the 5' UTR, the CDS and the 3' UTR in turn.")
    group.input(
        "--motifs",
        "TSV",
        "Mask every match of the motifs in this table, such as the motifs.tsv that the motifs command "
        "writes.",
    )
    group.input(
        "--pwms",
        "FILE",
        "Mask the binding sites of each protein in this MEME, CISBP-RNA or ATtRACT database. Without a "
        "file, the bundled motifs of Ray et al. 2013 are used.",
        nargs="?",
        const=True,
    )
    group.flag("--windows", "Slide a mask along each RNA, to find the stretch that matters most.")
    group.input(
        "--retained-introns",
        "RMATS",
        "Retain each intron of this rMATS table of retained introns in turn. Without a file, each "
        "intron of the annotation is retained. This needs --genome.",
        nargs="?",
        const=True,
    )
    group.input(
        "--variants",
        "VCF",
        "Apply each variant or deletion of this VCF file in turn. This needs --genome. The results have "
        "not been validated against measured effects.",
    )

    group = add.group("with --motifs")
    group.number("--top", "N", COUNT, 10, "Mask this many of the first motifs of each label.")
    group.number(
        "--random-sets",
        "N",
        bounded(int, 0, 100_000),
        1000,
        "Compare the motifs with this many sets of random motifs.",
    )
    group.number(
        "--sample",
        "N",
        bounded(int, 3),
        50,
        "Make each comparison with the random sets on at most this many RNAs.",
    )

    group = add.group("with --pwms")
    add_species(group)
    group.number(
        "--min-score",
        "SHARE",
        SHARE,
        0.9,
        "Count a match as a site if it reaches this share of the motif's best possible score.",
    )
    group.number(
        "--large-drop",
        "P",
        SHARE,
        0.01,
        "Flag a motif if masking it lowers the probability of the positive RNAs by at least this much "
        "on average.",
    )
    group.number(
        "--consistent-drop",
        "SHARE",
        SHARE,
        72 / 366,
        "Flag a motif if the positive RNAs whose probability falls make up at least this share of all "
        "scored RNAs. The default is RNA-GPS's 72/366, about 0.197.",
    )

    group = add.group("with --windows")
    group.number("--window", "NT", COUNT, 100, "Mask this many nucleotides at a time.")
    group.number(
        "--step",
        "NT",
        COUNT,
        None,
        "Move the mask by this many nucleotides each time. The default is a quarter of --window.",
    )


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
