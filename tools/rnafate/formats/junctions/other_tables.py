"""Read the tables of junctions whose positions are not BED's: see `callers.py` for the programs."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from rnafate.errors import InputError
from rnafate.formats.junctions.callers import AS_BED, EXON_BASES, INTRON_BASES, SITE_LISTS, Shift
from rnafate.formats.junctions.tables import introns_of_table, read_counts
from rnafate.formats.layouts import JUNCTION_ID, Layout, caller_in
from rnafate.formats.rows import read_rows
from rnafate.formats.streams import Source, as_text
from rnafate.formats.tables.columns import find_column, numeric_column, text_column
from rnafate.formats.tables.read import read_table
from rnafate.genomics.assembly_check import sampled, shifted
from rnafate.genomics.genome import Genome
from rnafate.genomics.intron import ENDS_RULE, Introns, has_sound_ends
from rnafate.genomics.splice_motifs import motif_strands

INTROPOLIS_COLUMNS = 8  # of which the last lists each sample's reads


def _as_bed(introns: Introns, shift: Shift, source: Source) -> Introns:
    introns = shifted(introns, shift)
    if not (sound := has_sound_ends(introns.start, introns.end)).all():
        raise InputError(
            f"{introns[~sound].coordinates()[0]} is not a valid intron; {ENDS_RULE}", source.name
        )
    return introns


def read_caller_table(source: Source) -> Introns:
    caller = caller_in(source)
    assert caller
    table = read_table(source, (caller.mark, *caller.ends))
    if other := find_column(table, "site2_chr"):  # featureCounts lists fusions too
        table = table[table[other] == table[find_column(table, "site1_chr")]]
    introns = introns_of_table(table, caller.ends, caller.strand)
    last = find_column(table, caller.samples_after)
    samples = list(table.columns)[list(table.columns).index(last) + 1 :] if last else []
    if counted := samples or list(filter(None, [find_column(table, caller.reads)])):
        introns = replace(introns, support=np.sum([numeric_column(table, one) for one in counted], axis=0))
    if names := find_column(table, caller.name):
        introns = replace(introns, name=np.array([name or "." for name in text_column(table, names)], object))
    return _as_bed(introns, caller.shift, source)


def _convention(sites: Introns, genome: Genome | None, source: Source) -> Shift:
    """The one under which most of the sites are canonical."""
    programs = ", or ".join(SITE_LISTS)
    if genome is None:
        cause = f"lists splice sites in a layout that programs number differently ({programs})"
        raise InputError(
            f"{cause}; give --genome, so that the splice motifs can show which is meant", source.name
        )
    sample = sampled(sites, genome)
    canonical = {
        shift: np.count_nonzero(motif_strands(shifted(sample, shift), genome) != ".")
        for shift in (*SITE_LISTS.values(), EXON_BASES, (0, 1))
    }
    best = max(canonical, key=canonical.__getitem__)
    if list(canonical.values()).count(canonical[best]) > 1:
        cause = (
            f"the splice motifs in {genome.name} do not show how this file counts its positions ({programs})"
        )
        raise InputError(
            f"{cause}; check that both are of the same assembly, or give the introns as BED6", source.name
        )
    return best


def read_site_list(source: Source, layout: Layout, genome: Genome | None) -> Iterator[Introns]:
    shift: Shift | None = None
    waiting: list[Introns] = []
    for rows in read_rows(source, layout.format.value, 4, INTROPOLIS_COLUMNS, layout.skip):
        sites = Introns(rows.contigs(), rows.integers(1, "start"), rows.integers(2, "end"), rows.strands(3))
        if layout.columns == INTROPOLIS_COLUMNS and rows[:1].cells(4)[0].isalpha():
            sites = replace(
                sites, support=np.array([read_counts(one.split(",")).sum() for one in rows.cells(7)])
            )
        waiting.append(sites)
        # The genome may hold only some of the chromosomes, and those need not come first.
        if shift or genome is None or any(map(genome.resolve, sites.contig_codes()[0])):
            shift = shift or _convention(sites, genome, source)
            yield _as_bed(Introns.concatenate(waiting), shift, source)
            waiting.clear()
    if waiting and genome:
        genome.require_shared_contig(waiting[0].contig_codes()[0], source.name)


def read_clusters(source: Source, layout: Layout) -> Introns:
    """A row's reads are summed over its samples. LeafCutter may write each as reads/cluster's reads."""
    lines = (
        (number, line) for number, line in enumerate(source.stream, 1) if line.strip() and line[:1] != b"#"
    )
    junctions, reads = [], []
    for number, line in islice(lines, layout.skip, None):
        name, *cells = re.split(r"\s+", as_text(line, source.name, number).strip())
        if not (found := JUNCTION_ID.fullmatch(name)):
            raise InputError(f"expected a junction's coordinates, not {name[:60]!r}", source.name, number)
        (contig, start, end), shift = (
            (found.group(1, 2, 3), EXON_BASES) if found[1] else (found.group(5, 6, 7), INTRON_BASES)
        )
        junctions.append(
            (contig, int(start) + shift[0], int(end) + shift[1], found[4] if found[4] in ("+", "-") else ".")
        )
        reads.append(np.nansum(read_counts(cell.partition("/")[0] for cell in cells)))
    return _as_bed(Introns.of(*zip(*junctions, strict=True), support=reads), AS_BED, source)
