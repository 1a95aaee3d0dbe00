"""rnafate labels"""

import argparse

from rnafate.cli.command import Command, InputPath, OutputPath, bounded


def _add_enrichment(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("rule enrichment (DESeq2, edgeR or limma results)")
    group.add_argument(
        "--name",
        action="append",
        metavar="COMPARTMENT",
        help="once for each TABLE, in order; '' skips one (default: from the header or the file's name)",
    )
    group.add_argument(
        "--min-log2fc",
        type=bounded(float, 0),
        metavar="X",
        help="the least log2 fold change (default: any above 0; RNAlight's is 0.75)",
    )
    group.add_argument(
        "--max-padj",
        type=bounded(float, 0, 1),
        metavar="P",
        help="the adjusted p-value must be under this; 1 ignores p-values (default: 0.05)",
    )
    group.add_argument(
        "--collapse", action="store_true", help="write one label, nuclear (1) or cytoplasmic (0)"
    )
    group.add_argument(
        "--keep-unenriched",
        action="store_true",
        help="keep RNAs that are enriched nowhere, as negatives (default: leave them out)",
    )


def _add_bounds(group: "argparse._ArgumentGroup", measure: str, nuclear: float, cytoplasmic: float) -> None:
    for side, word, default in (("nuclear", "under", nuclear), ("cytoplasmic", "over", cytoplasmic)):
        group.add_argument(
            f"--{side}-{measure}",
            type=bounded(float, 0, 1) if measure == "ratio" else float,
            default=default,
            metavar="X",
            help=f"{side} {word} this (default: {default})",
        )


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "tables", nargs="+", type=InputPath, metavar="TABLE", help="experiment tables; several are merged"
    )
    parser.add_argument(
        "--rule",
        action="append",
        choices=("auto", "enrichment", "rci", "fraction-ratio"),
        help="once, or once for each TABLE (default: auto, by each table's columns)",
    )
    for side in ("nuclear", "cytoplasmic"):
        parser.add_argument(
            f"--{side}",
            action="append",
            metavar="NAME",
            help=f"a compartment or fraction that is {side}, if its name does not say so; repeatable",
        )
    parser.add_argument(
        "--annotation",
        type=InputPath,
        metavar="FILE",
        help="GTF or GFF3: label one transcript of each gene, the most abundant or else the canonical one",
    )
    parser.add_argument(
        "--abundances",
        action="append",
        type=InputPath,
        metavar="TABLE",
        help="transcript abundances, as from salmon, kallisto or RSEM; repeatable; needs --annotation",
    )
    parser.add_argument("-o", "--output", type=OutputPath, metavar="FILE", help="default: standard output")
    _add_enrichment(parser)
    rci = parser.add_argument_group("rule rci (lncATLAS's mean CNRCI over cell lines)")
    _add_bounds(rci, "rci", -2, 0)
    rci.add_argument(
        "--exclude-cell-line",
        action="append",
        metavar="NAME",
        help="leave it out of the mean; repeatable; none keeps all (default: H1)",
    )
    ratio = parser.add_argument_group("rule fraction-ratio (FPKMs: cytoplasmic / (cytoplasmic + nuclear))")
    _add_bounds(ratio, "ratio", 0.4, 0.6)
    ratio.add_argument(
        "--min-fpkm",
        type=bounded(float, 0),
        default=1,
        metavar="X",
        help="some fraction must have this much (default: 1)",
    )


def run(options: argparse.Namespace) -> None:
    from rnafate.formats.tables.tsv import from_frame, write_tsv
    from rnafate.localization.labelling.tables import make_labels

    labels = make_labels(
        options.tables,
        rule=options.rule or "auto",
        names=options.name or (),
        min_log2fc=options.min_log2fc,
        max_padj=options.max_padj,
        collapse=options.collapse,
        keep_unenriched=options.keep_unenriched,
        nuclear=options.nuclear or (),
        cytoplasmic=options.cytoplasmic or (),
        nuclear_rci=options.nuclear_rci,
        cytoplasmic_rci=options.cytoplasmic_rci,
        exclude_cell_lines=options.exclude_cell_line,
        nuclear_ratio=options.nuclear_ratio,
        cytoplasmic_ratio=options.cytoplasmic_ratio,
        min_fpkm=options.min_fpkm,
        annotation=options.annotation,
        abundances=options.abundances or (),
        threads=options.threads,
    )
    write_tsv([from_frame(labels)], options.output)


main = Command(
    "labels",
    "Turn your experiment's tables into labels for train and evaluate.",
    "rnafate labels nucleus.csv cytosol.csv --annotation genes.gtf -o labels.tsv",
    add_options,
    run,
)
