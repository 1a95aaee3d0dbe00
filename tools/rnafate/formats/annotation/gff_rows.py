"""What the rows of GTF and GFF3 mean: their kinds, their attributes, and the transcripts they belong to."""

import re
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cache
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Mask, Texts, changes
from rnafate.formats.rows import MAX_WINDOW, Rows, read_rows
from rnafate.formats.streams import Reopen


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
_ID_KEYS = {Kind.TRANSCRIPT: "transcript_id", Kind.GENE: "gene_id"}
_GFF3_START = re.compile(r'[^\s=";]+\s*=')


@cache
def kind_of(feature: str) -> Kind:
    return next((kind for kind, form in _KINDS.items() if re.fullmatch(form, feature.lower())), Kind.OTHER)


def row_kinds(rows: Rows) -> tuple[Texts, NDArray[np.int8]]:
    """Each row's feature type, and what that makes it."""
    features, codes = rows.categories(2)
    return features[codes], np.array([kind_of(feature) for feature in features], np.int8)[codes]


def is_hint(attributes: str) -> bool:
    """Whether the row is a hint for AUGUSTUS, each of which names its source."""
    return "src=" in attributes or "source=" in attributes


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
    text = found[found.lastindex or 1].strip() if found else ""
    return (unquote(text) if gff3 else text) or None


def listed(value: str) -> list[str]:
    """The ids in a GFF3 value. A comma within one is escaped, so the list is split first."""
    return [unquote(name.strip()) for name in value.split(",") if name.strip()]


def parents(attributes: str) -> list[str]:
    found = find_attribute(attributes, "Parent", True)
    return listed(found[1]) if found else []


def runs(rows: Rows, starts: Mask, gff3: bool) -> tuple[Mask, list[str], list[str]]:
    """Cut the rows into runs that name the same transcripts, with a new run at least at each of `starts`.

    Returns which rows start a run, their attributes, and their `transcript_id` or `Parent` as written.

    A transcript's rows tend to begin their attributes alike, up to and beyond its id. Comparing those bytes
    in bulk leaves one row in ten or so to be parsed.
    """
    find = _pattern("Parent" if gff3 else "transcript_id", gff3).match
    sample = filter(None, map(find, rows[:: len(rows) // 8 + 1].texts(8)))
    width = min(max((found.end() for found in sample), default=0) // 8 * 8 + 16, MAX_WINDOW)
    starts = starts.copy()
    for word in rows.window(rows.span(8)[0], width).view("u8").T:
        starts |= changes(word)
    while True:
        firsts = np.flatnonzero(starts)
        texts = rows[firsts].texts(8)
        owners, reach = [""] * len(texts), [width] * len(texts)
        for run, found in enumerate(map(find, texts)):
            if found:
                owners[run], reach[run] = found[found.lastindex or 1].strip(), len(found[0].encode())
        sizes = np.diff(firsts, append=len(rows))
        doubtful = (sizes > 1) & (np.array(reach) > width - 3)  # the id lay beyond the bytes compared
        if not doubtful.any():
            return starts, texts, owners
        starts |= np.repeat(doubtful, sizes)


def feature_rows(reopen: Reopen, name: str, skip: int) -> Iterator[tuple[int, int, str, str, str]]:
    """The line number, kind, contig, strand and attributes of each row; `name` is the format's.

    AUGUSTUS and BRAKER give a gene's or a transcript's row only its bare id, which is spelled out here.
    """
    with reopen() as source:
        for rows in read_rows(source, name, 9, skip=skip):
            columns = rows.lines, row_kinds(rows)[1], rows.contigs(), rows.strands(6)
            texts = rows.texts(8)
            for row in np.flatnonzero(np.isin(columns[1], list(_ID_KEYS))).tolist():
                if name == "GTF" and re.fullmatch(r'[^\s"]+', bare := texts[row].strip(';"')):
                    texts[row] = f'{_ID_KEYS[columns[1][row]]} "{bare}";'
            yield from zip(*(column.tolist() for column in columns), texts, strict=True)


def with_attribute(attributes: str, key: str, value: str) -> str:
    """GFF3 attributes with another value for one that they have; an empty value takes it out."""
    found = find_attribute(attributes, key, True)
    assert found
    before, after = attributes[: found.start(1)], attributes[found.end(1) :]
    return before + value + after if value else (before.rpartition(";")[0] + after).lstrip(";")


def with_parents(attributes: str, wanted: Callable[[str], bool]) -> str:
    found = find_attribute(attributes, "Parent", True)
    assert found
    return with_attribute(
        attributes, "Parent", ",".join(name for name in found[1].split(",") if wanted(unquote(name.strip())))
    )
