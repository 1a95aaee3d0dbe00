"""Rewrite the rows of transcripts whose junctions, strand or CDS have changed."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple

from rnafate.arrays import Span
from rnafate.formats.annotation.gff_rows import (
    Kind,
    attribute,
    feature_rows,
    find_attribute,
    kind_of,
    parents,
    with_attribute,
    with_parents,
)
from rnafate.formats.layouts import Format, Layout
from rnafate.formats.streams import Reopen
from rnafate.genomics.transcript import Structure

Rewrite = Callable[[bytes], bytes]  # from a line to the lines that take its place
_Key = tuple[str, str, str]  # id, contig and strand
FEATURE, START, END, STRAND, PHASE, ATTRIBUTES = 2, 3, 4, 6, 7, 8


class Change(NamedTuple):
    """Both have equally many exons and the same outer ends. The CDS is the same, or is gone."""

    old: Structure
    new: Structure


class Line(NamedTuple):
    """A line as cells, with all that stands around them."""

    pieces: list[str]  # cells, with their separators between them
    ending: str

    @classmethod
    def of(cls, line: bytes, columns: int) -> "Line":
        text = line.decode()
        body = text.rstrip()
        return cls(
            re.split(r"(\t)" if "\t" in body else "( +)", body, maxsplit=columns - 1), text[len(body) :]
        )

    @property
    def cells(self) -> list[str]:
        return self.pieces[::2]

    def number(self, column: int) -> int:
        return int(float(self.cells[column].strip(' "')))

    def changed(self, cells: Mapping[int, object]) -> bytes:
        pieces = [
            str(cells.get(at // 2, piece)) if at % 2 == 0 else piece for at, piece in enumerate(self.pieces)
        ]
        return ("".join(pieces) + self.ending).encode()


def rewrite_bed(change: Change, line: bytes) -> bytes:
    row, (old, new) = Line.of(line, 13), change
    origin, comma = row.number(1), "," * row.cells[10].endswith(",")
    cells: dict[int, object] = {
        9: len(new.exons),
        10: ",".join(str(end - start) for start, end in new.exons) + comma,
        11: ",".join(str(start - origin) for start, _ in new.exons) + comma,
    }
    cells |= {5: new.strand} if new.strand != old.strand else {}
    return row.changed(cells | ({6: origin, 7: origin} if old.cds and not new.cds else {}))


def _part(change: Change, start: int, end: int) -> Span:
    """An exon, or a piece of one, follows the exon's ends and stays within it."""
    old, new = change.old.exons, change.new.exons
    first = min(bisect_right(old, start, key=lambda exon: exon[1]), len(old) - 1)
    last = max(bisect_left(old, end, key=lambda exon: exon[0]) - 1, 0)
    return (
        new[first][0] if start == old[first][0] else max(start, new[first][0]),
        new[last][1] if end == old[last][1] else min(end, new[last][1]),
    )


def _new_cells(change: Change, has_exons: bool, row: Line) -> dict[int, object] | None:
    """None if the row goes. Where there are no exon rows, those of a lost CDS take their place."""
    (old, new), kind = change, kind_of(row.cells[FEATURE].strip(' "'))
    cells: dict[int, object] = {STRAND: new.strand} if new.strand != old.strand else {}
    span = row.number(START) - 1, row.number(END)
    if kind >= Kind.TRANSCRIPT:
        start, end = dict(zip(old.introns, new.introns, strict=True)).get(span, span)
        return cells | {START: start + 1, END: end}
    start, end = _part(change, *span)
    lost = kind != Kind.EXON and not new.cds and (old.cds or new.strand != old.strand)
    if start >= end or (lost and has_exons):
        return None
    if lost:
        cells |= {FEATURE: "exon", PHASE: "."}
    elif kind == Kind.CDS and new.cds:
        ends = (end, new.cds[1]) if new.strand == "-" else (new.cds[0], start)
        cells[PHASE] = (new.spliced(ends[0]) - new.spliced(ends[1])) % 3
    return cells | {START: start + 1, END: end}


def _rewrite_row(owners: Mapping[str, tuple[Change, bool]], shared: bool, line: bytes) -> bytes:
    """A GFF3 row of several parents becomes a row for each version that they need."""
    row = Line.of(line, 9)
    names = parents(row.cells[ATTRIBUTES]) if shared else list(owners)
    versions: dict[bytes, list[str]] = {}
    for name in names:
        if (cells := _new_cells(*owners[name], row) if name in owners else {}) is not None:
            versions.setdefault(row.changed(cells), []).append(name)
    if not shared or list(versions.values()) == [names]:
        return b"".join(versions)
    lines = []
    for number, (version, users) in enumerate(sorted(versions.items(), key=lambda pair: pair[0] != line)):
        attributes = with_parents(row.cells[ATTRIBUTES], users.__contains__)
        if number and (own := find_attribute(attributes, "ID", True)):
            attributes = with_attribute(attributes, "ID", f"{own[1]}.corrected{number}")
        lines.append(Line.of(version, 9).changed({ATTRIBUTES: attributes}))
    return (b"" if line.endswith(b"\n") else b"\n").join(lines)


def _flip_gene(strand: str, line: bytes) -> bytes:
    return Line.of(line, 9).changed({STRAND: "-" if strand == "+" else "+"})


def gff_rewrites(reopen: Reopen, layout: Layout, changes: Iterable[Change]) -> dict[int, Rewrite]:
    """By line number. A gene changes its strand if all its transcripts do."""
    gff3, by_name = (
        layout.format is Format.GFF3,
        {(one.old.id, one.old.contig, one.old.strand): one for one in changes},
    )
    touched, with_exons, gene_rows = [], set[_Key](), []
    genes: dict[_Key, bool] = {}  # whether all of each one's transcripts flip
    for line, kind, contig, strand, attributes in feature_rows(reopen, layout.format.value, layout.skip):
        own = attribute(attributes, "ID" if gff3 else "transcript_id", gff3) or ""
        above = parents(attributes) if gff3 else [attribute(attributes, "gene_id", False) or ""]
        is_part = gff3 and bool(above) and (kind < Kind.TRANSCRIPT or (own, contig, strand) not in by_name)
        keys = [key for name in (above if is_part else [own]) if (key := (name, contig, strand)) in by_name]
        if keys:
            touched.append((line, keys, is_part and len(above) > 1))
            with_exons.update(keys if kind == Kind.EXON else ())
        elif kind == Kind.GENE:
            gene_rows.append((line, (own if gff3 else above[0], contig, strand)))
        if own and kind != Kind.GENE:
            flips = any(by_name[key].new.strand != strand for key in keys)
            genes |= {(gene := (name, contig, strand)): flips and genes.get(gene, True) for name in above}
    rewrites: dict[int, Rewrite] = {
        line: partial(_flip_gene, key[2]) for line, key in gene_rows if genes.get(key)
    }
    for line, keys, shared in touched:
        rewrites[line] = partial(
            _rewrite_row, {key[0]: (by_name[key], key in with_exons) for key in keys}, shared
        )
    return rewrites
