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
    add.describe(
        "The output folder gets features.tsv, which ranks the features for the whole set, and plots. The "
        "default method also writes each record's own contributions and, for RNAs, causes.tsv with the "
        "reasons in plain words. These are the model's reasons, and not proof of a mechanism."
    )
    add_transcript_options(
        add, or_else="a table from featurize, or introns in any form that intron-score reads", metavar="INPUT"
    )
    add.output("-o", "DIR", "Write the results into this folder.", required=True)
    add.input(
        "--model",
        "FILE",
        "Explain this model from train or intron-train. The default is the bundled model for "
        "transcripts or for introns, whichever the input holds.",
    )
    add.choice(
        "--method",
        ("shap", "permutation"),
        "The default, shap, divides each prediction among the features. The method permutation shuffles "
        "each feature and measures the accuracy that is lost, which needs --labels.",
        default="shap",
    )
    add.text(
        "--label",
        "NAME",
        "Explain only this label of the model, such as nuclear. Repeat the option for more. By default "
        "every label is explained.",
        action="append",
        default=[],
    )
    add.number(
        "--min-pcc",
        "R",
        SHARE,
        0.5,
        "Say that a feature acts toward or away from a label only if the Pearson correlation between "
        "its value and its effect is stronger than this.",
    )
    add_plot_format(add)
    add.flag("--no-plots", "Write only the tables, and draw no plots.")

    group = add.group("with --method shap")
    group.text(
        "--record",
        "ID",
        "Explain this transcript or intron, or this gene's transcripts, in detail. Repeat the option "
        "for more. By default each label's most and least likely records are chosen.",
        action="append",
        default=[],
    )
    group.number(
        "--top",
        "N",
        top,
        10,
        "List this many of each record's largest contributions, or give all to list every one.",
    )
    group.number(
        "--min-z",
        "Z",
        bounded(float, -100, 100),
        1.96,
        "Call a feature important if it has a direction and the Z-score of its importance is above this.",
    )

    group = add.group("with --method permutation")
    group.input(
        "--labels",
        "TABLE",
        "The true labels, against which accuracy is measured. Use records that the model was not trained on.",
    )
    group.number("--shuffles", "N", bounded(int, 2, 1000), 15, "Shuffle each feature this many times.")
    group.number(
        "--max-z",
        "Z",
        bounded(float, -100, 0),
        -2,
        "Call a feature important if the change in AUROC from shuffling it has this Z-score or a lower one.",
    )
    group.number(
        "--max-records",
        "N",
        bounded(int, 2),
        5000,
        "If more records than this have labels, use a random sample of this many.",
    )

    group = add.group("explaining introns")
    group.flag(
        "--introns",
        "Explain the introns of an annotation, and not its transcripts. In that case --annotation is "
        "the reference annotation, as in intron-score.",
    )
    group.choice(
        "--mode",
        MODES,
        "Give the mode that you gave intron-score. The default is standard.",
        default="standard",
    )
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

            write_tsv(
                [draw_explanation(summaries, folder, options.plot_format, options.threads)],
                folder / "plots.tsv",
            )
