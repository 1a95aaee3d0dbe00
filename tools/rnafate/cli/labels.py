"""rnafate labels"""

import argparse

from rnafate.cli.command import command
from rnafate.cli.options import SHARE, Options, bounded, keywords


def _add_enrichment(add: Options) -> None:
    group = add.group("rule enrichment (DESeq2, edgeR or limma results)")
    group.text(
        "--name",
        "COMPARTMENT",
        "once for each TABLE, in order; '' skips one (default: from the header or the file's name)",
        action="append",
    )
    group.number(
        "--min-log2fc",
        "X",
        bounded(float, 0),
        None,
        "the least log2 fold change (default: any above 0; RNAlight's is 0.75)",
    )
    group.number(
        "--max-padj",
        "P",
        SHARE,
        None,
        "the adjusted p-value must be under this; 1 ignores p-values (default: 0.05)",
    )
    group.flag("--collapse", "write one label, nuclear (1) or cytoplasmic (0)")
    group.flag(
        "--keep-unenriched", "keep RNAs that are enriched nowhere, as negatives (default: leave them out)"
    )


def _add_bounds(group: Options, measure: str, nuclear: float, cytoplasmic: float) -> None:
    for side, word, default in (("nuclear", "under", nuclear), ("cytoplasmic", "over", cytoplasmic)):
        group.number(
            f"--{side}-{measure}",
            "X",
            bounded(float, 0, 1) if measure == "ratio" else float,
            default,
            f"{side} {word} this",
        )


def add_options(add: Options) -> None:
    add.input("tables", "TABLE", "read counts, or results such as DESeq2's; several are merged", nargs="+")
    add.choice(
        "--rule",
        ("auto", "enrichment", "rci", "fraction-ratio", "counts"),
        "once, or once for each TABLE (default: auto, by each table's columns)",
        action="append",
    )
    add.input("--samples", "TABLE", "for counts: the columns sample and fraction, if the names do not say it")
    for side in ("nuclear", "cytoplasmic"):
        add.text(
            f"--{side}",
            "NAME",
            f"a compartment or fraction that is {side}, if its name does not say so; repeatable",
            action="append",
        )
    add.input(
        "--annotation",
        "FILE",
        "GTF or GFF3: label one transcript of each gene, the most abundant or else the canonical one",
    )
    add.input(
        "--abundances",
        "TABLE",
        "transcript abundances, as from salmon, kallisto or RSEM; repeatable; needs --annotation",
        action="append",
    )
    add.output("-o", "FILE", "default: standard output")
    _add_enrichment(add)
    rci = add.group("rule rci (lncATLAS's mean CNRCI over cell lines)")
    _add_bounds(rci, "rci", -2, 0)
    rci.text(
        "--exclude-cell-line",
        "NAME",
        "leave it out of the mean; repeatable; none keeps all (default: H1)",
        action="append",
    )
    ratio = add.group("rules counts and fraction-ratio (FPKMs), by cytoplasmic / (cytoplasmic + nuclear)")
    _add_bounds(ratio, "ratio", 0.4, 0.6)
    ratio.number("--min-fpkm", "X", bounded(float, 0), 1, "some fraction must have this much")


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
