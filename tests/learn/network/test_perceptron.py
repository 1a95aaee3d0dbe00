import numpy as np
import pytest

from rnafate.learn.network.perceptron import Perceptron


@pytest.fixture
def perceptron():
    random = np.random.default_rng(0)
    arrays = (random.normal(size=shape).astype(np.float32) for shape in (3, 3, (3, 8), 8, (2, 8)))
    return Perceptron(np.array([0, 2, 3], np.int32), *arrays)


@pytest.fixture
def matrix():
    values = np.random.default_rng(1).normal(size=(20, 5)).astype(np.float32)
    values[0, 2] = np.nan
    return values


def test_contributions_add_up_to_the_prediction(perceptron, matrix):
    (baseline, add), totals = perceptron.attribution([0, 1]), np.zeros((2, *matrix.shape), np.float32)
    add(matrix, totals)
    np.testing.assert_allclose(totals.sum(axis=2).T + baseline, perceptron.predict(matrix), atol=1e-4)
    assert not totals[..., [1, 4]].any()


def test_a_change_is_what_predicting_again_gives(perceptron, matrix):
    changed, change = matrix.copy(), np.zeros((2, 1, len(matrix)))
    changed[:, 2] = matrix[::-1, 2]
    perceptron.changes(matrix, [0, 1])(2, changed[None, :, 2], change)
    np.testing.assert_allclose(
        change[:, 0].T, perceptron.predict(changed) - perceptron.predict(matrix), atol=1e-4
    )


def test_a_column_beyond_the_features_is_refused(perceptron):
    with pytest.raises(ValueError, match="does not name"):
        Perceptron.from_arrays(perceptron.arrays(), 3, 2)
