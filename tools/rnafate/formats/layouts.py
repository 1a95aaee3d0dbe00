"""Tell the tabular formats of annotations and junctions apart by their first lines."""

import re
from enum import Enum
from typing import NamedTuple

from rnafate.errors import InputError
from rnafate.formats.annotation.gff_rows import Kind, is_gff3, is_hint, kind_of
from rnafate.formats.fasta import is_fasta
from rnafate.formats.junctions.callers import CALLERS, Caller
from rnafate.formats.rows import head_rows, is_long
from rnafate.formats.streams import Source
from rnafate.formats.tables.workbook import is_workbook

_NUMBER = re.compile(r"-?\d+(\.\d*)?([eE][+-]?\d+)?")
HEADER_LINES = 10  # a title may stand above the header
BED_NAMES = ("chrom", "start", "end", "name", "score", "strand")
_JUNCTION_NAME = re.compile(r"(?:JUNC|junc_|portcullis_\w*?)\d+")
_SAM = re.compile(rb"@(?:HD|SQ|RG|PG|CO)\t|[!-?A-~]+\t\d+\t\S+\t\d+\t\d+\t(?:\*|(?:\d+[MIDNSHP=X])+)\t")
_PAF = re.compile(rb"\S+(?:\t\d+){3}\t[-+*]\t\S+(?:\t\d+){6}\s")
_GENE_PRED = re.compile(rb"\t[-+](?:\t\d+){5}(?:\t[\d,]+,){2}\s")
_PSL = re.compile(rb"psLayout|(?:\d+\t){8}[-+]{1,2}\t")
# chr1:14829:14970:clu_1_- from LeafCutter, and chr1_14830_14969 from GTEx.
JUNCTION_ID = re.compile(
    r"(\S+):(\d{1,12}):(\d{1,12}):clu_\d+(?:_([-+]|NA))?|(chr\w+?)_(\d{1,12})_(\d{1,12})"
)


class Format(Enum):
    EMPTY = "an empty file"
    GTF = "GTF"
    GFF3 = "GFF3"
    BED12 = "BED12"
    BED = "BED without blocks"
    NAMED = "a table of introns"  # BED6's columns, found by name
    ANCHORED = "a table of regtools or TopHat junctions"
    STAR = "a table of STAR junctions"
    SNAPTRON = "a table of Snaptron junctions"
    CALLER = "a table of junctions"  # one of `CALLERS`
    SITES = "a list of splice sites"  # one of `SITE_LISTS`
    CLUSTERS = "a table of junction counts"  # whose ids are places, as from LeafCutter or GTEx
    HINTS = "GFF of introns"
    PAF = "PAF"
    CRAM = "CRAM"
    BAM = "BAM"
    SAM = "SAM"
    FASTA = "FASTA"


ANNOTATIONS = (Format.GTF, Format.GFF3, Format.BED12, Format.EMPTY)
ALIGNMENTS = (Format.BAM, Format.SAM, Format.CRAM)


class Layout(NamedTuple):
    format: Format
    skip: int = 0  # header lines that do not start with #
    columns: int = 0


def _numeric(row: list[str], *columns: int) -> bool:
    return len(row) > max(columns) and all(_NUMBER.fullmatch(row[column]) for column in columns)


def _holds_only_introns(rows: list[list[str]]) -> bool:
    """Gene finders' hints may have exons too, but those belong to no transcript."""
    rows = [row for row in rows if len(row) > 8]
    of_transcripts = (kind_of(row[2]) < Kind.OTHER and not is_hint(row[8]) for row in rows)
    return any(row[2].lower() == "intron" for row in rows) and not any(of_transcripts)


def _format_of(rows: list[list[str]]) -> Format | None:
    row = rows[0]
    for cells in (row, row[1:]):  # Snaptron's web service puts a column in front
        if len(cells) > 11 and _numeric(cells, 0, 2, 3, 4) and cells[5] in "+-?" and cells[7].isalpha():
            return Format.SNAPTRON
    if _numeric(row, 3, 4) and len(row) >= 8 and row[6] in "+-.?*" and not _numeric(row, 1, 2):
        if _holds_only_introns(rows):
            return Format.HINTS
        votes = [is_gff3(other[8]) for other in rows if len(other) > 8 and other[8] != "."]
        return Format.GFF3 if sum(votes) > len(votes) / 2 else Format.GTF
    if not _numeric(row, 1, 2):
        return None
    if len(row) == 9 and _numeric(row, 4, 5, 6, 7, 8) and row[3].removesuffix(".0") in ("0", "1", "2"):
        return Format.STAR
    if len(row) >= 12 and _numeric(row, 6, 7, 9) and (row[11] == "0" or "," in row[10] + row[11]):
        anchored = all(len(other) > 9 and other[9] == "2" for other in rows) and _JUNCTION_NAME.match(row[3])
        return Format.ANCHORED if anchored else Format.BED12
    signs = {other[3] if len(other) > 3 else "" for other in rows}
    stranded = len(row) > 5 and row[5] in "+-."
    return Format.SITES if signs <= set("+-.") and signs != {"."} and not stranded else Format.BED


def _column_names(source: Source) -> list[str]:
    """Those of a header near the top that has `start` and `end`, in lower case."""
    for line in source.head_text().lower().splitlines()[:HEADER_LINES]:
        marks = r"[\t,;]" if line.startswith("#") or re.search(r"[\t,;]", line) else " +"
        names = [name.strip(' "#').removeprefix("x.") for name in re.split(marks, line)]  # R reads # as X.
        if "start" in names and "end" in names:
            return names
    return []


def caller_in(source: Source) -> Caller | None:
    """The program whose header is near the top. Snaptron's web service has recount3's columns, and more."""
    for line in source.head_text().lower().splitlines()[:HEADER_LINES]:
        names = {name.strip(' "#').replace(" ", "_") for name in re.split(r"[\t,;]", line)}
        if fitting := [one for one in CALLERS.values() if {one.mark, *one.ends} <= names]:
            return None if "snaptron_id" in names else fitting[0]
    return None


def _is_bed_order(names: list[str], row: list[str]) -> bool:
    """False where a header shows that reading the row as BED would take one column for another."""
    row_names = len(row) == len(names) + 1 and _numeric(row, 0, 3)
    strand = "strand" not in names or names.index("strand") == 5
    return names[1:3] == ["start", "end"] and strand and names[3:4] != ["width"] and not row_names


def layout_of(source: Source, expected: str) -> Layout:
    """`expected` names the formats that the caller takes, for the message if this is none we know."""
    if source.head.startswith(b"BAM\1"):
        return Layout(Format.BAM)
    if _SAM.match(source.head):
        return Layout(Format.SAM)
    if source.head.startswith(b"CRAM"):
        return Layout(Format.CRAM)
    if _PAF.match(source.head):
        return Layout(Format.PAF)
    if is_fasta(source):
        return Layout(Format.FASTA)
    if is_workbook(source.head):
        return Layout(Format.NAMED)
    rows = head_rows(source)
    if not rows and not is_long(source):
        return Layout(Format.EMPTY)
    if not rows:  # comments fill the head, as they do where each of many scaffolds has one
        return Layout(Format.GFF3 if b"##gff-version 3" in source.head else Format.GTF)
    if caller_in(source):
        return Layout(Format.CALLER)
    for skip, row in enumerate(rows[:3]):
        if JUNCTION_ID.fullmatch(row[0]) and (":clu_" in row[0] or source.head.startswith(b"#1.2")):
            return Layout(Format.CLUSTERS, skip)
    numbered = rows[0] == [str(column) for column in range(len(rows[0]))]  # as pandas names columns
    has_header = numbered or not any(map(_NUMBER.fullmatch, rows[0]))
    found = _format_of(rows[has_header:]) if len(rows) > has_header else None
    names = _column_names(source) if found in (None, Format.BED, Format.SITES) else []
    if found and (not names or _is_bed_order(names, rows[has_header])):
        return Layout(found, int(has_header), len(rows[has_header]))
    if len(rows) == 1 and has_header and [name.lower() for name in rows[0][1:3]] == ["start", "end"]:
        return Layout(Format.EMPTY)
    if set(BED_NAMES) <= set(names) and not any(name.startswith(("block", "thick")) for name in names):
        return Layout(Format.NAMED)
    if names:  # other tables may count from 1, as R's GRanges do, or hold exons
        cause = f"is a table, but not in BED's layout ({', '.join(BED_NAMES)}; start counts from 0)"
    elif _GENE_PRED.search(source.head):
        raise InputError(
            "is UCSC's genePred; download it as GTF, or convert it with genePredToGtf", source.name
        )
    elif _PSL.match(source.head):
        raise InputError("is PSL; convert it to BED12 with UCSC's pslToBed", source.name)
    elif source.head.startswith(b"@") and rows[2:3] and rows[2][0].startswith("+"):
        raise InputError("is FASTQ; convert it to FASTA, as with seqkit fq2fa", source.name)
    elif re.fullmatch(rb"[ACGTUNacgtun\s]+", source.head):
        raise InputError("is a sequence with no header; put a line such as >my_rna above it", source.name)
    else:
        cause = "is not in a known format"
    raise InputError(f"{cause}; give {expected}, with tabs between the columns", source.name)
