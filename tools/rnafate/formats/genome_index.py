"""Prove that an index is of its genome, and copy a genome to the form that htslib can index."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from rnafate.errors import InputError
from rnafate.formats.fasta import WHITESPACE, is_fasta
from rnafate.formats.output import open_output, refuse_to_overwrite
from rnafate.formats.streams import FilePath, Source, as_text, open_source
from rnafate.wording import counted

log = logging.getLogger(__name__)

COPY_BYTES = 1 << 20
MAX_HEADER_BYTES = 1 << 16
LINE_BYTES_CHECKED = 1 << 13


def is_bgzip(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(4) == b"\x1f\x8b\x08\x04"


def _matches(index: Path, read: Callable[[int, int], bytes]) -> bool:
    """`read` takes a size and an offset in the uncompressed text."""
    end = 0
    for row in index.read_bytes().splitlines():
        name, *numbers = row.split(b"\t")
        length, offset, line_bases, line_bytes = map(int, numbers)
        if not (0 < offset - end < MAX_HEADER_BYTES and 0 < line_bases < line_bytes and length > 0):
            return False
        text = read(offset - end + min(line_bytes, LINE_BYTES_CHECKED), end)
        header, line = text[: offset - end].lstrip(), text[offset - end :]
        if (
            header.split()[:1] != [b">" + name]
            or header.find(b"\n") != len(header) - 1
            or len(line.split()[0]) != min(line_bases, length, LINE_BYTES_CHECKED)
        ):
            return False
        end = offset + (length - 1) // line_bases * line_bytes + (length - 1) % line_bases + 1
        if not read(1, end - 1).strip():
            return False
    return end > 0 and not read(MAX_HEADER_BYTES, end).strip()


def index_fits(path: Path) -> bool:
    """Whether each header and line end is where the index says. htslib trusts it, and dates prove nothing."""
    from pysam import BGZFile

    with suppress(OSError, ValueError, IndexError):
        if not is_bgzip(path):
            with path.open("rb") as plain:
                return _matches(Path(f"{path}.fai"), lambda size, at: os.pread(plain.fileno(), size, at))
        # A .gzi file is a count, then the compressed and the plain offset of every block but the first.
        packed, unpacked = np.append([0, 0], np.fromfile(f"{path}.gzi", "<i8")[1:]).reshape(-1, 2).T.copy()
        with BGZFile(str(path), "rb", None) as blocks:

            def read(size: int, at: int) -> bytes:
                block = np.searchsorted(unpacked, at, "right") - 1
                blocks.seek(int(packed[block] << 16 | min(at - unpacked[block], 0xFFFF)))
                return blocks.read(size)

            return _matches(Path(f"{path}.fai"), read)
    return False


def write_indexed_copy(source: Source, output: FilePath) -> dict[str, int]:
    """Write `output`, with each contig on one line, and `output`.fai. Returns the contigs' lengths."""
    if not is_fasta(source):
        raise InputError(
            "is not a genome in FASTA; the first line should be a header such as >chr1", source.name
        )
    lengths: dict[str, int] = {}
    offsets, size, name, line = [], 0, "", 1
    with open_output(f"{os.fspath(output)}.fai") as index, open_output(output) as fasta:
        while text := source.stream.read(COPY_BYTES):
            if text.rfind(b">") > text.rfind(b"\n"):
                text += source.stream.readline(MAX_HEADER_BYTES)
            while text:
                letters, mark, text = text.partition(b">")
                bases = letters.translate(None, WHITESPACE)
                if bases:
                    size, lengths[name] = size + fasta.write(bases), lengths[name] + len(bases)
                line += letters.count(b"\n") + len(mark)
                if mark:
                    header, _, text = text.partition(b"\n")
                    name = "".join(as_text(header, source.name, line - 1).split()[:1])
                    if not name or not name.isprintable() or name in lengths:
                        cause = (
                            f"has two contigs named {name!r}" if name in lengths else "has a nameless contig"
                        )
                        raise InputError(f"{cause}; give each contig its own name", source.name, line - 1)
                    size += fasta.write(b"\n" * bool(lengths) + f">{name}\n".encode())
                    lengths[name] = 0
                    offsets.append(size)
        fasta.write(b"\n")
        if not any(lengths.values()):
            raise InputError("holds no sequence; is the file cut short?", source.name)
        for (name, length), offset in zip(lengths.items(), offsets, strict=True):
            index.write(f"{name}\t{length}\t{offset}\t{length}\t{length + 1}\n".encode() * bool(length))
    return lengths


def index_genome(path: FilePath, output: FilePath) -> None:
    refuse_to_overwrite([path], [output, f"{os.fspath(output)}.fai"])
    with open_source(path) as source:
        lengths = write_indexed_copy(source, output)
    log.info("indexed %s in %s", counted(sum(lengths.values()), "base"), counted(len(lengths), "contig"))
