"""The evidence options that the commands on introns share."""

import argparse
from dataclasses import fields
from typing import TYPE_CHECKING

from rnafate.cli.command import InputPath

if TYPE_CHECKING:
    from rnafate.introns.evidence.gather import EvidenceFiles


def add_evidence_options(parser: argparse.ArgumentParser, annotation: bool = True) -> None:
    """`annotation` is False for a command that declares its own --annotation."""
    group = parser.add_argument_group("evidence (all optional)")
    if annotation:
        group.add_argument(
            "--annotation",
            type=InputPath,
            metavar="REFERENCE",
            help="the reference annotation: GTF, GFF3 or BED12",
        )
    group.add_argument(
        "--junctions",
        type=InputPath,
        action="append",
        default=[],
        metavar="FILE",
        help="read support: STAR, regtools, BED, recount3/Snaptron or BAM; repeat for more files",
    )
    repeats = group.add_mutually_exclusive_group()
    repeats.add_argument(
        "--repeats", type=InputPath, metavar="FILE", help="RepeatMasker .out, UCSC rmsk, BED or GFF"
    )
    repeats.add_argument(
        "--soft-masked", action="store_true", help="take the genome's lower-case bases as the repeats"
    )
    group.add_argument("--phylop", type=InputPath, metavar="BIGWIG", help="phyloP conservation")
    group.add_argument("--phastcons", type=InputPath, metavar="BIGWIG", help="phastCons conservation")
    group.add_argument(
        "--maxentscan", type=InputPath, metavar="DIR", help="your copy of the MaxEntScan tables"
    )


def evidence_files(options: argparse.Namespace) -> "EvidenceFiles":
    from rnafate.introns.evidence.gather import EvidenceFiles

    return EvidenceFiles(**{field.name: getattr(options, field.name) for field in fields(EvidenceFiles)})
