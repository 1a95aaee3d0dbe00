"""rnafate motifs"""

import argparse

from rnafate.cli.command import Command, InputPath, OutputPath, bounded
from rnafate.cli.transcript_options import add_transcript_options, transcript_keywords

OWNED = ("gene_sets.tsv", "logos/motif_*.png")


def add_options(parser: argparse.ArgumentParser) -> None:
    add_transcript_options(parser)
    add, count, share = parser.add_argument, bounded(int, 1), bounded(float, 0, 1)
    add("--features", type=InputPath, required=True, metavar="TSV", help="features.tsv from explain")
    add("-o", "--output", type=OutputPath, required=True, metavar="DIR", help="the folder to write into")
    add("--logos", type=bounded(int, 0), default=10, metavar="N", help="logos for each label (default: 10)")
    add(
        "--max-mb",
        type=bounded(float, 0.001),
        default=30,
        metavar="MB",
        help="sample the transcripts down to this many million bases (default: 30)",
    )

    add = parser.add_argument_group("assembly").add_argument
    add(
        "--max-gap",
        type=bounded(int, 0, 20),
        default=1,
        metavar="NT",
        help="join k-mers at most this far apart (default: 1)",
    )
    add(
        "--min-support",
        type=count,
        default=3,
        metavar="N",
        help="the fewest transcripts that must share a motif (default: 3)",
    )
    add("--min-length", type=bounded(int, 3, 30), default=7, metavar="NT", help="of a motif (default: 7)")
    add("--no-flanks", action="store_true", help="do not add conserved bases beside the k-mers")

    add = parser.add_argument_group("association").add_argument
    add("--labels", type=InputPath, metavar="TABLE", help="test each motif against these labels")
    add(
        "--held-out",
        action="store_true",
        help="neither train nor explain saw these labels, so correct only for the motifs found",
    )
    add("--fdr", type=share, default=0.05, metavar="Q", help="of a significant motif (default: 0.05)")

    add = parser.add_argument_group("proteins").add_argument
    add(
        "--database",
        type=InputPath,
        metavar="PWMS",
        help="MEME, CISBP-RNA or ATtRACT motifs (default: bundled, from Ray et al. 2013)",
    )
    add(
        "--species",
        metavar="NAME",
        help="use only this species of CISBP-RNA or ATtRACT, such as Homo_sapiens",
    )
    add("--match-fdr", type=share, default=0.1, metavar="Q", help="of a Tomtom match (default: 0.1)")
    add("--min-overlap", type=count, default=5, metavar="NT", help="of a Tomtom match (default: 5)")
    add("--gene-sets", type=InputPath, metavar="GMT", help="test the matched proteins against these sets")


def run(options: argparse.Namespace) -> None:
    from rnafate.formats.motifs.motif import meme_text
    from rnafate.formats.output import output_folder
    from rnafate.formats.tables.tsv import from_frame, write_tsv
    from rnafate.interpret.motifs.assembly import MotifRules
    from rnafate.interpret.motifs.run import find_motifs
    from rnafate.report.plots.logos import draw_logos

    with output_folder(options.output, OWNED) as folder:
        found = find_motifs(
            options.transcripts,
            options.features,
            options.labels,
            **transcript_keywords(options),
            database=options.database,
            species=options.species,
            gene_sets=options.gene_sets,
            rules=MotifRules(options.max_gap, options.min_support, options.min_length, not options.no_flanks),
            held_out=options.held_out,
            max_fdr=options.fdr,
            match_fdr=options.match_fdr,
            min_overlap=options.min_overlap,
            max_mb=options.max_mb,
            threads=options.threads,
        )
        tables = {"motifs": found.motifs, "matches": found.matches, "gene_sets": found.gene_sets}
        for name, table in tables.items():
            if table is not None:
                write_tsv([from_frame(table)], folder / f"{name}.tsv")
        (folder / "motifs.meme").write_text(meme_text(found.matrices))
        draw_logos(found.motifs.groupby("label").head(options.logos), found.matrices, folder / "logos")


main = Command(
    "motifs",
    "Assemble important k-mers into motifs, test them and match them to RNA-binding proteins.",
    "rnafate motifs transcripts.fa --features explained/features.tsv --labels labels.tsv -o motifs",
    add_options,
    run,
)
