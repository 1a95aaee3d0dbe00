"""rnafate intron-score"""

import argparse
from contextlib import ExitStack

from rnafate.cli.command import command
from rnafate.cli.input_options import add_evidence_options, add_genome_options, evidence_files, genome_file
from rnafate.cli.options import Options
from rnafate.introns.modes import MODES


def add_options(add: Options) -> None:
    add.input(
        "input",
        "INPUT",
        "GTF, GFF3, BED, BAM, a junction table, or one intron such as chr19:1001-2000:+ (1-based)",
    )
    add_genome_options(add)
    add.output("-o", "TABLE", "the scores (default: standard output)")
    add.choice("--mode", MODES, "how strict the call is (default: standard)", default="standard")
    add.input("--model", "MODEL", "from intron-train (default: the bundled human model)")
    add.flag("--features", "add a column for each feature")
    add.output("--track", "BED", "also write the calls for a genome browser")
    add_evidence_options(add)


@command(
    "Give each intron the probability that it is real, and call it real or artifact.",
    "rnafate intron-score assembly.gtf --genome genome.fa --annotation gencode.gtf \\\n"
    "    --junctions SJ.out.tab -o scores.tsv",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.formats.output import open_output
    from rnafate.formats.tables.tsv import write_tsv
    from rnafate.introns.model import load_intron_model
    from rnafate.introns.score import also_as_track, score_batches

    model, genome = load_intron_model(options.model, options.mode), genome_file(options)
    batches = score_batches(
        options.input, genome, evidence_files(options), model, options.features, options.threads
    )
    with ExitStack() as stack:
        if options.track:
            batches = also_as_track(batches, stack.enter_context(open_output(options.track)))
        write_tsv(batches, options.output)
