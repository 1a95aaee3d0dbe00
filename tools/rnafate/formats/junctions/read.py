"""Introns from any input that implies them: annotations, alignments, junction tables, a typed coordinate."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from rnafate.arrays import Integers, Texts, changes
from rnafate.errors import InputError
from rnafate.formats.annotation.read import read_annotation
from rnafate.formats.junctions.alignments import count_junctions, count_paf_junctions
from rnafate.formats.junctions.other_tables import read_caller_table, read_clusters, read_site_list
from rnafate.formats.junctions.tables import named_introns, read_junction_table
from rnafate.formats.layouts import ALIGNMENTS, ANNOTATIONS, Format, Layout, layout_of
from rnafate.formats.rows import head_rows
from rnafate.formats.streams import FilePath, Source, open_source
from rnafate.formats.tables.columns import source_of
from rnafate.formats.tables.read import TableInput
from rnafate.genomics.annotation import Annotation
from rnafate.genomics.genome import Genome
from rnafate.genomics.intron import MAX_INTRON_LENGTH, Introns, has_sound_ends

ACCEPTED = "GTF, GFF3, BED, BAM, CRAM, or the junctions of a program such as STAR or regtools"

_DASH = r"\-\u2010-\u2015\u2212"  # as pasted from a paper or a slide
_COORDINATE = re.compile(
    rf"(\S+?) ?: ?(\d[\d,]{{0,15}}) ?(?:[{_DASH}]|\.\.) ?(\d[\d,]{{0,15}})[: ]*(?:\(?([+.*?{_DASH}])\)?)?"
)


def _coordinate(text: str) -> tuple[str, int, int, str]:
    if not (found := _COORDINATE.fullmatch(text.strip())):
        raise InputError("is not a coordinate such as chr19:1001-2000:+", text)
    first, last = (int(number.replace(",", "")) for number in found.group(2, 3))
    sign = found[4] or "."
    return found[1], first - 1, last, "+" if sign == "+" else "." if sign in ".*?" else "-"


def typed_introns(texts: Iterable[str]) -> Introns:
    """From coordinates as a genome browser shows them: 1-based and inclusive."""
    rows = [_coordinate(text) for text in texts]
    introns = Introns.of(*zip(*rows, strict=True)) if rows else Introns.concatenate([])
    if not (sound := has_sound_ends(introns.start, introns.end)).all():
        cause = (
            "is not a valid intron; give the lowest base first, counting from 1, and keep within the limit "
            f"of {MAX_INTRON_LENGTH:,} nt"
        )
        raise InputError(cause, introns[~sound].coordinates()[0])
    return introns


def _typed(text: str) -> Introns | None:
    if Path(text).exists():
        return None
    if _COORDINATE.fullmatch(text.strip()) and "/" not in text:
        return typed_introns([text])
    if re.match(r"[\w.]+:\d", text):
        raise InputError("is neither a file nor a coordinate such as chr19:1001-2000:+", text)
    return None


def _groups(introns: Introns) -> tuple[Integers, Integers]:
    """The order that sorts the introns as `sort -k1,1 -k2,2n -k3,3n` does, and where each new one begins."""
    keys = introns.strand.view(np.uint32), introns.end, introns.start, introns.contig_codes()[1]
    order = np.lexsort(keys)
    return order, np.flatnonzero(np.any([changes(key[order]) for key in keys], axis=0))


def _joined(ids: Texts, firsts: Integers) -> Texts:
    """The distinct ids of each group, joined by commas."""
    joined, cells = ids[firsts], ids.tolist()
    bounds = np.append(firsts, len(ids))
    changed = changes(ids)
    changed[firsts] = False
    mixed = np.flatnonzero(np.diff(np.append(0, np.cumsum(changed))[bounds]))
    spans = zip(bounds[mixed].tolist(), bounds[mixed + 1].tolist(), strict=True)
    joined[mixed] = [",".join(filter(None, dict.fromkeys(cells[low:high]))) for low, high in spans]
    return joined


def distinct_rows(introns: Introns) -> Integers:
    """Each intron's row in `distinct`."""
    order, firsts = _groups(introns)
    rows = np.empty(len(introns), np.int64)
    rows[order] = np.repeat(np.arange(len(firsts)), np.diff(firsts, append=len(introns)))
    return rows


def distinct(introns: Introns) -> Introns:
    """Sorted, and each once: its support is summed and its ids are joined. It keeps its first name."""
    order, firsts = _groups(introns)
    merged = introns[order[firsts]]
    if introns.support is not None and len(introns):
        merged = replace(merged, support=np.add.reduceat(introns.support[order], firsts))
    if introns.transcript_ids is not None:
        merged = replace(merged, transcript_ids=_joined(introns.transcript_ids[order], firsts))
    if introns.gene_ids is not None:
        merged = replace(merged, gene_ids=_joined(introns.gene_ids[order], firsts))
    return merged


def _of_annotation(annotation: Annotation, source: str) -> Introns:
    introns, owner = annotation.introns()
    if (too_long := ~has_sound_ends(introns.start, introns.end)).any():
        raise InputError(
            f"{annotation.ids[owner[too_long.argmax()]]} has an intron longer than the limit of "
            f"{MAX_INTRON_LENGTH:,} nt; if two transcripts share this id, give each its own",
            source,
        )
    # A comma would read as the end of the id.
    transcripts, genes = (
        np.array([name and name.replace(",", "%2C") for name in ids], object)[owner]
        for ids in (annotation.ids, annotation.gene_ids)
    )
    return replace(introns, transcript_ids=transcripts, gene_ids=genes)


def _layout(source: Source) -> Layout:
    layout = layout_of(source, ACCEPTED)
    if layout.format is Format.FASTA:
        raise InputError(f"is FASTA, which holds no introns; give {ACCEPTED}", source.name)
    return layout


def _junction_rows(
    source: Source, layout: Layout, genome: Genome | None, names: bool = True
) -> Iterable[Introns]:
    if layout.format in ALIGNMENTS:
        return [distinct(count_junctions(source))]
    if layout.format is Format.PAF:
        return [distinct(count_paf_junctions(source))]
    if layout.format is Format.CALLER:
        return [read_caller_table(source)]
    if layout.format is Format.CLUSTERS:
        return [read_clusters(source, layout)]
    if layout.format is Format.SITES:
        return read_site_list(source, layout, genome)
    return read_junction_table(source, layout, names)


def read_introns(
    source: FilePath | Source, threads: int | None = None, genome: Genome | None = None
) -> Introns:
    """The introns of a file, or the one typed as in `chr19:1,001-2,000:+` (1-based, inclusive).

    An annotation or alignments give their distinct introns, sorted. A table with one intron a line keeps its
    order, names and duplicates. `support` counts reads, so an annotation has none. The `genome` is
    needed only for a file that does not show how it counts its positions.
    """
    if not isinstance(source, Source):
        if (typed := _typed(os.fspath(source))) is not None:
            return typed
        with open_source(source) as opened:
            return read_introns(opened, threads, genome)
    layout = _layout(source)
    if layout.format in ANNOTATIONS:
        return distinct(_of_annotation(read_annotation(source, layout, False, threads), source.name))
    return Introns.concatenate(list(_junction_rows(source, layout, genome)))


def load_introns(source: TableInput, genome: Genome) -> tuple[Introns, str]:
    """The introns, and what to call their source in a message."""
    if isinstance(source, str | os.PathLike):
        return read_introns(source, genome=genome), "standard input" if source == "-" else os.fspath(source)
    return named_introns(source), source_of(source)


def _with_reads(source: Source, layout: Layout, genome: Genome | None) -> Iterator[Introns]:
    if layout.format in ANNOTATIONS and layout.format is not Format.EMPTY:
        raise InputError("is an annotation, which has no read counts; give junctions or BAM", source.name)
    elif layout.format is not Format.EMPTY:
        for batch in _junction_rows(source, layout, genome, names=False):
            if batch.support is None or not (batch.support >= 0).all():
                cause = "a junction has no read count; in BED it should be the score (column 5)"
                raise InputError(cause, source.name)
            yield batch


@contextmanager
def open_junctions(
    path: FilePath, genome: Genome | None = None
) -> Iterator[tuple[Format, Iterator[Introns]]]:
    """The format, and batches of junctions with their reads in `support`. One may come more than once."""
    with open_source(path) as source:
        layout = _layout(source)
        if layout.format is Format.BED12 and all(
            row[9:10] == ["2"] for row in head_rows(source)[layout.skip :]
        ):
            layout = layout._replace(format=Format.ANCHORED)  # whatever its junctions are named
        yield layout.format, _with_reads(source, layout, genome)
