"""Count the junctions of spliced alignments, or copy the alignments without some, from a file or a pipe."""

import errno
import os
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from rnafate.arrays import Span
from rnafate.errors import InputError
from rnafate.formats.genome import quiet_htslib
from rnafate.formats.streams import Source, as_text
from rnafate.genomics.genome import Genome
from rnafate.genomics.intron import Introns

SKIPPED_FLAGS = 0x4 | 0x100 | 0x200 | 0x800  # unmapped, secondary, failed quality control, supplementary
SKIP = 3  # the CIGAR operation N
ON_REFERENCE = (0, 2, 7, 8)  # M, D, = and X
DAMAGED = "the alignments are cut short or damaged; check them with samtools quickcheck"
NOT_ITS_GENOME = (
    "the CRAM file is damaged, or was aligned to another genome than the one given; check the file and "
    "--genome"
)
LONGEST_CONTIG = 2**31 - 1
# CRAM stores only how a read differs from the genome. Without the bases, it is read with no genome:
# these are htslib's bits for the flag, contig, position, CIGAR and tags.
WITHOUT_BASES: list[Any] = [b"required_fields=0x82e", b"decode_md=0"]

_OPERATION = re.compile(r"([0-9]{1,12})([MIDNSHP=X])")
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


def _lacks_contigs(source: Source) -> bool:
    """True of SAM as `samtools view` writes it without -h."""
    binary = source.head.startswith((b"BAM\1", b"CRAM"))
    return not binary and not re.search(rb"^@SQ\t", source.head, re.MULTILINE)


def _copy_with_contigs(sam: BinaryIO, pipe: BinaryIO) -> None:
    """htslib takes an alignment for unmapped unless the header names its contig."""
    with tempfile.TemporaryFile(prefix="rnafate-") as spool:
        contigs: dict[bytes, None] = {}
        for line in sam:
            if not line.startswith(b"@") and len(cells := line.split(b"\t", 7)) > 7:
                contigs[cells[2]] = contigs[cells[6]] = None
            spool.write(b"" if line.startswith(b"@SQ\t") else line)
        pipe.writelines(b"@SQ\tSN:%b\tLN:%d\n" % (one, LONGEST_CONTIG) for one in contigs if one not in b"*=")
        spool.seek(0)
        shutil.copyfileobj(spool, pipe)


@contextmanager
def _open_alignments(source: Source, reference: str | None = None) -> Iterator[tuple[Any, Iterator[Any]]]:
    """The header and the alignments. Those of CRAM have their bases only given a `reference`."""
    import pysam

    outlet, inlet = os.pipe()  # htslib needs a file descriptor, and the input's first bytes are already read
    options = WITHOUT_BASES if source.head.startswith(b"CRAM") and not reference else None

    def feed() -> None:
        with suppress(BrokenPipeError), os.fdopen(inlet, "wb") as pipe:
            (_copy_with_contigs if _lacks_contigs(source) else shutil.copyfileobj)(source.stream, pipe)

    def read() -> Generator[Any, None, None]:
        try:
            with pysam.AlignmentFile(
                pipe, check_sq=False, reference_filename=reference, format_options=options
            ) as reads:
                if not reads.header.references:
                    raise InputError(
                        "holds reads that are not aligned; align them to the genome first", source.name
                    )
                yield reads.header
                yield from reads.fetch(until_eof=True)
        except InputError:
            raise
        except (OSError, ValueError) as error:
            raise InputError(NOT_ITS_GENOME if reference else DAMAGED, source.name) from error

    with quiet_htslib(), ThreadPoolExecutor(1) as pool:
        feeding = pool.submit(feed)
        with os.fdopen(outlet, "rb") as pipe, closing(read()) as records:
            try:
                yield next(records), records
            except (OverflowError, UnicodeError) as error:  # a record's tags are decoded on demand
                raise InputError(DAMAGED, source.name) from error
        feeding.result()


def _as_introns(counts: _Counts) -> Introns:
    contig, start, end, strand = ([key[column] for key in counts] for column in range(4))
    return Introns.of(contig, start, end, strand, support=list(counts.values()))


def count_junctions(source: Source, as_stated: bool = False) -> Introns:
    """The distinct junctions of BAM, SAM or CRAM, sorted or not, with their reads as `support`.

    With `as_stated`, secondary alignments count too, and each has only the strand that it states itself.
    """
    skipped = 0 if as_stated else SKIPPED_FLAGS
    with _open_alignments(source) as (_, reads):
        counts = Counter(chain.from_iterable(_junctions(read) for read in reads if not read.flag & skipped))
    if not as_stated:
        _pool_unstranded(counts)
    return _as_introns(counts)


def count_paf_junctions(source: Source) -> Introns:
    """As `count_junctions`, for minimap2's PAF."""
    counts = _Counts()
    for number, line in enumerate(source.stream, 1):
        cells = as_text(line, source.name, number).split()
        tags = {cell[:2]: cell[5:] for cell in cells[12:]}
        if not cells or cells[4:5] == ["*"] or tags.get("tp") == "S":
            continue
        if "cg" not in tags or not re.fullmatch(r"[0-9]{1,12}", cells[7]):
            raise InputError("this PAF line has no CIGAR; run minimap2 with -c", source.name, number)
        cigar = [("MIDNSHP=X".index(kind), int(size)) for size, kind in _OPERATION.findall(tags["cg"])]
        strand = "." if "ts" not in tags else "+" if tags["ts"] == cells[4] else "-"
        counts.update((cells[5], *span, strand) for span in skipped_spans(int(cells[7]), cigar))
    _pool_unstranded(counts)
    return _as_introns(counts)


@contextmanager
def cram_reference(source: Source, genome: Genome) -> Iterator[str]:
    """A FASTA with every contig that the CRAM file names, since htslib would download any other."""
    with _open_alignments(source) as (header, _):
        contigs = dict(zip(header.references, header.lengths, strict=True))
    genome.require_shared_contig(contigs, source.name)
    with tempfile.TemporaryDirectory(prefix="rnafate-") as folder:
        with (path := Path(folder, "genome.fa")).open("wb") as fasta:
            for name, length in contigs.items():
                bases = genome.fetch(name, 0, length) if genome.resolve(name) else b"N"
                fasta.writelines([f">{name}\n".encode(), bases, b"\n"])
        yield str(path)


def copy_alignments(
    source: Source, without: Introns, output: BinaryIO, reference: str | None
) -> tuple[int, int]:
    """Copy those that have none of the junctions, in the same format. Returns how many went, of how many."""
    import pysam

    columns = without.contig, without.start, without.end, without.strand
    rejected, dropped, total = set(zip(*(column.tolist() for column in columns), strict=True)), 0, 0
    mode = "wc" if reference else "wb" if source.head.startswith(b"BAM\1") else "w"
    # htslib writes only to a real file, which `output` need not be.
    with (
        _open_alignments(source, reference) as (header, reads),
        tempfile.NamedTemporaryFile(prefix="rnafate-") as copy,
    ):
        if made_up := _lacks_contigs(source):
            output.writelines(line.encode() for line in str(header).splitlines(True) if line[:3] != "@SQ")
        try:
            with pysam.AlignmentFile(
                copy.name, mode, header=header, reference_filename=reference, add_sam_header=not made_up
            ) as kept:
                for read in reads:
                    total += 1
                    if rejected.isdisjoint(_junctions(read)):
                        kept.write(read)
                    else:
                        dropped += 1
        except OSError as error:  # writing CRAM checks the genome too, and may be the first to
            if reference and error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise InputError(NOT_ITS_GENOME, source.name) from error
            raise
        shutil.copyfileobj(copy, output)
    return dropped, total
