"""Copy an annotation without some of its transcripts, or with some changed. All else stays as it is."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from itertools import count
from typing import BinaryIO

from rnafate.formats.annotation.gff_rows import (
    Kind,
    attribute,
    feature_rows,
    listed,
    parents,
    with_parents,
)
from rnafate.formats.annotation.rewrite import Change, Line, Rewrite, gff_rewrites, rewrite_bed
from rnafate.formats.layouts import Format, Layout
from rnafate.formats.rows import read_rows
from rnafate.formats.streams import Reopen
from rnafate.genomics.annotation import Annotation

_Name = tuple[str, str]  # id and contig
_Edit = tuple[int, Collection[str] | None]  # a line, and the parents to take from it or None to drop it


class _RemovedIds:
    """Which ids go. Where one id names transcripts on both strands, a row's strand decides."""

    def __init__(self, annotation: Annotation, removed: Collection[int]) -> None:
        keys = list(zip(annotation.ids, annotation.contigs, annotation.strands.tolist(), strict=True))
        self.kept = {key[:2] for number, key in enumerate(keys) if number not in removed}
        self.gone = {keys[number][:2] for number in removed} - self.kept
        self._stranded = {keys[number] for number in removed}

    def goes(self, name: str | None, contig: str, strand: str) -> bool:
        return (name, contig) in self.gone or (name, contig, strand) in self._stranded


def _gtf_edits(
    reopen: Reopen, layout: Layout, annotation: Annotation, removed: Collection[int]
) -> Iterator[_Edit]:
    removed_ids, genes = (
        _RemovedIds(annotation, removed),
        list(zip(annotation.gene_ids, annotation.contigs, strict=True)),
    )
    emptied = {genes[number] for number in removed if genes[number][0]}
    emptied -= {gene for number, gene in enumerate(genes) if number not in removed}
    for line, kind, contig, strand, attributes in feature_rows(reopen, layout.format.value, layout.skip):
        name = attribute(attributes, "transcript_id", False)
        whole_gene = name is None or kind == Kind.GENE
        if removed_ids.goes(name, contig, strand) or (
            whole_gene and (attribute(attributes, "gene_id", False), contig) in emptied
        ):
            yield line, None


def _spread(removed_ids: _RemovedIds, family: dict[_Name, list[_Name]]) -> None:
    """Add the features that are left with no child or with no parent. A kept transcript never goes."""
    children: dict[_Name, list[_Name]] = {}
    for child, its_parents in family.items():
        for parent in its_parents:
            children.setdefault(parent, []).append(child)
    fresh = set(removed_ids.gone)
    while fresh:
        above = {parent for name in fresh for parent in family.get(name, ())}
        below = {child for name in fresh for child in children.get(name, ())}
        fresh = {name for name in above if removed_ids.gone.issuperset(children[name])}
        fresh |= {name for name in below if removed_ids.gone.issuperset(family[name])}
        fresh = {name for name in fresh if name not in removed_ids.gone and name not in removed_ids.kept}
        removed_ids.gone |= fresh


def _origins(attributes: str) -> list[str]:
    """A protein has no parent, but derives from its transcript."""
    return parents(attributes) or listed(attribute(attributes, "Derives_from", True) or "")


def _gff3_edits(reopen: Reopen, layout: Layout, removed_ids: _RemovedIds) -> Iterator[_Edit]:
    family = {
        (name, contig): [(parent, contig) for parent in _origins(attributes)]
        for _, kind, contig, _, attributes in feature_rows(reopen, layout.format.value, layout.skip)
        if kind >= Kind.TRANSCRIPT and (name := attribute(attributes, "ID", True))
    }
    _spread(removed_ids, family)
    for line, kind, contig, strand, attributes in feature_rows(reopen, layout.format.value, layout.skip):
        name, its_parents = attribute(attributes, "ID", True), parents(attributes)
        lost = [parent for parent in its_parents if removed_ids.goes(parent, contig, strand)]
        if kind < Kind.TRANSCRIPT and its_parents:  # its id may be that of another feature
            name = None
        if (name, contig) in removed_ids.kept and not removed_ids.goes(name, contig, strand):
            orphan = False
        elif its_parents:
            orphan = lost == its_parents
        else:  # a protein names its transcript so
            orphan = removed_ids.goes(attribute(attributes, "Derives_from", True), contig, strand)
        if orphan or removed_ids.goes(name, contig, strand):
            yield line, None
        elif lost:
            yield line, lost


def _bed_lines(reopen: Reopen, layout: Layout) -> list[int]:
    """Each transcript's line."""
    with reopen() as source:
        return [
            line for rows in read_rows(source, "BED12", 12, skip=layout.skip) for line in rows.lines.tolist()
        ]


def _without_parents(line: bytes, lost: Collection[str]) -> bytes:
    row = Line.of(line, 9)
    return row.changed({8: with_parents(row.cells[8], lambda name: name not in lost)})


def copy_edited(
    reopen: Reopen,
    layout: Layout,
    annotation: Annotation,
    removed: Collection[int],
    changed: Mapping[int, Change],
    output: BinaryIO,
) -> None:
    """Copy the file that `annotation` was read from, less the transcripts numbered in `removed`.

    Genes that are left with no transcript go too, and a row shared with a kept transcript stays.
    """
    edits: dict[int, Collection[str] | None] = {}
    rewrites: dict[int, Rewrite] = {}
    if layout.format is Format.BED12:
        lines = _bed_lines(reopen, layout)
        edits = dict.fromkeys(lines[number] for number in removed)
        rewrites = {lines[number]: partial(rewrite_bed, change) for number, change in changed.items()}
    elif removed and layout.format is Format.GTF:
        edits = dict(_gtf_edits(reopen, layout, annotation, removed))
    elif removed:
        edits = dict(_gff3_edits(reopen, layout, _RemovedIds(annotation, removed)))
    if changed and layout.format is not Format.BED12:
        rewrites = gff_rewrites(reopen, layout, changed.values())
    with reopen() as source:
        for number, line in zip(count(1), source.stream):
            if lost := edits.get(number):
                line = _without_parents(line, lost)
            elif number in edits:
                continue
            output.write(rewrites[number](line) if number in rewrites else line)
