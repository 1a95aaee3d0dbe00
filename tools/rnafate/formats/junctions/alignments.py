"""Count the junctions of spliced alignments, from a file or a pipe."""

import os
import shutil
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from rnafate.errors import InputError
from rnafate.formats.streams import Source
from rnafate.genomics.intron import Introns

SKIPPED_FLAGS = 0x4 | 0x100 | 0x200 | 0x800  # unmapped, secondary, failed quality control, supplementary
SKIP = 3  # the CIGAR operation N
ON_REFERENCE = (0, 2, 7, 8)  # M, D, = and X
BGZF_START = b"\x1f\x8b\x08\x04"
BGZF_END = bytes.fromhex("1f8b08040000000000ff0600424302001b0003000000000000000000")
DAMAGED = "the alignments are cut short or damaged, or lack their header; check them with samtools quickcheck"

_Counts = Counter[tuple[str, int, int, str]]


def _strand(read: Any) -> str:
    """XS gives the transcript's strand; minimap2's ts gives it relative to the read."""
    if read.has_tag("XS") and (strand := read.get_tag("XS")) in ("+", "-"):  # BWA's XS is a score
        return str(strand)
    if read.has_tag("ts") and (strand := read.get_tag("ts")) in ("+", "-"):
        return "+" if (strand == "-") == read.is_reverse else "-"
    return "."


def _count(reads: Iterable[Any]) -> _Counts:
    counts: _Counts = Counter()
    for read in reads:
        if read.flag & SKIPPED_FLAGS or "N" not in (read.cigarstring or ""):
            continue
        contig, position, strand = read.reference_name, read.reference_start, _strand(read)
        for operation, length in read.cigartuples:
            if operation in ON_REFERENCE:
                position += length
            elif operation == SKIP and length:
                counts[contig, position, position + length, strand] += 1
                position += length
    return counts


def _pool_unstranded(counts: _Counts) -> None:
    """Reads that give no strand join those that do, where these agree."""
    for key in [key for key in counts if key[3] == "."]:
        stranded = [(*key[:3], strand) for strand in "+-" if (*key[:3], strand) in counts]
        if len(stranded) == 1:
            counts[stranded[0]] += counts.pop(key)


def _lacks_end(path: Path) -> bool:
    """A BAM file cut between two blocks is sound gzip; only the missing last block shows the loss."""
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        blocked = stream.read(len(BGZF_START)) == BGZF_START
        stream.seek(max(path.stat().st_size - len(BGZF_END), 0))
        return blocked and stream.read() != BGZF_END


def count_junctions(source: Source) -> Introns:
    """The distinct junctions of BAM or SAM, sorted or not, with their reads as `support`."""
    import pysam

    if _lacks_end(Path(source.name)):
        raise InputError(DAMAGED, source.name)
    outlet, inlet = os.pipe()  # htslib needs a file descriptor, and the input's first bytes are already read

    def feed() -> None:
        with suppress(BrokenPipeError), os.fdopen(inlet, "wb") as pipe:
            shutil.copyfileobj(source.stream, pipe)

    verbosity = pysam.set_verbosity(0)
    with ThreadPoolExecutor(1) as pool:
        feeding = pool.submit(feed)
        try:
            with os.fdopen(outlet, "rb") as pipe, pysam.AlignmentFile(pipe, check_sq=False) as reads:
                counts = _count(reads.fetch(until_eof=True))
        except (OSError, ValueError) as error:
            raise InputError(DAMAGED, source.name) from error
        finally:
            pysam.set_verbosity(verbosity)
        feeding.result()
    _pool_unstranded(counts)
    contig, start, end, strand = ([key[column] for key in counts] for column in range(4))
    return Introns.of(contig, start, end, strand, support=list(counts.values()))
