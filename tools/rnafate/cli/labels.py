"""rnafate labels"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.options import SHARE, Options, bounded, keywords


def _add_enrichment(add: Options) -> None:
    group = add.group("the rule enrichment, for results from DESeq2, edgeR or limma")
    group.text(
        "--name",
        "COMPARTMENT",
        "Name the compartment or fraction of each TABLE. Give the option once for each, in order, with "
        "'' to skip one. By default the name comes from the header or the file's name.",
        action="append",
    )
    group.number(
        "--min-log2fc",
        "X",
        bounded(float, 0),
        None,
        "Call an RNA enriched only if its log2 fold change is at least this. By default any change "
        "above 0 counts; RNAlight used 0.75.",
    )
    group.number(
        "--max-padj",
        "P",
        SHARE,
        None,
        "Require an adjusted p-value under this, here and for the rule counts. The default is 0.05, and "
        "1 ignores the p-values.",
    )
    group.flag(
        "--collapse",
        "Write a single label, nuclear (1) or cytoplasmic (0). By default there is one for each compartment.",
    )
    group.flag(
        "--keep-unenriched",
        "Keep the RNAs that are enriched in no compartment, as negatives. By default they are left out.",
    )


def _add_bounds(group: Options, measure: str, nuclear: float, cytoplasmic: float) -> None:
    what = "mean CNRCI" if measure == "rci" else "cytoplasmic share"
    for side, word, default in (("nuclear", "under", nuclear), ("cytoplasmic", "over", cytoplasmic)):
        group.number(
            f"--{side}-{measure}",
            "X",
            bounded(float, 0, 1) if measure == "ratio" else float,
            default,
            f"Call an RNA {side} if its {what} is {word} this.",
        )


def add_options(add: Options) -> None:
    add.describe(
        "It reads the results of a fractionation or proximity-labelling experiment. It writes a table with "
        "one row for each gene or transcript, in which each label is 1 (yes), 0 (no) or NA (unknown)."
    )
    add.input(
        "tables",
        "TABLE",
        "Tables of read counts or FPKMs, results from DESeq2, edgeR or limma, or lncATLAS's table. "
        "Several tables are merged into one set of labels.",
        nargs="+",
    )
    add.choice(
        "--rule",
        ("auto", "enrichment", "rci", "fraction-ratio", "counts"),
        "Choose how a table is turned into labels. Give the option once for all tables, or once for "
        "each. The default, auto, chooses by each table's columns.",
        action="append",
    )
    add.input(
        "--samples",
        "TABLE",
        "A table with the columns sample and fraction. It is needed for read counts if the samples' "
        "names do not say which fraction each is from.",
    )
    for side in ("nuclear", "cytoplasmic"):
        add.text(
            f"--{side}",
            "NAME",
            f"Treat this compartment or fraction as {side}, whatever its name suggests. "
            "Repeat the option for more names.",
            action="append",
        )
    add.input(
        "--annotation",
        "FILE",
        "Use this GTF or GFF3 file to label one transcript of each gene: the most abundant if that is "
        "known, and otherwise the canonical one. By default the ids stay as they are.",
    )
    add.input(
        "--abundances",
        "TABLE",
        "Choose each gene's transcript by the abundances in this table, as from salmon, kallisto or "
        "RSEM. It needs --annotation. Repeat the option for more files.",
        action="append",
    )
    add.output("-o", "FILE", "Write the table of labels to this file. By default it goes to standard output.")
    _add_enrichment(add)
    rci = add.group("the rule rci, for lncATLAS's cytoplasmic/nuclear concentration index (CNRCI)")
    _add_bounds(rci, "rci", -2, 0)
    rci.text(
        "--exclude-cell-line",
        "NAME",
        "Leave this cell line out of the mean, and repeat the option for more. By default H1 is left "
        "out; give none to keep them all.",
        action="append",
    )
    ratio = add.group("the rules counts and fraction-ratio (FPKMs), by cytoplasmic / (cytoplasmic + nuclear)")
    _add_bounds(ratio, "ratio", 0.4, 0.6)
    ratio.number(
        "--min-fpkm",
        "X",
        bounded(float, 0),
        1,
        "With fraction-ratio, label an RNA only if it reaches this FPKM in at least one fraction.",
    )


@command(
    "Turn your experiment's tables into labels for train and evaluate.",
    "rnafate labels featurecounts.txt --annotation genes.gtf -o labels.tsv\n"
    "rnafate labels nucleus.csv cytosol.csv --annotation genes.gtf -o labels.tsv",
    add_options,
)
def main(options: argparse.Namespace) -> None:
    from rnafate.formats.tables.tsv import from_frame, write_tsv
    from rnafate.localization.labelling.tables import make_labels

    lists = {"names": options.name or (), "exclude_cell_lines": options.exclude_cell_line}
    labels = make_labels(options.tables, **keywords(options, make_labels, **lists))
    write_tsv([from_frame(labels)], options.output)
