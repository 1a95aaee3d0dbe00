"""rnafate intron-score"""

import argparse
from contextlib import ExitStack

from rnafate.cli.command import command
from rnafate.cli.input_options import add_evidence_options, add_genome_options, evidence_files, genome_file
from rnafate.cli.options import Options
from rnafate.errors import UsageError
from rnafate.introns.modes import MODES


def add_options(add: Options) -> None:
    add.input(
        "input",
        "INPUT",
        "GTF, GFF3, BED, BAM, a junction table, or one intron such as chr19:1001-2000:+ (1-based); "
        "several files are samples, and give one table",
        nargs="+",
    )
    add_genome_options(add)
    add.output("-o", "TABLE", "the scores (default: standard output)")
    add.choice("--mode", MODES, "how strict the call is (default: standard)", default="standard")
    add.flag("--features", "add a column for each feature")
    add.output("--track", "BED", "also write the calls for a genome browser")
    add.output("--junc-bed", "BED", "also write the accepted junctions, for minimap2's option of that name")
    model = add.group("the model (by default the human one, adapted if it does not fit the genome)")
    model.input("--model", "MODEL", "from intron-train or --save-model")
    model.flag("--no-adapt", "use the human model whatever the genome")
    model.output("--save-model", "MODEL", "also write the model that was used")
    model.flag("--model-only", "with --save-model: write the model, and score nothing")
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
        raise UsageError("--model-only needs --save-model, and writes nothing else")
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
