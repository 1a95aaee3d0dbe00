"""rnafate explain"""

import argparse
from pathlib import Path

from rnafate.cli.command import Command, InputPath, OutputPath, bounded
from rnafate.cli.intron_options import add_evidence_options, evidence_files
from rnafate.cli.transcript_options import add_transcript_options, transcript_input
from rnafate.errors import UsageError
from rnafate.introns.modes import MODES

TABLES = ("features", "records", "contributions", "beeswarm", "waterfalls", "tracks", "positions", "plots")
PLOTS = ("bar", "beeswarm", "positions", "waterfall", "track")
OWNED = (*(f"{name}.tsv" for name in TABLES), *(f"plots/{kind}_*.png" for kind in PLOTS))


def top(text: str) -> int | None:
    if text != "all" and not (text.isdecimal() and int(text)):
        raise argparse.ArgumentTypeError(f"must be 1 or more, or all, not {text}")
    return None if text == "all" else int(text)


def add_options(parser: argparse.ArgumentParser) -> None:
    add_transcript_options(
        parser, or_else="a table from featurize; or introns, as intron-score takes them", metavar="INPUT"
    )
    add = parser.add_argument
    add("-o", "--output", type=OutputPath, required=True, metavar="DIR", help="the folder to write into")
    add("--model", type=InputPath, metavar="FILE", help="from train or intron-train (default: the bundled)")
    add("--method", choices=("shap", "permutation"), default="shap", help="default: shap")
    add(
        "--label", action="append", default=[], metavar="NAME", help="of the model; repeatable (default: all)"
    )
    add(
        "--min-pcc",
        type=bounded(float, 0, 1),
        default=0.5,
        metavar="R",
        help="the correlation with its effect above which a feature has a direction (default: 0.5)",
    )
    add("--no-plots", action="store_true", help="write only the tables")

    add = parser.add_argument_group("shap").add_argument
    add(
        "--record",
        action="append",
        default=[],
        metavar="ID",
        help="draw this one's waterfall and track; repeatable (default: each label's most and least likely)",
    )
    add(
        "--top",
        type=top,
        default=10,
        metavar="N",
        help="contributions listed per record, or all (default: 10)",
    )
    add(
        "--min-z",
        type=bounded(float, -100, 100),
        default=1.96,
        metavar="Z",
        help="an important feature has a direction and a higher Z-score (default: 1.96)",
    )

    add = parser.add_argument_group("permutation").add_argument
    add("--labels", type=InputPath, metavar="TABLE", help="the true labels, of records not used in training")
    add("--shuffles", type=bounded(int, 2, 1000), default=15, metavar="N", help="of a feature (default: 15)")
    add(
        "--max-z",
        type=bounded(float, -100, 0),
        default=-2,
        metavar="Z",
        help="an important feature's change in AUROC has this z-score or less (default: -2)",
    )
    add(
        "--max-records",
        type=bounded(int, 2),
        default=5000,
        metavar="N",
        help="sample the labelled records down to this many (default: 5000)",
    )

    add = parser.add_argument_group("introns").add_argument
    add(
        "--introns",
        action="store_true",
        help="explain an annotation's introns, not its transcripts; --annotation is then the reference",
    )
    add("--mode", choices=MODES, default="standard", help="as in intron-score (default: standard)")
    add_evidence_options(parser, annotation=False)


def run(options: argparse.Namespace) -> None:
    from rnafate.formats.output import output_folder
    from rnafate.formats.tables.tsv import write_tsv
    from rnafate.interpret.explain.folder import write_tables
    from rnafate.interpret.explain.ranking import ImportanceRules
    from rnafate.interpret.explain.run import Settings, explanation_tables, subject_of

    results = {Path(options.output, f"{name}.tsv").resolve() for name in TABLES}
    for path in (options.transcripts, options.labels, *options.junctions):
        if path and Path(path).resolve() in results:
            raise UsageError(f"a result would replace the input {path}; choose another folder with -o")
    settings = Settings(
        method=options.method,
        label=options.label,
        records=options.record,
        top=options.top,
        labels=options.labels,
        shuffles=options.shuffles,
        max_records=options.max_records,
        thresholds=ImportanceRules(options.min_pcc, options.min_z, options.max_z),
        seed=options.seed,
        threads=options.threads,
    )
    given, evidence = transcript_input(options), evidence_files(options)
    with output_folder(options.output, OWNED) as folder:
        subject = subject_of(given, options.model, options.introns, evidence, options.mode)
        summaries = write_tables(explanation_tables(subject, settings), folder)
        if not options.no_plots:
            from rnafate.report.plots.explanation import draw_explanation

            write_tsv([draw_explanation(summaries, folder)], folder / "plots.tsv")


main = Command(
    "explain",
    "Show which features decide a model's predictions, for a set and for each transcript or intron.",
    "rnafate explain transcripts.fa --label nuclear -o explained\n"
    "rnafate explain chr19:1001-2000:+ --genome genome.fa -o explained",
    add_options,
    run,
    seeded=True,
)
