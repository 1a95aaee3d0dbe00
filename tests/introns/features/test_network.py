import numpy as np
import pytest

from rnafate.introns.features import network as sizes
from rnafate.introns.model import load_intron_model

NETWORK = load_intron_model().sequences[0].network


def plain_strength(bases, site):
    """One window, position by position and with no rounding."""
    letters = sizes.ONE_HOT[bases].astype(float)
    letters[200 - 2 * site : 202 - 2 * site] = sizes.ONE_HOT[[[2, 3], [0, 2]][site]]

    def layer(inputs, weights):
        return np.maximum(np.append(inputs, 1) @ weights, 0)

    found = [layer(letters[at : at + 10], NETWORK.motifs) for at in range(4, 388)]
    bins = np.reshape(found, (48, 8, -1)).sum(axis=1)
    for weights, step in zip(NETWORK.convolutions, (1, 3), strict=True):
        padded = np.pad(bins, ((step, step), (0, 0)))
        bins = bins + [layer(padded[at : at + 2 * step + 1 : step], weights) for at in range(48)]
    start, end = sizes.CORE_SPANS[site]
    inputs = np.append(bins.reshape(12, 4, -1).mean(axis=1) - 1, 2 * letters[200 + start : 200 + end])
    return np.append(layer(layer(inputs, NETWORK.wide[site]), NETWORK.hidden[site]), 1) @ NETWORK.head[site]


@pytest.mark.parametrize("site", [0, 1])
def test_the_network_gives_what_a_plain_version_does_wherever_a_site_stands_in_its_batch(site):
    bases = np.random.default_rng(site).choice(5, (150, 400), p=[0.24] * 4 + [0.04]).astype(np.uint8)
    found = NETWORK.strength(bases, site)
    assert found[:5] == pytest.approx([plain_strength(row, site) for row in bases[:5]], abs=0.1)
    assert found[::-7].tolist() == NETWORK.strength(bases[::-7], site).tolist()
