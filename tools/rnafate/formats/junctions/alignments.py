"""Count the junctions of spliced alignments, or copy the alignments without some, from a file or a pipe."""

import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import chain
from typing import Any, BinaryIO

from rnafate.arrays import Span
from rnafate.errors import InputError
from rnafate.formats.genome import quiet_htslib
from rnafate.formats.streams import Source
from rnafate.genomics.intron import Introns

SKIPPED_FLAGS = 0x4 | 0x100 | 0x200 | 0x800  # unmapped, secondary, failed quality control, supplementary
SKIP = 3  # the CIGAR operation N
ON_REFERENCE = (0, 2, 7, 8)  # M, D, = and X
DAMAGED = "the alignments are cut short or damaged, or lack their header; check them with samtools quickcheck"

_Junction = tuple[str, int, int, str]
_Counts = Counter[_Junction]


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


def _junctions(read: Any) -> list[_Junction]:
    if read.is_unmapped or "N" not in (read.cigarstring or ""):
        return []
    contig, strand = read.reference_name, _strand(read)
    return [(contig, *span, strand) for span in skipped_spans(read.reference_start, read.cigartuples)]


def _pool_unstranded(counts: _Counts) -> None:
    """Reads that give no strand join those that do, where these agree."""
    for key in [key for key in counts if key[3] == "."]:
        stranded = [(*key[:3], strand) for strand in "+-" if (*key[:3], strand) in counts]
        if len(stranded) == 1:
            counts[stranded[0]] += counts.pop(key)


@contextmanager
def _open_alignments(source: Source) -> Iterator[tuple[Any, Iterator[Any]]]:
    """The header and the alignments."""
    import pysam

    outlet, inlet = os.pipe()  # htslib needs a file descriptor, and the input's first bytes are already read

    def feed() -> None:
        with suppress(BrokenPipeError), os.fdopen(inlet, "wb") as pipe:
            shutil.copyfileobj(source.stream, pipe)

    def read() -> Generator[Any, None, None]:
        try:
            with pysam.AlignmentFile(pipe, check_sq=False) as reads:
                yield reads.header
                yield from reads.fetch(until_eof=True)
        except (OSError, ValueError) as error:
            raise InputError(DAMAGED, source.name) from error

    with quiet_htslib(), ThreadPoolExecutor(1) as pool:
        feeding = pool.submit(feed)
        with os.fdopen(outlet, "rb") as pipe, closing(read()) as records:
            yield next(records), records
        feeding.result()


def count_junctions(source: Source, as_stated: bool = False) -> Introns:
    """The distinct junctions of BAM or SAM, sorted or not, with their reads as `support`.

    With `as_stated`, secondary alignments count too, and each has only the strand that it states itself.
    """
    skipped = 0 if as_stated else SKIPPED_FLAGS
    with _open_alignments(source) as (_, reads):
        counts = Counter(chain.from_iterable(_junctions(read) for read in reads if not read.flag & skipped))
    if not as_stated:
        _pool_unstranded(counts)
    contig, start, end, strand = ([key[column] for key in counts] for column in range(4))
    return Introns.of(contig, start, end, strand, support=list(counts.values()))


def copy_alignments(source: Source, without: Introns, output: BinaryIO, binary: bool) -> tuple[int, int]:
    """Copy those that have none of the junctions, as BAM or as SAM. Returns how many went, of how many."""
    import pysam

    columns = without.contig, without.start, without.end, without.strand
    rejected, dropped, total = set(zip(*(column.tolist() for column in columns), strict=True)), 0, 0
    # htslib writes only to a real file, which `output` need not be.
    with _open_alignments(source) as (header, reads), tempfile.NamedTemporaryFile(prefix="rnafate-") as copy:
        with pysam.AlignmentFile(copy.name, "wb" if binary else "w", header=header) as kept:
            for read in reads:
                total += 1
                if rejected.isdisjoint(_junctions(read)):
                    kept.write(read)
                else:
                    dropped += 1
        shutil.copyfileobj(copy, output)
    return dropped, total
