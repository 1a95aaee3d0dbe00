"""Transcripts from FASTA, from an annotation with its genome, or from FASTA with an annotation."""

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from rnafate.arrays import Span
from rnafate.errors import InputError, UsageError
from rnafate.formats.annotation.read import annotation_layout, read_annotation, read_structures
from rnafate.formats.fasta import MAX_TRANSCRIPT_LENGTH, is_fasta, read_fasta
from rnafate.formats.genome import open_genome
from rnafate.formats.streams import FilePath, Source, is_file, open_source
from rnafate.formats.tables.ids import IdIndex, is_accession
from rnafate.genomics.annotation import Annotation
from rnafate.genomics.assembly_check import check_annotation
from rnafate.genomics.genome import BEYOND_CONTIG, CONTIG_MISSING, Genome
from rnafate.genomics.splice_motifs import motif_strands
from rnafate.genomics.transcript import Structure, Transcript
from rnafate.sequence.bases import clean_sequence, reverse_complement
from rnafate.sequence.tail import tail_start
from rnafate.wording import counted

log = logging.getLogger(__name__)


def cds_on_transcript(structure: Structure) -> Span | None:
    """The annotation's CDS in coordinates of the spliced RNA."""
    if structure.cds is None or structure.strand == ".":
        return None
    low, high = (sum(max(0, min(at, end) - start) for start, end in structure.exons) for at in structure.cds)
    length = sum(structure.exon_lengths)
    return None if low >= high else (length - high, length - low) if structure.strand == "-" else (low, high)


def _fits(structure: Structure, sequence: bytes) -> bool:
    """Whether the exons add up to the sequence, with or without its poly(A) tail."""
    length = sum(structure.exon_lengths)
    return length == len(sequence) or tail_start(sequence) <= length < len(sequence)


def _annotated(transcripts: Iterator[Transcript], path: FilePath) -> Iterator[Transcript]:
    copies: dict[str, list[Structure]] = {}  # an id may lie on both X and Y
    for structure in read_structures(path):
        copies.setdefault(structure.id, []).append(structure)
    candidates = list(copies.values())
    index = IdIndex(copies, (some[0].other_ids for some in candidates))
    total, absent, unequal, example = 0, 0, 0, ""
    for transcript in transcripts:
        total, position = total + 1, index.find(transcript.id)
        found = candidates[position] if position >= 0 else []
        fitting = next((one for one in found if _fits(one, transcript.sequence)), None)
        if fitting:
            transcript = replace(
                transcript,
                cds=transcript.cds or cds_on_transcript(fitting),
                coding=fitting.coding if transcript.coding is None else transcript.coding,
                structure=fitting,
            )
        else:
            absent, unequal, example = absent + (not found), unequal + bool(found), example or transcript.id
        if named := fitting or (found[0] if found and is_accession(transcript.id) else None):
            gene, symbol = named.gene_id or transcript.gene, named.gene_name or transcript.gene_name
            transcript = replace(transcript, gene=gene, gene_name=symbol)
        yield transcript
    _report_use(
        path,
        total,
        absent,
        unequal,
        f"{example} in the sequences and {next(iter(copies), 'none')} in the annotation",
    )


def _report_use(path: FilePath, total: int, absent: int, unequal: int, examples: str) -> None:
    used = total - absent - unequal
    extent = f"used for {used:,} of" if used or not total else "not used for any of"
    text = f"{path} was {extent} {counted(total, 'transcript')}."
    if absent:
        text += (
            f" It lacks the id of {counted(absent, 'transcript')}."
            + f" The ids look like {examples}." * (absent == total)
        )
    if unequal:
        text += f" Its exons do not add up to the sequence for {counted(unequal, 'transcript')}."
        text += " It is probably of another sample or release than the sequences." * (unequal > used)
    if used < total:
        text += " Where it was not used, the sequence alone was read."
    log.log(logging.WARNING if used < 0.9 * total else logging.INFO, "%s", text)


def _stranded(annotation: Annotation, genome: Genome) -> Annotation:
    """Give each transcript of unknown strand the strand on which most of its introns are canonical."""
    introns, owner = annotation.introns()
    unknown = introns.strand == "."
    found = motif_strands(introns[unknown], genome)
    votes = np.bincount(owner[unknown], (found == "+") * 1.0 - (found == "-"), len(annotation.ids))
    return replace(annotation, strands=np.select([votes > 0, votes < 0], ["+", "-"], annotation.strands))


def _splice(structure: Structure, genome: Genome, source: str) -> Transcript:
    contig, sequence = genome.resolve(structure.contig), b""
    if contig is None or structure.exons[-1][1] > genome.lengths[contig]:
        status = CONTIG_MISSING if contig is None else BEYOND_CONTIG
    elif sum(structure.exon_lengths) > MAX_TRANSCRIPT_LENGTH:
        raise InputError(f"{structure.id} is longer than the limit of {MAX_TRANSCRIPT_LENGTH:,} nt", source)
    else:
        status = "ok"
        sequence = clean_sequence(b"".join([genome.fetch(contig, *exon) for exon in structure.exons]))
    return Transcript(
        structure.id,
        reverse_complement(sequence) if structure.strand == "-" else sequence,
        cds_on_transcript(structure) if sequence else None,
        structure.coding,
        structure,
        structure.gene_id,
        status,
        structure.gene_name,
    )


def _spliced(annotation: Annotation, name: str, path: FilePath) -> Iterator[Transcript]:
    with open_genome(path) as genome:
        check_annotation(annotation, genome, name)
        annotation, statuses = _stranded(annotation, genome), Counter[str]()
        for structure in annotation.structures():
            transcript = _splice(structure, genome, name)
            statuses[transcript.status] += 1
            yield transcript
    if statuses["ok"] < statuses.total():
        log.warning(
            "%s has no sequence for %s: %s on contigs that it lacks, and %s beyond a contig's end",
            *(genome.name, counted(statuses.total() - statuses["ok"], "transcript")),
            *(f"{statuses[CONTIG_MISSING]:,}", f"{statuses[BEYOND_CONTIG]:,}"),
        )
    if unknown := np.count_nonzero(annotation.strands == "."):
        log.warning(
            "found no strand and no splice motif for %s, so the plus strand was read",
            counted(unknown, "transcript"),
        )


def check_fit(annotation: FilePath, genome: FilePath) -> None:
    """For an annotation that goes with a FASTA. A pipe can be read only once, and is not checked."""
    if is_file(annotation):
        with open_source(annotation) as source, open_genome(genome) as opened:
            check_annotation(
                read_annotation(source, annotation_layout(source), details=False), opened, source.name
            )


def read_transcripts(
    source: Source | FilePath, annotation: FilePath | None = None, genome: FilePath | None = None
) -> Iterator[Transcript]:
    """FASTA, with or without an `annotation`; or an annotation with its `genome`. In input order."""
    if not isinstance(source, Source):
        with open_source(source) as opened:
            yield from read_transcripts(opened, annotation, genome)
    elif is_fasta(source):
        if genome is not None:
            raise UsageError(
                f"{source.name} is FASTA, which needs no --genome; leave that option out, or give an "
                "annotation as the input"
            )
        yield from read_fasta(source) if annotation is None else _annotated(read_fasta(source), annotation)
    elif source.head.strip():
        layout = annotation_layout(source, "FASTA, GTF, GFF3 or BED12")
        if genome is None or annotation is not None:
            raise UsageError(
                f"{source.name} is an annotation, which holds no sequences; give it with --genome, and "
                "without --annotation"
            )
        yield from _spliced(read_annotation(source, layout), source.name, genome)
