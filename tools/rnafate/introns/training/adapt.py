"""Fit the splice sites and intron lengths of another species, quickly and from introns that may be false."""

from dataclasses import dataclass, replace

import numpy as np

from rnafate.arrays import Floats, Indexes
from rnafate.batches import granted_cpus, map_batches
from rnafate.genomics.intron import Introns, moved
from rnafate.genomics.offsets import GenomeOffsets
from rnafate.genomics.splice_motifs import with_strands
from rnafate.introns.evidence.junctions import JunctionCounts
from rnafate.introns.features.sequence import NEARBY, SequenceModel
from rnafate.introns.features.windows import (
    DINUCLEOTIDE_OFFSETS,
    DINUCLEOTIDES,
    FLANK,
    around,
    fetch_windows,
    motifs,
)
from rnafate.introns.model import fold_of
from rnafate.introns.training.decoys import log_uniform_offsets
from rnafate.introns.training.site_fitting import (
    MOST_FITS_AT_ONCE,
    Sites,
    fit_sequence_model,
    reproducible_fits,
)
from rnafate.introns.training.training_set import site_positions
from rnafate.stats.metrics import auroc

FOLDS = 4
LEAST_INTRONS, MOST_INTRONS = 60, 6_000  # outside each fold; in all
ENOUGH_REPEATED = 1_000  # with so many introns that were seen more than once, the others are not needed
CHANCE_PER_REAL = 5
CHANCE_REACH = (4, 5_000)


@dataclass(frozen=True, eq=False)
class Adaptation:
    sequences: list[SequenceModel]  # each fitted without one fold
    introns: int  # that they learned from
    auroc: float  # of real against chance sites, out of fold
    auroc_before: float  # the same for the model that was adapted


def usual_introns(introns: Introns, holders: Floats, offsets: GenomeOffsets) -> Introns:
    """A sample of the distinct GT-AG introns, on either strand, less those with a commoner one close by."""
    counted = replace(
        Introns(introns.contig, introns.start, introns.end, np.full(len(introns), ".")), support=holders
    )
    start, end, inside = offsets.place(introns.contig, introns.start, introns.end)
    rows = np.flatnonzero(inside)[
        np.unique(np.column_stack([start, end])[inside], axis=0, return_index=True)[1]
    ]
    repeated = rows[holders[rows] > 1]
    rows = repeated if introns.support is not None and len(repeated) >= ENOUGH_REPEATED else rows
    rows = np.random.default_rng(0).permutation(rows)[: 3 * MOST_INTRONS]
    rivals = JunctionCounts.within(counted, offsets).best_neighbour(start[rows], end[rows], NEARBY)
    chosen = with_strands(counted[rows[holders[rows] >= rivals]], offsets.genome)
    return chosen[motifs(fetch_windows(chosen, offsets.genome)) == "GT-AG"][:MOST_INTRONS]


def _by_chance(real: Introns, offsets: GenomeOffsets) -> Introns:
    """Each intron with both sites moved to a GT and an AG some way off, if there are any."""
    random = np.random.default_rng(0)
    near = moved(real, log_uniform_offsets(2 * len(real), *CHANCE_REACH, random).reshape(-1, 2))
    windows, reach, moves = fetch_windows(near, offsets.genome), FLANK - 2, []
    steps = np.arange(-reach, reach)
    for site, (at, (one, two)) in enumerate(zip(DINUCLEOTIDE_OFFSETS, DINUCLEOTIDES, strict=True)):
        bases = around(windows[:, site], at - reach, at + reach + 1)
        closeness = ((bases[:, :-1] == one) & (bases[:, 1:] == two)) * (FLANK - abs(steps)).astype(np.uint8)
        moves.append(steps[closeness.argmax(axis=1)])
    return moved(near, np.column_stack(moves))


def _examples(real: Introns, known: Introns, offsets: GenomeOffsets) -> list[tuple[Sites, Indexes]]:
    """The donors and the acceptors, each with its fold. No chance site is one of the `known` introns'."""
    source = np.tile(np.arange(len(real)), 1 + CHANCE_PER_REAL)
    introns = Introns.concatenate([real, _by_chance(real[source[len(real) :]], offsets)])
    windows, is_real = fetch_windows(introns, offsets.genome), np.arange(len(introns)) < len(real)
    positions, taken = site_positions(introns, offsets), abs(site_positions(known, offsets))
    fold, examples = fold_of(real, FOLDS)[source], []
    for site, at in enumerate(DINUCLEOTIDE_OFFSETS):
        usual = (around(windows[:, site], at, at + 2) == DINUCLEOTIDES[site]).all(axis=1)
        rows = np.flatnonzero(is_real | (usual & ~np.isin(abs(positions[:, site]), taken)))
        rows = rows[np.unique(positions[rows, site], return_index=True)[1]]
        examples.append((Sites(windows[rows, site], is_real[rows], np.ones(len(rows))), fold[rows]))
    return examples


def adapt(
    model: SequenceModel, real: Introns, known: Introns, offsets: GenomeOffsets, threads: int | None = None
) -> Adaptation | None:
    """From the `usual_introns` of those that are `known`. None if they are too few."""
    fold = fold_of(real, FOLDS)
    if len(real) - np.bincount(fold, minlength=1).max() < LEAST_INTRONS:
        return None
    examples = _examples(real, known, offsets)

    def without(number: int) -> SequenceModel:
        sites = [Sites(*(column[folds != number] for column in some)) for some, folds in examples]
        lengths = (real.end - real.start)[fold != number]
        return fit_sequence_model(sites, lengths, model.high_copy, model.network)

    def area(models: list[SequenceModel]) -> float:
        areas = []
        for site, (sites, folds) in enumerate(examples):
            strength = np.zeros(len(folds))
            for number, one in enumerate(models):
                strength[folds == number] = one.strengths(sites.bases[folds == number], site)[1]
            areas.append(auroc(strength, sites.real))
        return float(np.mean(areas))

    with reproducible_fits():
        fits = list(map_batches(without, range(FOLDS), min(threads or granted_cpus(), MOST_FITS_AT_ONCE)))
        return Adaptation(fits, len(real), area(fits), area([model] * FOLDS))
