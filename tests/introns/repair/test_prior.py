import numpy as np
import pytest

from rnafate.introns.repair.prior import FITTED_SHARE, SPECIES_RANGE, prior_factor


def odds_of(share):
    return share / (1 - share)


@pytest.mark.parametrize("share", [0.002, 0.008, 0.5])
def test_the_share_of_mistakes_is_found_again(share):
    """Signs are normal, 3 apart for real and wrong introns, so their true likelihood ratio is known."""
    rng = np.random.default_rng(0)
    signs = rng.normal(3.0 * (rng.random(200_000) < share))
    factor = prior_factor(odds_of(FITTED_SHARE) * np.exp(3 * signs - 4.5), len(signs))
    true = odds_of(share) / odds_of(FITTED_SHARE)
    assert factor == pytest.approx(min(true * SPECIES_RANGE, 1), rel=0.15)


@pytest.mark.parametrize("odds", [[], [1e6] * 10, [1e-6] * 10])
def test_a_few_introns_leave_the_prior_alone(odds):
    assert prior_factor(np.array(odds), len(odds)) == 1
