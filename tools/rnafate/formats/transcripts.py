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
from rnafate.formats.streams import FilePath, Source, open_source
from rnafate.formats.tables.ids import IdIndex
from rnafate.genomics.annotation import Annotation
from rnafate.genomics.genome import BEYOND_CONTIG, CONTIG_MISSING, Genome
from rnafate.genomics.splice_motifs import check_assembly, motif_strands
from rnafate.genomics.transcript import Structure, Transcript
from rnafate.sequence.bases import clean_sequence, reverse_complement

log = logging.getLogger(__name__)


def cds_on_transcript(structure: Structure) -> Span | None:
    """The annotation's CDS in coordinates of the spliced RNA."""
    if structure.cds is None or structure.strand == ".":
        return None
    low, high = (sum(max(0, min(at, end) - start) for start, end in structure.exons) for at in structure.cds)
    length = sum(structure.exon_lengths)
    return None if low >= high else (length - high, length - low) if structure.strand == "-" else (low, high)


def _annotated(transcripts: Iterator[Transcript], path: FilePath) -> Iterator[Transcript]:
    copies: dict[str, list[Structure]] = {}  # an id may lie on both X and Y
    for structure in read_structures(path):
        copies.setdefault(structure.id, []).append(structure)
    index, candidates = IdIndex(copies), list(copies.values())
    total = absent = unequal = 0
    for transcript in transcripts:
        total += 1
        if (position := index.find(transcript.id)) < 0:
            absent += 1
            yield transcript
            continue
        fitting = [one for one in candidates[position] if sum(one.exon_lengths) == len(transcript.sequence)]
        structure = (fitting or candidates[position])[0]
        unequal += not fitting
        yield replace(
            transcript,
            cds=transcript.cds or (cds_on_transcript(structure) if fitting else None),
            coding=structure.coding if transcript.coding is None else transcript.coding,
            structure=structure,
            gene=structure.gene_id or transcript.gene,
            gene_name=structure.gene_name or transcript.gene_name,
        )
    log.log(
        logging.WARNING if absent > total / 2 else logging.INFO,
        "%s: holds %d of the %d transcripts; the exons of %d of those do not add up to the sequence",
        *(path, total - absent, total, unequal),
    )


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
        genome.require_shared_contig(annotation.contigs.tolist(), name)
        introns = annotation.introns()[0]
        if any(map(genome.resolve, introns.contig_codes()[0])):
            check_assembly(introns, genome, name)
        annotation, statuses = _stranded(annotation, genome), Counter[str]()
        for structure in annotation.structures():
            transcript = _splice(structure, genome, name)
            statuses[transcript.status] += 1
            yield transcript
    if statuses["ok"] < statuses.total():
        log.warning(
            "of %d transcripts, %d lie on contigs that %s lacks and %d reach beyond a contig's end",
            *(statuses.total(), statuses[CONTIG_MISSING], genome.name, statuses[BEYOND_CONTIG]),
        )
    if unknown := np.count_nonzero(annotation.strands == "."):
        log.warning("%d transcripts have no strand and no splice motif to tell it by; read as plus", unknown)


def read_transcripts(
    source: Source | FilePath, annotation: FilePath | None = None, genome: FilePath | None = None
) -> Iterator[Transcript]:
    """FASTA, with or without an `annotation`; or an annotation with its `genome`. In input order."""
    if not isinstance(source, Source):
        with open_source(source) as opened:
            yield from read_transcripts(opened, annotation, genome)
    elif is_fasta(source):
        if genome is not None:
            raise UsageError(f"{source.name} is FASTA, which needs no --genome; that goes with an annotation")
        yield from read_fasta(source) if annotation is None else _annotated(read_fasta(source), annotation)
    elif source.head.strip():
        layout = annotation_layout(source, "FASTA, GTF, GFF3 or BED12")
        if genome is None or annotation is not None:
            raise UsageError(f"{source.name} is an annotation: give it with --genome, and no --annotation")
        yield from _spliced(read_annotation(source, layout), source.name, genome)
