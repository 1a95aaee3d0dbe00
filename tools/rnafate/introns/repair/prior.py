"""How common mistakes are in this input, beside the assemblies that the judgement was fitted to."""

import numpy as np

from rnafate.arrays import Floats

FITTED_SHARE = 0.04  # of the canonical introns of those assemblies that are wrong
SPECIES_RANGE = 3  # that share differs about this much between species, with the number of introns in a gene
STEADYING_INTRONS = 200  # as many are imagined at FITTED_SHARE, so that a small input changes little
ROUNDS = 100


def prior_factor(odds: Floats, introns: int) -> float:
    """What to multiply the odds of every mistake by, which is under 1 for a curated annotation.

    `odds` are those of each doubtful intron's being wrong, among so many `introns`. The share of mistakes is
    estimated by expectation maximization (Saerens et al. 2002, Neural Computation 14:21).
    The factor never exceeds 1, since many rarely used real sites look just like many mistakes.
    """
    factor = 1.0
    for _ in range(ROUNDS):
        wrong = np.sum(factor * odds / (1 + factor * odds))
        share = (wrong + STEADYING_INTRONS * FITTED_SHARE) / (introns + STEADYING_INTRONS)
        factor = share / (1 - share) * (1 - FITTED_SHARE) / FITTED_SHARE
    return float(min(factor * SPECIES_RANGE, 1))
