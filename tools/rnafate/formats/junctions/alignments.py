"""Count the junctions of spliced alignments, from a file or a pipe."""

import os
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from rnafate.arrays import Span
from rnafate.errors import InputError
from rnafate.formats.genome import quiet_htslib
from rnafate.formats.streams import Source
from rnafate.genomics.intron import Introns

SKIPPED_FLAGS = 0x4 | 0x100 | 0x200 | 0x800  # unmapped, secondary, failed quality control, supplementary
SKIP = 3  # the CIGAR operation N
ON_REFERENCE = (0, 2, 7, 8)  # M, D, = and X
DAMAGED = "the alignments are cut short or damaged, or lack their header; check them with samtools quickcheck"

_Counts = Counter[tuple[str, int, int, str]]


def _strand(read: Any) -> str:
    """XS gives the transcript's strand; minimap2's ts gives it relative to the read."""
    if read.has_tag("XS") and (strand := read.get_tag("XS")) in ("+", "-"):  # BWA's XS is a score
        return str(strand)
    if read.has_tag("ts") and (strand := read.get_tag("ts")) in ("+", "-"):
        return "+" if (strand == "-") == read.is_reverse else "-"
    return "."


def skipped_spans(position: int, cigar: Iterable[tuple[int, int]]) -> Iterator[Span]:
    """The introns of an alignment that starts at `position`, from its operations and their lengths."""
    for operation, length in cigar:
        if operation in ON_REFERENCE:
            position += length
        elif operation == SKIP and length:
            yield position, (position := position + length)


def _count(reads: Iterable[Any]) -> _Counts:
    counts: _Counts = Counter()
    for read in reads:
        if read.flag & SKIPPED_FLAGS or "N" not in (read.cigarstring or ""):
            continue
        contig, strand = read.reference_name, _strand(read)
        for start, end in skipped_spans(read.reference_start, read.cigartuples):
            counts[contig, start, end, strand] += 1
    return counts


def _pool_unstranded(counts: _Counts) -> None:
    """Reads that give no strand join those that do, where these agree."""
    for key in [key for key in counts if key[3] == "."]:
        stranded = [(*key[:3], strand) for strand in "+-" if (*key[:3], strand) in counts]
        if len(stranded) == 1:
            counts[stranded[0]] += counts.pop(key)


def count_junctions(source: Source) -> Introns:
    """The distinct junctions of BAM or SAM, sorted or not, with their reads as `support`."""
    import pysam

    outlet, inlet = os.pipe()  # htslib needs a file descriptor, and the input's first bytes are already read

    def feed() -> None:
        with suppress(BrokenPipeError), os.fdopen(inlet, "wb") as pipe:
            shutil.copyfileobj(source.stream, pipe)

    with quiet_htslib(), ThreadPoolExecutor(1) as pool:
        feeding = pool.submit(feed)
        try:
            with os.fdopen(outlet, "rb") as pipe, pysam.AlignmentFile(pipe, check_sq=False) as reads:
                counts = _count(reads.fetch(until_eof=True))
        except (OSError, ValueError) as error:
            raise InputError(DAMAGED, source.name) from error
        feeding.result()
    _pool_unstranded(counts)
    contig, start, end, strand = ([key[column] for key in counts] for column in range(4))
    return Introns.of(contig, start, end, strand, support=list(counts.values()))
