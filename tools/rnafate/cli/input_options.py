"""The options that commands share: transcripts, a genome, and evidence for introns."""

import argparse
import os
from typing import TYPE_CHECKING, Any

from rnafate.cli.options import Options, keywords

if TYPE_CHECKING:
    from rnafate.introns.evidence.gather import EvidenceFiles
    from rnafate.localization.inputs import TranscriptInput


def add_transcript_options(add: Options, or_else: str = "", metavar: str = "TRANSCRIPTS") -> None:
    """`or_else` names a further kind of input that the command takes in their place."""
    add.input(
        "transcripts",
        metavar,
        f"FASTA, or an annotation (GTF, GFF3, BED12) with --genome{or_else and ', or ' + or_else}",
    )
    add.input("--annotation", "FILE", "exons and CDS of the transcripts in a FASTA file, matched by id")
    add.input("--genome", "FASTA", "the genome of an annotation")
    add.choice(
        "--rna-type",
        ("auto", "mrna", "noncoding"),
        "auto (default): as the annotation or the header says, else judged from the sequence",
        default="auto",
    )
    add_allow_noncanonical(add)


def add_recipe_options(add: Options, default: str | None) -> None:
    """Without a `default`, a table of features brings its own recipe."""
    add.choice(
        "--recipe",
        ("default", "rnalight", "rnagps"),
        "the features. default is the most accurate; rnalight and rnagps are those papers' k-mers",
        default=default,
    )
    add.choice(
        "--with",
        ("composition", "rbp", "structure"),
        "a further group of features; repeatable. structure needs ViennaRNA, and is slow",
        dest="extras",
        action="append",
        default=[],
    )


def transcript_keywords(options: argparse.Namespace) -> dict[str, Any]:
    """How the transcripts are to be read, as the library's functions take it."""
    return {
        name: getattr(options, name) for name in ("annotation", "genome", "rna_type", "allow_noncanonical")
    }


def transcript_input(options: argparse.Namespace) -> "TranscriptInput":
    from rnafate.localization.inputs import TranscriptInput

    return TranscriptInput(options.transcripts, **transcript_keywords(options))


def add_allow_noncanonical(add: Options) -> None:
    add.flag(
        "--allow-noncanonical",
        "go on even if the splice motifs say that the coordinates or the strands do not fit the genome",
    )


def add_genome_options(add: Options) -> None:
    add.input("--genome", "FASTA", "the genome, gzipped or not", required=True)
    add_allow_noncanonical(add)


def genome_file(options: argparse.Namespace) -> os.PathLike[str]:
    from rnafate.formats.genome import GenomeFile

    return GenomeFile(options.genome, options.allow_noncanonical)


def add_evidence_options(add: Options, annotation: bool = True) -> None:
    """`annotation` is False for a command that declares its own --annotation."""
    group = add.group("evidence (all optional)")
    if annotation:
        group.input("--annotation", "REFERENCE", "the reference annotation: GTF, GFF3 or BED12")
    group.input(
        "--junctions",
        "FILE",
        "read support, which can only help an intron: STAR, regtools, BED or BAM; repeat for more files",
        action="append",
        default=[],
    )
    group.input(
        "--compendium",
        "FILE",
        "read support so deep that absence counts against an intron, such as recount3; repeatable",
        action="append",
        default=[],
    )
    repeats = group.one_of()
    repeats.input("--repeats", "FILE", "RepeatMasker .out, UCSC rmsk, BED or GFF")
    repeats.flag("--soft-masked", "take the genome's lower-case bases as the repeats")
    group.input("--phylop", "BIGWIG", "phyloP conservation")
    group.input("--phastcons", "BIGWIG", "phastCons conservation")
    group.input("--maxentscan", "DIR", "your copy of the MaxEntScan tables")


def evidence_files(options: argparse.Namespace) -> "EvidenceFiles":
    from rnafate.introns.evidence.gather import EvidenceFiles

    return EvidenceFiles(**keywords(options, EvidenceFiles))
