"""An annotation's transcripts, with how strongly its tags put each forward as its gene's main one."""

import re

from rnafate.formats.annotation.gff_rows import Kind, attribute, row_kinds, runs
from rnafate.formats.annotation.read import annotation_layout, read_annotation
from rnafate.formats.layouts import Format, Layout
from rnafate.formats.rows import read_rows
from rnafate.formats.streams import FilePath, Source, rereadable
from rnafate.genomics.transcript import Structure

# Weakest first.
_TAGS = [
    re.compile(rf'(?:tag[ =]"?|,){tag}')
    for tag in (
        r"basic\b",
        "appris_principal",
        "appris_principal_1",
        "(?:MANE|RefSeq)[_ ]Select",
        "Ensembl_canonical",
    )
]


def _tag_ranks(source: Source, layout: Layout) -> dict[str, int]:
    ranks: dict[str, int] = {}
    if layout.format not in (Format.GTF, Format.GFF3):
        return ranks
    gff3 = layout.format is Format.GFF3
    for block in read_rows(source, layout.format.value, 9, skip=layout.skip):
        if b"tag" not in block.text:
            continue
        kinds = row_kinds(block)[1]
        if gff3:
            texts = block[kinds >= Kind.TRANSCRIPT].texts(8)
            names = [attribute(text, "ID", True) or "" for text in texts]
        else:  # a GTF may have no transcript rows, and then repeats the tags on each exon
            _, texts, names = runs(block, kinds == Kind.TRANSCRIPT, False)
        for name, text in zip(names, texts, strict=True):
            rank = max((rank for rank, tag in enumerate(_TAGS, 1) if tag.search(text)), default=0)
            ranks[name] = max(rank, ranks.get(name, 0))
    return ranks


def read_ranked(path: FilePath, threads: int | None = 1) -> tuple[list[Structure], dict[str, int]]:
    """The transcripts, and by id a rank that is higher for a stronger tag."""
    with rereadable(path) as reopen, reopen() as source, reopen() as again:
        layout = annotation_layout(source)
        return read_annotation(source, layout, threads=threads).structures(), _tag_ranks(again, layout)
