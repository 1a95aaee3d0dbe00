"""rnafate intron-score"""

import argparse
from contextlib import ExitStack

from rnafate.cli.command import Command, InputPath, OutputPath
from rnafate.cli.genome_options import add_genome_options
from rnafate.cli.intron_options import add_evidence_options, evidence_files
from rnafate.errors import UsageError
from rnafate.introns.modes import MODES


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input",
        type=InputPath,
        metavar="INPUT",
        help="GTF, GFF3, BED, BAM, a junction table, or one intron such as chr19:1001-2000:+ (1-based)",
    )
    add_genome_options(parser)
    parser.add_argument(
        "-o", "--output", type=OutputPath, metavar="TABLE", help="the scores (default: standard output)"
    )
    parser.add_argument(
        "--mode", choices=MODES, default="standard", help="how strict the call is (default: standard)"
    )
    parser.add_argument(
        "--model",
        type=InputPath,
        metavar="MODEL",
        help="from intron-train (default: the bundled human model)",
    )
    parser.add_argument("--features", action="store_true", help="add a column for each feature")
    parser.add_argument(
        "--track", type=OutputPath, metavar="BED", help="also write the calls for a genome browser"
    )
    add_evidence_options(parser)


def run(options: argparse.Namespace) -> None:
    from rnafate.formats.output import open_output
    from rnafate.formats.tables.tsv import write_tsv
    from rnafate.introns.model import load_intron_model
    from rnafate.introns.score import score_batches
    from rnafate.introns.track import also_as_track

    if options.track == "-" and options.output in (None, "-"):
        raise UsageError("only one output can be standard output; name a file with -o")
    batches = score_batches(
        options.input,
        options.genome,
        evidence_files(options),
        load_intron_model(options.model, options.mode),
        features=options.features,
        allow_noncanonical=options.allow_noncanonical,
        threads=options.threads,
    )
    with ExitStack() as stack:
        if options.track:
            batches = also_as_track(batches, stack.enter_context(open_output(options.track)))
        write_tsv(batches, options.output)


main = Command(
    "intron-score",
    "Give each intron the probability that it is real, and call it real or artifact.",
    "rnafate intron-score assembly.gtf --genome genome.fa --annotation gencode.gtf \\\n"
    "    --junctions SJ.out.tab -o scores.tsv",
    add_options,
    run,
)
