"""List the distinct introns of an annotation, of alignments or of a junction table."""

import logging
from collections.abc import Iterator
from contextlib import nullcontext

import numpy as np

from rnafate.arrays import DataFrame
from rnafate.formats.genome import GenomeFile, open_genome
from rnafate.formats.junctions.read import distinct, read_introns
from rnafate.formats.junctions.tables import EXTRACT_COLUMNS
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.tsv import Column, Columns, to_frame
from rnafate.genomics.assembly_check import check_assembly
from rnafate.genomics.intron import Introns
from rnafate.genomics.splice_motifs import with_strands
from rnafate.wording import counted

log = logging.getLogger(__name__)

BATCH_ROWS = 50_000
MAX_BED_SCORE = 1000


def bed_columns(introns: Introns) -> Columns:
    nothing = np.full(len(introns), None, object)
    transcripts = nothing if introns.transcript_ids is None else introns.transcript_ids
    if introns.support is None:
        counts = np.array([ids.count(",") + 1 if ids else np.nan for ids in transcripts.tolist()], float)
    else:
        counts = introns.support
    # Whole numbers are written in full, not to six digits.
    whole = np.isfinite(counts).all() and (counts % 1 == 0).all()
    columns: tuple[Column, ...] = (
        introns.contig,
        introns.start,
        introns.end,
        introns.shown_names(),
        np.nan_to_num(counts).clip(0, MAX_BED_SCORE).astype(np.int64),
        introns.strand,
        counts.astype(np.int64) if whole else counts,
        transcripts,
        nothing if introns.gene_ids is None else introns.gene_ids,
    )
    return dict(zip(EXTRACT_COLUMNS, columns, strict=True))


def intron_batches(path: FilePath, genome: FilePath | None, threads: int | None = None) -> Iterator[Columns]:
    with nullcontext() if genome is None else open_genome(genome) as opened:
        introns = read_introns(path, threads, opened)
        if opened:
            check_assembly(introns, opened, path)
            introns = with_strands(introns, opened)
    if genome is not None or introns.transcript_ids is None or introns.name is not None:
        introns = distinct(introns)  # an annotation's are so already
    yield from map(bed_columns, introns.batches(BATCH_ROWS))
    unknown = np.count_nonzero(introns.strand == ".")
    hint = "" if genome else " (give --genome to take the strand from the splice motif)"
    log.info(
        "found %s%s",
        counted(len(introns), "distinct intron"),
        f", {unknown:,} of unknown strand{hint}" if unknown else "",
    )


def extract_introns(
    path: FilePath, genome: FilePath | None = None, *, allow_noncanonical: bool = False
) -> DataFrame:
    """The distinct introns, sorted and in BED coordinates. `support` counts reads, or else transcripts.

    path: GTF, GFF3, BED, BAM or a table of junctions.
    genome: a FASTA from whose splice motifs unknown strands are taken.
    allow_noncanonical: go on even if the splice motifs say that the coordinates are of another genome.
    """
    return to_frame(intron_batches(path, None if genome is None else GenomeFile(genome, allow_noncanonical)))
