import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

from rnafate.stats.bootstrap import interval, measure, p_value, resample


def by_scikit_learn(truth, scores, calls, weights=None):
    weighted = {"sample_weight": weights}
    specificity = sk.recall_score(truth, calls, pos_label=0, **weighted)
    return [
        sk.roc_auc_score(truth, scores, **weighted),
        sk.average_precision_score(truth, scores, **weighted),
        sk.accuracy_score(truth, calls, **weighted),
        sk.balanced_accuracy_score(truth, calls, **weighted),
        sk.precision_score(truth, calls, zero_division=0, **weighted),
        sk.recall_score(truth, calls, **weighted),
        specificity,
        1 - specificity,
        sk.f1_score(truth, calls, **weighted),
        sk.matthews_corrcoef(truth, calls, **weighted),
    ]


def simulated(rows, seed=0):
    random = np.random.default_rng(seed)
    truth = (random.random(rows) < 0.3).astype(float)
    scores = truth + random.normal(size=rows)
    return truth, scores, (scores > 0.5).astype(float)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5), st.booleans()), max_size=30))
def test_metrics_equal_scikit_learns_with_ties(rows):
    truth, scores, calls = np.array([*rows, (True, 2, False), (False, 2, False)], float).T
    measured = measure(truth, scores, calls, resample(np.arange(len(truth)), 0, 0))
    assert measured[0] == pytest.approx(by_scikit_learn(truth, scores, calls))


@pytest.mark.parametrize(("rows", "tolerance"), [(200, 1e-9), (20_000, 2e-4)])
def test_each_resample_equals_scikit_learn_on_the_rows_drawn(rows, tolerance):
    data, resamples = simulated(rows), resample(np.arange(rows), 3, 0)
    measured = measure(*data, resamples)
    assert measured[0] == pytest.approx(by_scikit_learn(*data))
    for row, drawn in zip(measured[1:], resamples.draws, strict=True):
        assert row == pytest.approx(by_scikit_learn(*data, drawn[resamples.block]), abs=tolerance)


def test_blocks_give_the_binomial_standard_error():
    data = simulated(50_000)
    accuracy = measure(*data, resample(np.arange(50_000), 500, 0))[:, 2]
    assert accuracy[1:].std() == pytest.approx(np.sqrt(accuracy[0] * (1 - accuracy[0]) / 50_000), rel=0.1)


def test_intervals_cover_the_true_auroc_about_as_often_as_stated():
    true_auroc, resamples = 0.76025, resample(np.arange(200), 200, 0)  # the normal CDF at 1 / sqrt(2)
    ranges = [interval(measure(*simulated(200, seed), resamples)[1:, 0], 0.9) for seed in range(200)]
    assert 0.83 < np.mean([low <= true_auroc <= high for low, high in ranges]) < 0.96


def test_copies_within_a_group_do_not_narrow_the_interval():
    data = simulated(100)
    copied = measure(*(np.tile(values, 5) for values in data), resample(np.tile(np.arange(100), 5), 50, 0))
    assert copied == pytest.approx(measure(*data, resample(np.arange(100), 50, 0)))


def test_p_is_two_sided_and_never_zero():
    assert p_value(np.zeros(99)) == 1
    assert p_value(np.ones(99)) == p_value(-np.ones(99)) == 0.02
