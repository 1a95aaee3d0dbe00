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
        "The transcripts, as FASTA, or as an annotation (GTF, GFF3 or BED12) together with --genome."
        + (or_else and f" You can also give {or_else}."),
    )
    add.input(
        "--annotation",
        "FILE",
        "Take the exons and the CDS of the FASTA file's transcripts from this GTF, GFF3 or BED12 file. "
        "Transcripts are matched by id.",
    )
    add.input(
        "--genome",
        "FASTA",
        "The genome from which an annotation's transcripts are spliced. It is needed when the input is "
        "an annotation.",
    )
    add.choice(
        "--rna-type",
        ("auto", "mrna", "noncoding"),
        "Treat every transcript as an mRNA, or as noncoding. The default, auto, follows the annotation "
        "or the FASTA header, and judges from the sequence where they do not say.",
        default="auto",
    )
    add_allow_noncanonical(add)


def add_recipe_options(add: Options, default: str | None) -> None:
    """Without a `default`, a table of features brings its own recipe."""
    add.choice(
        "--recipe",
        ("default", "rnalight", "rnagps"),
        (
            "Choose the set of features: rnalight and rnagps are the k-mers of the RNAlight and RNA-GPS "
            "papers, and the default set is the most accurate."
        )
        + ("" if default else " A table from featurize brings its own recipe."),
        default=default,
    )
    add.choice(
        "--with",
        ("composition", "rbp", "structure"),
        "Add base composition, the sites of RNA-binding proteins (rbp) or secondary structure to the "
        "features. Repeat the option to add several. Structure needs ViennaRNA, and is slow.",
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
        "Go on even if the splice motifs suggest that the coordinates or the strands do not fit the "
        "genome. By default that is an error.",
    )


def add_genome_options(add: Options) -> None:
    add.input("--genome", "FASTA", "The genome, as a FASTA file that may be gzipped.", required=True)
    add_allow_noncanonical(add)


def genome_file(options: argparse.Namespace) -> os.PathLike[str]:
    from rnafate.formats.genome import GenomeFile

    return GenomeFile(options.genome, options.allow_noncanonical)


def add_evidence_options(add: Options, annotation: bool = True) -> None:
    """`annotation` is False for a command that declares its own --annotation."""
    group = add.group("evidence (all optional)")
    if annotation:
        group.input(
            "--annotation",
            "REFERENCE",
            "The reference annotation, as GTF, GFF3 or BED12. Introns that it holds are marked as known, "
            "and the others are compared with its splice sites and exons.",
        )
    group.input(
        "--junctions",
        "FILE",
        "Count the reads in this file as support, which can raise an intron's score but never lower it. "
        "Give junctions from STAR or regtools, BED or BAM, and repeat the option for more files.",
        action="append",
        default=[],
    )
    group.input(
        "--compendium",
        "FILE",
        "Read counts from thousands of samples, such as recount3. Unlike with --junctions, an intron "
        "that has few or no reads here scores lower. Repeat the option for more files.",
        action="append",
        default=[],
    )
    repeats = group.one_of()
    repeats.input(
        "--repeats",
        "FILE",
        "The genome's repeats, as a RepeatMasker .out file, UCSC's rmsk table, BED or GFF. A splice "
        "site in a repeat is more often false.",
    )
    repeats.flag("--soft-masked", "Take the genome's lower-case bases as its repeats, in place of --repeats.")
    group.input(
        "--phylop",
        "BIGWIG",
        "A bigWig file of phyloP conservation scores. The bundled model only reports them, but "
        "intron-train can learn from them.",
    )
    group.input(
        "--phastcons",
        "BIGWIG",
        "A bigWig file of phastCons conservation scores, which are used as those of --phylop are.",
    )
    group.input(
        "--maxentscan",
        "DIR",
        "The folder with your copy of MaxEntScan's tables. The bundled model only reports their scores, "
        "but intron-train can learn from them.",
    )


def evidence_files(options: argparse.Namespace) -> "EvidenceFiles":
    from rnafate.introns.evidence.gather import EvidenceFiles

    return EvidenceFiles(**keywords(options, EvidenceFiles))
