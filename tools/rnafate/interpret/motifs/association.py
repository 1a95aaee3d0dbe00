"""Test whether the RNAs that hold a motif are more or less often positive for a label."""

from dataclasses import dataclass
from math import comb

import numpy as np
from scipy.special import chdtrc, gammaln

from rnafate.arrays import Floats, Indexes
from rnafate.sequence.bases import BASES

# Of the most expected copies in a stratum to the fewest. Much finer strata would explain away a motif whose
# insertion is itself what changes an RNA's length and composition.
STRATUM_RATIO = 1.25
FEWEST_COPIES = 1e-9  # RNAs that expect fewer share a stratum
EXACT_BELOW = 0.05  # a larger p-value decides nothing, so it is not worth the exact test


@dataclass(frozen=True)
class Association:
    positives_with: int  # positive RNAs that hold the motif
    positives: int
    negatives_with: int
    negatives: int
    odds_ratio: float
    chi2: float
    p: float


class Strata:
    """RNAs are compared with others that chance would give about as many copies of the motif.

    A long RNA holds any word more often, and a GC-rich one any GC-rich word. Both go with localization.
    """

    def __init__(self, copies: Floats, truth: Floats) -> None:
        """`truth` is 0, 1, or NaN for an RNA to leave out."""
        tested = ~np.isnan(truth)
        level = np.floor(np.log(copies.clip(FEWEST_COPIES)) / np.log(STRATUM_RATIO))
        stratum = np.unique(level, return_inverse=True)[1]
        self.count = int(stratum.max()) + 1
        self._cell = np.where(tested, (truth == 1) * self.count + stratum, 2 * self.count)
        self.negatives, self.positives = self._tally(np.arange(len(truth)))
        self._log_factorial = gammaln(np.arange(len(truth) + 1) + 1)

    def _tally(self, rows: Indexes) -> Indexes:
        return np.bincount(self._cell[rows], minlength=2 * self.count + 1)[:-1].reshape(2, -1)

    def _exact_p(self, carriers: Indexes, observed: int) -> float:
        """Twice the smaller tail of the positive carriers' number, a sum of hypergeometric variables."""
        chances, factorial = np.ones(1), self._log_factorial
        for positives, negatives, drawn in zip(self.positives, self.negatives, carriers, strict=True):
            hits = np.arange(max(0, drawn - negatives), min(drawn, positives) + 1)
            ways = -factorial[np.stack([hits, positives - hits, drawn - hits, negatives - drawn + hits])].sum(
                axis=0
            )
            weights = np.exp(ways - ways.max())
            chances = np.convolve(chances, weights / weights.sum())
            observed -= hits[0]
        return min(1.0, 2 * float(min(chances[: observed + 1].sum(), chances[observed:].sum())))

    def test(self, rows: Indexes) -> Association:
        """The Cochran-Mantel-Haenszel chi-squared test, given the distinct RNAs that hold the motif."""
        negatives_with, positives_with = self._tally(rows)
        carriers, total = positives_with + negatives_with, np.maximum(self.positives + self.negatives, 2.0)
        excess = (positives_with - carriers * self.positives / total).sum()
        variance = (
            carriers * (total - carriers) * self.positives * self.negatives / (total**2 * (total - 1))
        ).sum()
        chi2 = excess**2 / variance if variance else 0.0
        agreeing = (positives_with * (self.negatives - negatives_with) / total).sum()
        opposing = (negatives_with * (self.positives - positives_with) / total).sum()
        # Chi-squared overstates the far tail of small counts by orders of magnitude, and that tail decides.
        if (p := float(chdtrc(1, chi2))) < EXACT_BELOW:
            p = max(p, self._exact_p(carriers, int(positives_with.sum())))
        odds_ratio = agreeing / opposing if opposing else np.inf if agreeing else np.nan
        return Association(
            positives_with.sum(),
            self.positives.sum(),
            negatives_with.sum(),
            self.negatives.sum(),
            odds_ratio,
            chi2,
            p,
        )


def hypotheses(consensus: str, min_length: int, bases: int) -> float:
    """How many hypotheses one motif stands for, if it was picked from sequences of `bases` nt in all.

    The model picked its k-mers for going with the labels, so the search was in effect over every word. The
    error rate is shared out over all of them in advance: a half to the shortest length, a sixth to the next,
    then a twelfth and so on; in the same way by the number of ambiguous letters; and then equally among the
    words of that kind. The result is one over this motif's share.
    """
    length, ambiguous = len(consensus), sum(code not in BASES for code in consensus)
    # Of the 11 ambiguous codes, 7 stand for any one base. Words that never occur are not counted.
    words = comb(length, ambiguous) * min(4 ** (length - ambiguous) * 11**ambiguous, bases * 7**ambiguous)
    extra = length - min_length
    return float(words * (extra + 1) * (extra + 2) * (ambiguous + 1) * (ambiguous + 2))
