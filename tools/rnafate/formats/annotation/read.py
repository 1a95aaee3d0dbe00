"""Read an annotation: GTF, GFF3 or BED12."""

from rnafate.errors import InputError
from rnafate.formats.annotation.bed import read_bed12
from rnafate.formats.annotation.gff import read_gff
from rnafate.formats.layouts import ANNOTATIONS, Format, Layout, layout_of
from rnafate.formats.streams import FilePath, Source, open_source
from rnafate.genomics.annotation import NO_TRANSCRIPTS, Annotation
from rnafate.genomics.transcript import Structure


def annotation_layout(source: Source, expected: str = "GTF, GFF3 or BED12") -> Layout:
    layout = layout_of(source, expected)
    if layout.format not in ANNOTATIONS:
        raise InputError(f"is {layout.format.value}, not an annotation; give {expected}", source.name)
    return layout


def read_annotation(
    source: Source, layout: Layout, details: bool = True, threads: int | None = 1
) -> Annotation:
    """Without `details`, only ids and exons are sure to be read."""
    if layout.format in (Format.GTF, Format.GFF3):
        return read_gff(source, layout.format is Format.GFF3, details, layout.skip, threads)
    return read_bed12(source, layout.skip) if layout.format is Format.BED12 else NO_TRANSCRIPTS


def read_structures(path: FilePath) -> list[Structure]:
    """The transcripts in input order. One id on two contigs or two strands is two transcripts."""
    with open_source(path) as source:
        return read_annotation(source, annotation_layout(source)).structures()
