"""rnafate motifs"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.input_options import add_transcript_options, transcript_keywords
from rnafate.cli.options import COUNT, SHARE, Options, add_plot_format, bounded, input_paths, keywords


def add_options(add: Options) -> None:
    add_transcript_options(add)
    add.input("--features", "TSV", "features.tsv from explain", required=True)
    add.output("-o", "DIR", "the folder to write into", required=True)
    add_plot_format(add)
    add.number("--logos", "N", bounded(int, 0), 10, "logos for each label")
    add.number(
        "--max-mb", "MB", bounded(float, 0.001), 30, "sample the transcripts down to this many million bases"
    )

    group = add.group("assembly")
    group.number("--max-gap", "NT", bounded(int, 0, 20), 1, "join k-mers at most this far apart")
    group.number("--min-support", "N", COUNT, 3, "the fewest transcripts that must share a motif")
    group.number("--min-length", "NT", bounded(int, 3, 30), 7, "of a motif")
    group.flag("--no-flanks", "do not add conserved bases beside the k-mers")

    group = add.group("association")
    group.input("--labels", "TABLE", "test each motif against these labels (default: against chance)")
    group.flag(
        "--held-out", "neither train nor explain saw these labels, so correct only for the motifs found"
    )
    group.number("--fdr", "Q", SHARE, 0.05, "keep the motifs up to this false discovery rate")

    group = add.group("proteins")
    group.input(
        "--database", "PWMS", "MEME, CISBP-RNA or ATtRACT motifs (default: bundled, from Ray et al. 2013)"
    )
    group.text("--species", "NAME", "use only this species of CISBP-RNA or ATtRACT, such as Homo_sapiens")
    group.number("--match-fdr", "Q", SHARE, 0.1, "of a Tomtom match")
    group.number("--min-overlap", "NT", COUNT, 5, "of a Tomtom match")
    group.input("--gene-sets", "GMT", "test the matched proteins against these sets")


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
        )
