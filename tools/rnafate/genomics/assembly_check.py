"""Refuse coordinates that are not those of the genome, wholly or in good part.

Nearly all real introns are canonical, and so are most of an aligner's mistakes. Random places are canonical
on one strand or the other about 2% of the time.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NoReturn

import numpy as np

from rnafate.arrays import Indexes, Mask, changes
from rnafate.errors import InputError
from rnafate.genomics.annotation import Annotation
from rnafate.genomics.contigs import contig_key
from rnafate.genomics.genome import Genome
from rnafate.genomics.intron import Introns, opposite
from rnafate.genomics.splice_motifs import motif_strands
from rnafate.wording import percent

RUNS, RUN_LENGTH = 100, 40  # the sample: so many runs of neighbouring introns
FEWEST = 8  # introns to conclude anything from, unless one shift mends them all
LEAST_CANONICAL = 1 / 3
WINDOW, WINDOW_CANONICAL = 20, 2  # so few canonical introns among so many neighbours look random
TRANSCRIPT_INTRONS = 3  # and so do this many of one transcript, if none is canonical
MOST_MISPLACED = 0.1  # of the introns
MOST_INVERTED = 1 / 3  # of the canonical introns
# A chromosome's length changes by less than this between assemblies. A far shorter one is a slice of it.
LENGTH_CHANGE = 0.15

_SHIFTS = {
    (-1, 0): "The starts look 1-based, but BED counts from 0. Subtract 1 from each start",
    (1, 0): "The starts seem to be 1 too low. Add 1 to each start",
    (0, 1): "The ends seem to be 1 too low. Add 1 to each end",
    (0, -1): "The ends seem to be 1 too high. Subtract 1 from each end",
    (1, 1): "The coordinates seem to be 1 too low. Add 1 to each",
    (-1, -1): "The coordinates seem to be 1 too high. Subtract 1 from each",
    (1, -1): "The coordinates seem to be those of the exons around each intron. Move both inwards by 1",
}
_OTHER_ASSEMBLY = "This file and the genome seem to be of different assemblies"


def _refuse(cause: str, evidence: str, source: object) -> NoReturn:
    raise InputError(f"{cause}. {evidence}. To go on anyway, use --allow-noncanonical.", source)


def sampled(introns: Introns, genome: Genome) -> Introns:
    """Runs of neighbours from all over the genome. Those that it has no bases for say nothing."""
    parts = [
        rows[introns.end[rows] <= genome.lengths[contig]]
        for name, rows in introns.by_contig()
        if (contig := genome.resolve(name))
    ]
    rows: Indexes = np.concatenate([np.zeros(0, np.intp), *parts])
    rows = rows[changes(introns.start[rows]) | changes(introns.end[rows])]  # isoforms share introns
    if introns.support is not None and (several := introns.support[rows] > 1).sum() >= RUN_LENGTH:
        rows = rows[several]  # a busy gene has many stray junctions, each of one read
    if len(rows) > RUNS * RUN_LENGTH:
        firsts = np.linspace(0, len(rows) - RUN_LENGTH, RUNS).astype(np.intp)
        rows = rows[(firsts[:, None] + np.arange(RUN_LENGTH)).ravel()]
    sample = introns[rows]
    return sample[np.array([b"N" not in ends.upper() for ends in genome.fetch_ends(sample, 0, 2)], bool)]


def shifted(introns: Introns, shift: tuple[int, int]) -> Introns:
    return replace(introns, start=introns.start + shift[0], end=introns.end + shift[1])


def _misplaced(sample: Introns, canonical: Mask) -> Mask:
    """The introns of the regions and of the transcripts whose motifs look random."""
    misplaced = np.zeros(len(sample), bool)
    if len(sample) >= WINDOW:
        random = np.convolve(canonical, np.ones(WINDOW), "valid") <= WINDOW_CANONICAL
        misplaced |= np.convolve(random, np.ones(WINDOW)) > 0
    if sample.transcript_ids is not None:
        named = sample.transcript_ids.astype(bool)
        _, group, sizes = np.unique(sample.transcript_ids[named], return_inverse=True, return_counts=True)
        misplaced[named] |= ((sizes >= TRANSCRIPT_INTRONS) & (np.bincount(group, canonical[named]) == 0))[
            group
        ]
    return misplaced & ~canonical


def check_assembly(introns: Introns, genome: Genome, source: object) -> None:
    """Raise if the genome has none of the contigs, or if the splice motifs say that it is another."""
    genome.require_shared_contig(introns.contig_codes()[0], source)
    if genome.allow_noncanonical or len(sample := sampled(introns, genome)) < 2:
        return
    strands = motif_strands(sample, genome)
    canonical, size = strands != ".", len(sample)
    enough = max(MOST_MISPLACED * size, FEWEST)
    share = f"Only {percent(canonical.mean())}" if canonical.any() else "None"
    found = f"{share} of the introns have a canonical splice motif in {genome.name}"
    for shift, cause in _SHIFTS.items():
        mended = np.count_nonzero(motif_strands(shifted(sample[~canonical], shift), genome) != ".")
        if mended >= min(enough, size):
            _refuse(cause + (" that is affected" if canonical.mean() > 0.1 else ""), found, source)
    if size >= FEWEST and canonical.mean() < LEAST_CANONICAL:
        _refuse(_OTHER_ASSEMBLY + (", at least in part" if canonical.mean() > 0.1 else ""), found, source)
    if (misplaced := _misplaced(sample, canonical)).sum() >= enough:
        where = f"The splice motifs are no better than random for {percent(misplaced.mean())} of the introns"
        example = f"such as {sample[misplaced].coordinates()[misplaced.sum() // 2]} in {genome.name}"
        _refuse(f"{_OTHER_ASSEMBLY}, at least in part", f"{where}, {example}", source)
    stated = canonical & (sample.strand != ".")
    inverted = stated & (sample.strand == opposite(strands))
    # One transcript on the wrong strand is an assembler's slip, which intron-correct mends.
    several = sample.transcript_ids is None or len(set(sample.transcript_ids[inverted].tolist())) > 1
    if several and inverted.sum() >= max(MOST_INVERTED * stated.sum(), FEWEST):
        cause = "The strands seem to be inverted, as happens when a tool is given the wrong library type"
        _refuse(
            cause,
            f"{percent(inverted.sum(), stated.sum())} of the splice motifs are on the other strand",
            source,
        )


def check_annotation(annotation: Annotation, genome: Genome, source: object) -> None:
    genome.require_shared_contig(annotation.contigs.tolist(), source)
    introns, owner = annotation.introns()
    if any(map(genome.resolve, introns.contig_codes()[0])):
        check_assembly(
            replace(introns, transcript_ids=np.array(annotation.ids, object)[owner]), genome, source
        )


def check_lengths(lengths: Mapping[str, int], genome: Genome, source: object) -> None:
    """For a file that has no introns to go by, but states how long its contigs are."""
    for name, length in () if genome.allow_noncanonical else lengths.items():
        # The mitochondrial genome of one assembly comes in two versions.
        if (contig := genome.resolve(name)) and contig_key(contig) != "MT":
            own = genome.lengths[contig]
            if 0 < abs(length - own) < LENGTH_CHANGE * own:
                _refuse(
                    _OTHER_ASSEMBLY, f"{name} has {length:,} nt here and {own:,} in {genome.name}", source
                )
