"""Split an input into parts that can run side by side, and merge the tables made from them.

Records are dealt out like cards. Each part is then a fair sample of the whole, so the checks that judge a
whole file (wrong assembly, no shared contig) say the same of a part, and the parts take equally long.
Every record goes through its reader, so a fault is reported with its line in the user's own file.
"""

import logging
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import accumulate, zip_longest
from urllib.parse import quote

from rnafate.errors import InputError
from rnafate.formats.annotation.bed import blocks
from rnafate.formats.annotation.read import read_annotation
from rnafate.formats.fasta import read_fasta
from rnafate.formats.junctions.tables import EXTRACT_COLUMNS
from rnafate.formats.layouts import Format, Layout, layout_of
from rnafate.formats.output import open_output, output_folder
from rnafate.formats.rows import read_rows
from rnafate.formats.streams import FilePath, Source, open_source
from rnafate.formats.tables.features import PARQUET_MAGIC
from rnafate.genomics.transcript import Structure
from rnafate.wording import counted

log = logging.getLogger(__name__)

MAX_PARTS = 500  # merging opens them all at once
ACCEPTED = "FASTA, GTF, GFF3, BED12, or the BED of intron-extract"
BIOTYPES = {True: "protein_coding", False: "noncoding", None: None}


def _gff3(structure: Structure, coding: bool | None) -> bytes:
    def row(feature: str, start: int, end: int, **attributes: str | None) -> str:
        text = ";".join(f"{key}={quote(value)}" for key, value in attributes.items() if value)
        phase = "0" if feature == "CDS" else "."
        return (
            f"{structure.contig}\t.\t{feature}\t{start + 1}\t{end}\t.\t{structure.strand}\t{phase}\t{text}\n"
        )

    facts = {"gene_id": structure.gene_id, "gene_name": structure.gene_name, "biotype": BIOTYPES[coding]}
    rows = [row("transcript", structure.exons[0][0], structure.exons[-1][1], ID=structure.id, **facts)]
    rows += [row("exon", *exon, Parent=structure.id) for exon in structure.exons]
    if structure.cds:
        rows.append(row("CDS", *structure.cds, Parent=structure.id))
    return "".join(rows).encode()


def _gff3_records(source: Source, layout: Layout) -> Iterator[bytes]:
    """A transcript's rows may lie anywhere in GTF and GFF3, so each is written anew, in one piece."""
    structures = read_annotation(source, layout).structures()
    # One id on both strands has one biotype, which shows only in the copy that has no CDS.
    stated = {(one.id, one.contig): one.coding for one in structures if not one.cds}
    return (_gff3(one, stated.get((one.id, one.contig))) for one in structures)


def _fasta_records(source: Source) -> Iterator[bytes]:
    for transcript in read_fasta(source):
        facts = {
            "CDS": transcript.cds and f"{transcript.cds[0] + 1}-{transcript.cds[1]}",
            "gene": transcript.gene,
            "gene_name": transcript.gene_name,
            "transcript_biotype": BIOTYPES[transcript.coding],
        }
        header = " ".join([transcript.id, *(f"{key}={value}" for key, value in facts.items() if value)])
        yield b">%b\n%b\n" % (header.encode(), transcript.sequence)


def _bed12_records(source: Source, layout: Layout) -> Iterator[bytes]:
    for rows in read_rows(source, "BED12", 12, skip=layout.skip):
        blocks(rows)  # only to check them
        for cells in zip(*map(rows.cells, range(12)), strict=True):
            yield "\t".join(cells).encode() + b"\n"


def _records(source: Source) -> tuple[str, bytes, Iterator[bytes]]:
    """The file extension of the parts, their header, and the text of each record."""
    if source.head.startswith(b"#" + "\t".join(EXTRACT_COLUMNS).encode()):
        log.warning(
            "a part lacks the neighbours of its introns, so score the whole file if you need the actions "
            "(keep, correct or remove)"
        )
        lines = (line.rstrip(b"\r\n") + b"\n" for line in source.stream if line.strip())
        return "bed", next(lines), lines
    layout = layout_of(source, ACCEPTED)
    if layout.format is Format.FASTA:
        return "fa", b"", _fasta_records(source)
    if layout.format in (Format.GTF, Format.GFF3, Format.EMPTY):
        return "gff3", b"", _gff3_records(source, layout)
    if layout.format is Format.BED12:  # two lines may share a name, which GFF3 would join
        return "bed", b"", _bed12_records(source, layout)
    raise InputError(f"is {layout.format.value}; give {ACCEPTED}", source.name)


def split_records(path: FilePath, folder: FilePath, size: int) -> None:
    """Write `folder`/part-001.EXT and so on: the fewest parts of at most `size` records, from 1 to 500."""
    with open_source(path) as source, tempfile.TemporaryFile(prefix="rnafate-") as spool:
        extension, header, records = _records(source)
        offsets = [0, *accumulate(map(spool.write, records))]
        spool.flush()
        total = len(offsets) - 1
        parts = min(max(-(-total // size), 1), MAX_PARTS)
        with output_folder(folder, "split", [path]) as scratch:
            for part in range(parts):
                with (scratch / f"part-{part + 1:03}.{extension}").open("wb") as stream:
                    stream.write(header)
                    for at in range(part, total, parts):
                        stream.write(os.pread(spool.fileno(), offsets[at + 1] - offsets[at], offsets[at]))
    log.info("split %s into %s", counted(total, "record"), counted(parts, "part"))


def merge_tables(paths: Sequence[FilePath], output: FilePath | None) -> None:
    """Join the tables made from all the parts, given in the parts' order, into that of the whole input."""
    with ExitStack() as stack:
        sources = [stack.enter_context(open_source(path)) for path in paths]
        headers = [source.stream.readline() for source in sources]
        for source, header in zip(sources, headers, strict=True):
            if b"\t" not in header or b"\0" in header or source.head.startswith(PARQUET_MAGIC):
                raise InputError("is not a TSV table; give what a command wrote for each part", source.name)
            if header != headers[0]:
                raise InputError(
                    f"has other columns than {sources[0].name}; make every part's table with the same "
                    "command and options",
                    source.name,
                )
        stream, ended = stack.enter_context(open_output(output)), None
        stream.write(headers[0])
        for rows in zip_longest(*(source.stream for source in sources)):
            for source, row in zip(sources, rows, strict=True):
                if row is None:
                    ended = ended or source
                elif ended:
                    cause = (
                        f"has too few rows compared with {source.name}; give the parts of one split, in order"
                    )
                    raise InputError(cause, ended.name)
                else:
                    stream.write(row if row.endswith(b"\n") else row + b"\n")
