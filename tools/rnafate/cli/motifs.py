"""rnafate motifs"""

import argparse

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
        "Run explain first, and give the same transcripts here. The output folder gets motifs.tsv with the "
        "motifs and their tests, motifs.meme with their matrices, matches.tsv with the proteins whose known "
        "motifs are similar, and sequence logos."
    )
    add_transcript_options(add)
    add.input(
        "--features",
        "TSV",
        "The features.tsv that explain wrote, which says which k-mers are important.",
        required=True,
    )
    add.output("-o", "DIR", "Write the results into this folder.", required=True)
    add_plot_format(add)
    add.number(
        "--logos", "N", bounded(int, 0), 10, "Draw sequence logos for this many of each label's first motifs."
    )
    add.number(
        "--max-mb",
        "MB",
        bounded(float, 0.001),
        30,
        "If the transcripts add up to more than this many million bases, use a random sample of that size.",
    )

    group = add.group("building the motifs")
    group.number(
        "--max-gap", "NT", bounded(int, 0, 20), 1, "Join k-mers that lie at most this many nucleotides apart."
    )
    group.number(
        "--min-support", "N", COUNT, 3, "Keep a motif only if at least this many transcripts share it."
    )
    group.number(
        "--min-length",
        "NT",
        bounded(int, 3, 30),
        7,
        "Keep a motif only if it is at least this many nucleotides long.",
    )
    group.flag(
        "--no-flanks",
        "Build motifs from the important k-mers alone. By default a neighbouring base is added if it is "
        "unusually common beside them.",
    )

    group = add.group("testing the motifs")
    group.input(
        "--labels",
        "TABLE",
        "Test whether each motif goes with the labels in this table. By default the test is whether it "
        "is more common than chance would make it.",
    )
    group.flag(
        "--held-out",
        "State that neither train nor explain saw these labels. The p-values are then corrected only "
        "for the motifs that were found, which gives the test more power.",
    )
    group.number(
        "--fdr",
        "Q",
        SHARE,
        0.05,
        "Keep the motifs up to this false discovery rate, or give 1 to list every candidate.",
    )

    group = add.group("matching the motifs to proteins")
    group.input(
        "--database",
        "PWMS",
        "Compare the motifs with the known ones in this MEME, CISBP-RNA or ATtRACT database. The "
        "default is the bundled human motifs of Ray et al. 2013.",
    )
    add_species(group)
    group.number(
        "--match-fdr", "Q", SHARE, 0.1, "Report a match to a known motif up to this false discovery rate."
    )
    group.number(
        "--min-overlap",
        "NT",
        COUNT,
        5,
        "Report a match to a known motif only if the two overlap by at least this many nucleotides.",
    )
    group.input(
        "--gene-sets",
        "GMT",
        "Test whether the matched proteins are enriched in each gene set of this GMT file.",
    )


@command(
    "Assemble important k-mers into motifs, test them and match them to RNA-binding proteins.",
    "rnafate motifs transcripts.fa --features explained/features.tsv --labels labels.tsv -o motifs",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.formats.motifs.motif import meme_text
    from rnafate.formats.output import output_folder
    from rnafate.formats.tables.tsv import write_frames
    from rnafate.interpret.motifs.assembly import MotifRules
    from rnafate.interpret.motifs.run import find_motifs
    from rnafate.report.plots.logos import draw_logos

    with output_folder(options.output, "motifs", input_paths(options)) as folder:
        rules = MotifRules(**keywords(options, MotifRules, flanks=not options.no_flanks))
        given = keywords(
            options, find_motifs, rules=rules, max_fdr=options.fdr, **transcript_keywords(options)
        )
        found = find_motifs(options.transcripts, options.features, **given)
        write_frames(vars(found), folder)
        (folder / "motifs.meme").write_text(meme_text(found.matrices))
        draw_logos(
            found.motifs.groupby("label").head(options.logos),
            found.matrices,
            folder / "logos",
            options.plot_format,
            options.threads,
        )
