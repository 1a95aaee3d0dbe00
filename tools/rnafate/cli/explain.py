"""rnafate explain"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.input_options import (
    add_evidence_options,
    add_transcript_options,
    evidence_files,
    transcript_input,
)
from rnafate.cli.options import SHARE, Options, add_plot_format, bounded, input_paths, keywords
from rnafate.introns.modes import MODES


def top(text: str) -> int | None:
    if text != "all" and not (text.isdecimal() and int(text)):
        raise argparse.ArgumentTypeError(f"must be 1 or more, or all, not {text}")
    return None if text == "all" else int(text)


def add_options(add: Options) -> None:
    add_transcript_options(
        add, or_else="a table from featurize; or introns, as intron-score takes them", metavar="INPUT"
    )
    add.output("-o", "DIR", "the folder to write into", required=True)
    add.input("--model", "FILE", "from train or intron-train (default: the bundled)")
    add.choice("--method", ("shap", "permutation"), "default: shap", default="shap")
    add.text("--label", "NAME", "of the model; repeatable (default: all)", action="append", default=[])
    add.number(
        "--min-pcc", "R", SHARE, 0.5, "the correlation with its effect above which a feature has a direction"
    )
    add_plot_format(add)
    add.flag("--no-plots", "write only the tables")

    group = add.group("shap")
    group.text(
        "--record",
        "ID",
        "draw this record, or this gene's; repeatable (default: each label's most and least likely)",
        action="append",
        default=[],
    )
    group.number("--top", "N", top, 10, "contributions listed per record, or all")
    group.number(
        "--min-z",
        "Z",
        bounded(float, -100, 100),
        1.96,
        "an important feature has a direction and a higher Z-score",
    )

    group = add.group("permutation")
    group.input("--labels", "TABLE", "the true labels, of records not used in training")
    group.number("--shuffles", "N", bounded(int, 2, 1000), 15, "of a feature")
    group.number(
        "--max-z",
        "Z",
        bounded(float, -100, 0),
        -2,
        "an important feature's change in AUROC has this z-score or less",
    )
    group.number("--max-records", "N", bounded(int, 2), 5000, "sample the labelled records down to this many")

    group = add.group("introns")
    group.flag(
        "--introns",
        "explain an annotation's introns, not its transcripts; --annotation is then the reference",
    )
    group.choice("--mode", MODES, "as in intron-score (default: standard)", default="standard")
    add_evidence_options(add, annotation=False)


@command(
    "Say what decides a model's predictions, for a set and for each transcript or intron.",
    "rnafate explain transcripts.fa --label nuclear -o explained\n"
    "rnafate explain chr19:1001-2000:+ --genome genome.fa -o explained",
    add_options,
    seeded=True,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.formats.output import output_folder
    from rnafate.formats.tables.tsv import write_tsv
    from rnafate.interpret.explain.run import explanation_tables, subject_of, write_tables
    from rnafate.interpret.explain.settings import ExplainSettings, ImportanceRules

    rules = ImportanceRules(options.min_pcc, options.min_z, options.max_z)
    settings = ExplainSettings(
        **keywords(options, ExplainSettings, records=options.record, top=options.top, thresholds=rules)
    )
    given, evidence = transcript_input(options), evidence_files(options)
    with output_folder(options.output, "explain", input_paths(options)) as folder:
        subject = subject_of(given, options.model, options.introns, evidence, options.mode)
        summaries = write_tables(explanation_tables(subject, settings), folder)
        if not options.no_plots:
            from rnafate.report.plots.explanation import draw_explanation

            write_tsv([draw_explanation(summaries, folder, options.plot_format)], folder / "plots.tsv")
