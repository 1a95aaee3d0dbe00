import numpy as np
import pytest

from rnafate.bundled import LOCALIZATION_MODEL
from rnafate.formats.transcripts import read_transcripts
from rnafate.learn.model_file import load_model
from rnafate.learn.network.convolution import Networks
from rnafate.localization.bundled.tokens import embedding, network_input


@pytest.fixture(scope="module")
def networks():
    tables = load_model(LOCALIZATION_MODEL, "localization").tables
    return Networks.from_arrays(tables, embedding(tables["motifs"], tables["codons"]))


@pytest.fixture(scope="module")
def rnas(test_data):
    return list(read_transcripts(test_data / "annotation.gff3.gz", genome=test_data / "genome.fa.gz"))[:60]


def naive(networks, at, given):
    """One network on one sequence, a row at a time and with no rounding."""
    own = {name: array[at].astype(float) for name, array in vars(networks).items()}

    def neighbours(rows):
        padded = np.pad(rows, ((1, 1), (0, 0)))
        return [padded[row : row + 3] for row in range(len(rows))]

    def dense(name, inputs):
        return inputs @ own[name][:-1] + own[name][-1]

    bins = own["embedding"][given.tokens].sum(axis=1) + given.channels @ own["channels"]
    found = np.maximum([own["first"] @ three.ravel() + own["first_bias"] for three in neighbours(bins)], 0)
    found = found.reshape(len(given.filled), 4, -1)
    pooled = np.hstack([found.mean(axis=1), found.max(axis=1)]) * given.filled[:, None]
    taps = np.split(own["second"], 3)
    second = [sum(map(np.matmul, taps, three)) + own["second_bias"] for three in neighbours(pooled)]
    blocks = np.hstack([pooled[:, : bins.shape[1]], np.maximum(second, 0)])
    regions = [blocks[given.filled & (given.region == region)] for region in range(given.regions)]
    inputs = np.concatenate([*(rows.sum(axis=0) / (len(rows) + 1) for rows in regions), given.scalars[0]])
    hidden = np.maximum(
        dense("dense", np.nan_to_num(np.clip((inputs - own["center"]) * own["scale"], -4, 4))), 0
    )
    return dense("output", hidden + np.maximum(dense("residual", hidden), 0))


def test_the_networks_match_a_naive_version(networks, rnas):
    each = [network_input([rna]) for rna in rnas]
    expected = [
        np.mean([naive(networks, at, one) for at in range(len(networks.first))], axis=0) for one in each
    ]
    assert np.std(expected, axis=0)[0] > 0.1
    np.testing.assert_allclose(networks.predict(network_input(rnas)), expected, atol=0.02)


def test_an_rna_gets_the_same_bits_wherever_it_stands(networks, rnas):
    together, order = networks.predict(network_input(rnas)), np.random.default_rng(0).permutation(len(rnas))
    np.testing.assert_array_equal(
        networks.predict(network_input([rnas[at] for at in order])), together[order]
    )
    np.testing.assert_array_equal(
        np.vstack([networks.predict(network_input([rna])) for rna in rnas]), together
    )
