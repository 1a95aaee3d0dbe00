"""What the rows of GTF and GFF3 mean: their kinds, their attributes, and the transcripts they belong to."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from rnafate.formats.rows import MAX_WINDOW, Rows, changes


class Kind(IntEnum):
    EXON = 0
    CDS = 1
    CODON = 2
    UTR = 3
    TRANSCRIPT = 4
    GENE = 5
    OTHER = 6


_KINDS = {
    Kind.EXON: r"(?:.*_)?exon",
    Kind.CDS: "cds",
    Kind.CODON: "(?:start|stop)_codon",
    Kind.UTR: ".*utr",
    Kind.TRANSCRIPT: ".*(?:rna|transcript)",
    Kind.GENE: ".*gene",
}
OWNER_KEY = {False: "transcript_id", True: "Parent"}  # by whether the file is GFF3
_GFF3_START = re.compile(r'[^\s=";]+\s*=')


@cache
def kind_of(feature: str) -> Kind:
    return next((kind for kind, form in _KINDS.items() if re.fullmatch(form, feature.lower())), Kind.OTHER)


def row_kinds(rows: Rows) -> NDArray[np.int8]:
    features, codes = rows.categories(2)
    return np.array([kind_of(feature) for feature in features], np.int8)[codes]


def is_gff3(attributes: str) -> bool:
    return _GFF3_START.match(attributes) is not None


@cache
def _pattern(key: str, gff3: bool) -> re.Pattern[str]:
    if gff3:
        return re.compile(rf"(?:[^;]*+;)*? *{key} *=([^;]*+)")
    # Steps over whole attributes, so that a key or a semicolon inside quotes is never taken for one.
    return re.compile(rf'(?:[^";]*+(?:"[^"]*+"[^";]*+)*+;)*? *{key} +(?:"([^"]*+)"|([^\s;"]++))')


def find_attribute(attributes: str, key: str, gff3: bool) -> re.Match[str] | None:
    return _pattern(key, gff3).match(attributes)


def attribute(attributes: str, key: str, gff3: bool) -> str | None:
    """The value of the first attribute that matches the pattern `key`; None if it is absent or empty."""
    found = _pattern(key, gff3).match(attributes)
    value = found[found.lastindex or 1].strip() if found else ""
    return (unquote(value) if gff3 else value) or None


def parents(attributes: str) -> list[str]:
    """Of a GFF3 row. A comma within an id is escaped, so the list is split first."""
    found = find_attribute(attributes, "Parent", True)
    return [unquote(name.strip()) for name in found[1].split(",") if name.strip()] if found else []


def _run_starts(rows: Rows, kinds: NDArray[np.int8], gff3: bool) -> tuple[list[int], int]:
    """The rows that may belong to another transcript than the row before, and how many bytes were compared.

    A transcript's rows tend to begin their attributes alike, up to and beyond its id. Comparing those bytes
    in bulk leaves one row in ten or so to be parsed.
    """
    sample = (find_attribute(text, OWNER_KEY[gff3], gff3) for text in rows[:: len(rows) // 8 + 1].texts(8))
    width = min(max((found.end() for found in sample if found), default=0) // 8 * 8 + 16, MAX_WINDOW)
    words = rows.window(rows.span(8)[0], width).view("u8")
    starts = changes(rows.categories(0)[1]) | changes(rows.strands(6)) | (kinds >= Kind.TRANSCRIPT)
    starts[1:] |= (words[1:] != words[:-1]).any(axis=1)
    if gff3:  # a part names its parent, but a transcript names itself
        starts[1:] |= kinds[:-1] >= Kind.TRANSCRIPT
    return np.flatnonzero(starts).tolist(), width


def runs(rows: Rows, kinds: NDArray[np.int8], gff3: bool) -> Iterator[tuple[int, str]]:
    """The first row, with its attributes, of each run of rows that belong to the same transcripts."""
    starts, width = _run_starts(rows, kinds, gff3)
    texts = rows[np.array(starts)].texts(8)
    for first, stop, text in zip(starts, [*starts[1:], len(rows)], texts, strict=True):
        yield first, text
        if stop - first > 1:
            found = find_attribute(text, OWNER_KEY[gff3], gff3)
            if not (found and len(found[0].encode()) < width - 2):  # the id was not among the bytes compared
                yield from enumerate(rows[first + 1 : stop].texts(8), first + 1)
