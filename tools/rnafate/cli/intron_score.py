"""rnafate intron-score"""

import argparse
from contextlib import ExitStack

from rnafate.cli.command import command
from rnafate.cli.input_options import add_evidence_options, add_genome_options, evidence_files, genome_file
from rnafate.cli.options import Options
from rnafate.errors import UsageError
from rnafate.introns.modes import MODES


def add_options(add: Options) -> None:
    add.describe(
        "It writes a table with one row for each distinct intron: its score, its call (real or artifact), "
        "the reason for any doubt, and the action to take. Give that table to intron-correct and "
        "intron-filter. Only the genome is required, and it can be of any species."
    )
    add.input(
        "input",
        "INPUT",
        "The introns to score: a GTF, GFF3, BED or BAM file, a table of junctions, or one intron typed "
        "as chr19:1001-2000:+ (1-based). Several files are taken as samples, and give one table.",
        nargs="+",
    )
    add_genome_options(add)
    add.output(
        "-o", "TABLE", "Write the table of scores to this file. By default it goes to standard output."
    )
    add.choice(
        "--mode",
        MODES,
        "Choose how high a score must be for an intron to be called real. With the bundled model it is "
        "0.8 for high-recall, 0.9 for standard (the default) and 0.97 for high-precision.",
        default="standard",
    )
    add.flag(
        "--features", "Add a column for each feature, such as the strength of the donor and of the acceptor."
    )
    add.output(
        "--track", "BED", "Also write the introns and their calls as a BED track for a genome browser."
    )
    add.output(
        "--junc-bed",
        "BED",
        "Also write the accepted junctions, so that you can align the reads again with minimap2 --junc-bed.",
    )
    model = add.group("the model (by default the human one, adapted if it does not fit the genome)")
    model.input("--model", "MODEL", "Use this model from intron-train or --save-model, as it is.")
    model.flag("--no-adapt", "Use the human model as it is, even if it does not fit the genome.")
    model.output(
        "--save-model",
        "MODEL",
        "Also write the model that was used, so that you can score other samples with the same one.",
    )
    model.flag("--model-only", "Write only the model, and score nothing. This needs --save-model.")
    add_evidence_options(add)


@command(
    "Give each intron the probability that it is real, and say whether to keep, correct or remove it.",
    "rnafate intron-score assembly.gtf --genome genome.fa --annotation gencode.gtf \\\n"
    "    --junctions SJ.out.tab -o scores.tsv",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.formats.output import open_output
    from rnafate.formats.tables.tsv import write_tsv
    from rnafate.introns.assessment import open_scorer
    from rnafate.introns.model import load_intron_model
    from rnafate.introns.score import also_as_junctions, also_as_track, score_batches
    from rnafate.learn.model_file import model_bytes

    if options.model_only and (not options.save_model or options.output or options.track or options.junc_bed):
        raise UsageError(
            "--model-only needs --save-model, and cannot be used with --output, --track or --junc-bed"
        )
    model, files = (
        load_intron_model(options.model, options.mode),
        (genome_file(options), evidence_files(options)),
    )
    with ExitStack() as stack:
        saved, track, junctions = (
            path and stack.enter_context(open_output(path))
            for path in (options.save_model, options.track, options.junc_bed)
        )
        opened = open_scorer(options.input, *files, model, not options.no_adapt, options.threads)
        scorer, samples = stack.enter_context(opened)
        if saved:
            saved.write(model_bytes(scorer.model.stored))
        if not options.model_only:
            batches = score_batches(scorer, samples, options.features, options.threads)
            batches = also_as_track(batches, track) if track else batches
            write_tsv(also_as_junctions(batches, junctions) if junctions else batches, options.output)
