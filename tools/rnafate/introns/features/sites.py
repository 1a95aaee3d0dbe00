"""Splice-site strength and the branch point, as sums over tables of words.

A site's strength is the log-odds that it is spliced rather than a GT or AG that chance put in a gene. It is
blind to the dinucleotide itself, so that one model serves GT-AG, GC-AG and non-canonical introns.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Indexes, Mask
from rnafate.introns.features.windows import (
    DINUCLEOTIDE_OFFSETS,
    DINUCLEOTIDES,
    FLANK,
    around,
    with_usual_dinucleotide,
)
from rnafate.sequence.bases import LETTERS, Bases, C, T, kmer_codes

Table = NDArray[np.float32]
Scores = NDArray[np.float32]

# All spans are counted from the exon-intron boundary; the first of each pair is the donor's.
CORE_SPANS = ((-5, 10), (-35, 4))
CORE_WORD = 3
CONTEXT_SPANS = (
    ((-FLANK, -60), (-60, -2), (8, 60), (60, FLANK)),
    ((-FLANK, -90), (-90, -40), (-40, -4), (2, 60), (60, FLANK)),
)
CONTEXT_WORD = 5
CORE_SHAPES = tuple((end - start - CORE_WORD + 1, 5**CORE_WORD) for start, end in CORE_SPANS)
CONTEXT_SHAPES = tuple((len(spans), 5**CONTEXT_WORD) for spans in CONTEXT_SPANS)
NO_SITE = -12.0  # the strength reported where a stretch holds no candidate; below nearly any candidate's

# Mercer et al. 2015: nine in ten human branch points lie 19 to 37 nt before the acceptor.
BRANCH_SPAN = (-50, -14)
BRANCH_WIDTH = 7
BRANCH_ADENINE = 5


def core_bases(bases: Bases, site: int) -> Bases:
    """The bases next to the site, with the usual dinucleotide in place of its own."""
    reach = max(map(abs, CORE_SPANS[site]))
    return around(with_usual_dinucleotide(around(bases, -reach, reach), site), *CORE_SPANS[site])


def _sum_by_position(table: Table, numbers: NDArray[np.unsignedinteger]) -> Scores:
    return np.asarray(table.take(numbers + np.arange(len(table)) * table.shape[1]).sum(axis=1))


@dataclass(frozen=True, eq=False)
class SiteModel:
    """Its methods take one site's windows: introns x columns."""

    site: int
    core: Table  # position x word
    context: Table  # span x word

    def core_strength(self, bases: Bases) -> Scores:
        return _sum_by_position(self.core, kmer_codes(core_bases(bases, self.site), CORE_WORD, len(LETTERS)))

    def context_strength(self, bases: Bases) -> Scores:
        """What enhancers, silencers and composition further out add to the core's strength."""
        total = np.zeros(len(bases), np.float32)
        for table, span in zip(self.context, CONTEXT_SPANS[self.site], strict=True):
            total += table.take(kmer_codes(around(bases, *span), CONTEXT_WORD, len(LETTERS))).sum(axis=1)
        return total

    def cores_at(self, bases: Bases, wanted: Mask) -> Scores:
        """The core strength at each `wanted` boundary; its columns are centred on the site's own."""
        row, column = np.nonzero(wanted)
        reach = max(map(abs, CORE_SPANS[self.site]))
        stretch = around(bases, -(wanted.shape[1] // 2) - reach, wanted.shape[1] // 2 + reach)
        strength = np.full(wanted.shape, NO_SITE, np.float32)
        strength[row, column] = self.core_strength(
            np.lib.stride_tricks.sliding_window_view(stretch, 2 * reach, axis=1)[row, column]
        )
        return strength

    def strongest(self, bases: Bases, first: int, last: int, but_own: bool = False) -> tuple[Scores, Indexes]:
        """The core strength and offset of the best GT or AG whose boundary is from `first` to `last`."""
        start, end = CORE_SPANS[self.site]
        at, (one, two) = DINUCLEOTIDE_OFFSETS[self.site], DINUCLEOTIDES[self.site]
        pairs = around(bases, first + at, last + at + 2)
        candidate = (pairs[:, :-1] == one) & (pairs[:, 1:] == two)
        if but_own:
            candidate[:, -first] = False
        row, column = np.nonzero(candidate)
        numbers = kmer_codes(around(bases, first + start, last + end), CORE_WORD, len(LETTERS))
        cores = np.lib.stride_tricks.sliding_window_view(numbers, len(self.core), axis=1)[row, column]
        strength = np.full(candidate.shape, NO_SITE, np.float32)
        strength[row, column] = np.maximum(_sum_by_position(self.core, cores), NO_SITE)
        return strength.max(axis=1), strength.argmax(axis=1) + first


def branch_scores(matrix: Table, acceptors: Bases) -> Scores:
    """The log-odds of a position weight matrix (position x base) at each place in BRANCH_SPAN."""
    bases = around(acceptors, *BRANCH_SPAN).astype(np.intp)
    places = bases.shape[1] - len(matrix) + 1
    total = np.zeros((len(bases), places), np.float32)
    for offset, weights in enumerate(matrix):
        total += weights.take(bases[:, offset : offset + places])
    return total


def branch_features(matrix: Table, acceptors: Bases) -> dict[str, NDArray[np.floating]]:
    scores = branch_scores(matrix, acceptors)
    adenine = scores.argmax(axis=1) + BRANCH_SPAN[0] + BRANCH_ADENINE
    bases = around(acceptors, BRANCH_SPAN[0], -3)
    in_tract = np.arange(BRANCH_SPAN[0], -3) > adenine[:, None] + 1
    pyrimidines = (((bases == C) | (bases == T)) & in_tract).sum(axis=1)
    return {
        "branch_point": scores.max(axis=1),
        "branch_point_distance": -adenine.astype(np.float32),
        "polypyrimidine_tract": pyrimidines / in_tract.sum(axis=1),
    }
