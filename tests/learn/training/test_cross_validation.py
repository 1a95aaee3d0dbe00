import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_curve

from rnafate.learn.predictor import sigmoid
from rnafate.learn.training.calibration import calibration_error, calibration_line, youden_threshold
from rnafate.learn.training.cross_validation import assign_folds, train
from rnafate.learn.training.fit import Examples, Learner
from rnafate.learn.training.regression import fit_linear, most_correlated

seeds = st.integers(0, 10_000)


@given(seeds)
def test_folds_keep_groups_whole_and_each_holds_a_rare_class(seed):
    random = np.random.default_rng(seed)
    groups = np.append(np.arange(5), random.integers(0, 80, 195))
    targets = np.column_stack([np.arange(200) < 5, random.random(200) < 0.5]).astype(float)
    fold = assign_folds(Examples(["a"], ["rare", "even"], np.zeros((200, 1)), targets), groups, 5, seed)
    assert all(len(set(fold[groups == group])) == 1 for group in set(groups))
    assert set(fold[:5]) == set(range(5))


@given(seeds)
def test_the_threshold_reaches_the_best_youden_index_of_the_roc_curve(seed):
    random = np.random.default_rng(seed)
    truth = np.arange(80) < 30
    scores = np.round(sigmoid(2 * truth + random.normal(size=80)), 1)
    called = scores >= youden_threshold(scores, truth)
    false_rate, true_rate, _ = roc_curve(truth, scores)
    assert called[truth].mean() - called[~truth].mean() == pytest.approx((true_rate - false_rate).max())


def test_platt_scaling_recovers_a_known_distortion():
    random = np.random.default_rng(0)
    log_odds = random.normal(size=20_000) * 3
    truth = random.random(20_000) < sigmoid(0.5 * log_odds - 1)
    slope, shift = calibration_line(log_odds, truth)
    assert (slope, shift) == pytest.approx((0.5, -1), abs=0.04)
    assert calibration_error(sigmoid(slope * log_odds + shift), truth) < 0.015
    assert calibration_error(sigmoid(log_odds), truth) > 0.1


def test_a_model_that_memorized_noise_is_calibrated_to_the_base_rate():
    random = np.random.default_rng(0)
    matrix = random.normal(size=(600, 10)).astype(np.float32)
    examples = Examples(list("abcdefghij"), ["x"], matrix, (random.random((600, 1)) < 0.3).astype(float))
    trained = train(examples, np.arange(600) % 3, Learner("lightgbm", {"n_estimators": 60}), 0, 1)
    assert trained.metrics["x"]["auroc"] == pytest.approx(0.5, abs=0.07)
    assert np.abs(trained.predictor.predict(matrix) - 0.3).mean() < 0.08


def test_the_linear_term_is_scikit_learns_logistic_regression_on_the_known_rows():
    random = np.random.default_rng(0)
    scaled = random.uniform(size=(400, 5))
    scaled = (scaled - scaled.mean(axis=0)) / scaled.std(axis=0)
    targets = (scaled[:, [2]] + random.normal(size=(400, 1)) > 1).astype(float)
    targets[:50] = np.nan
    matrix = (scaled * [1, 10, 0.001, 5, 2] + 3).astype(np.float32)
    linear, intercept = fit_linear(matrix, targets, np.ones(400), np.full(5, 0.1))
    theirs = LogisticRegression(C=0.1).fit(scaled[50:], targets[50:, 0])
    np.testing.assert_allclose(
        linear.predict(matrix)[:, 0] + intercept, theirs.decision_function(scaled), atol=0.02
    )
    assert list(most_correlated(matrix, targets, 1)) == [2]
