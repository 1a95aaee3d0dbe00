import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from rnafate.learn.permutation import FeatureShuffler
from rnafate.learn.predictor import Assignment
from rnafate.learn.training.fit import Examples, Learner, fit
from rnafate.stats.metrics import auroc


@given(st.lists(st.tuples(st.sampled_from([0, 1e-300, 0.2, 0.5, 1]), st.booleans()), max_size=30))
def test_auroc_is_scikit_learns_ties_included(pairs):
    scores, truth = map(np.array, zip(*pairs, (0.5, True), (0.2, False), strict=True))
    assert auroc(scores, truth) == pytest.approx(roc_auc_score(truth, scores))


@pytest.mark.parametrize(
    "learner",
    [Learner("lightgbm", {"n_estimators": 30}, linear_share=0.3), Learner("forest", {"n_estimators": 8})],
)
def test_effects_are_those_of_predicting_everything_again(learner):
    random = np.random.default_rng(0)
    matrix = random.normal(size=(700, 6)).astype(np.float32)
    truth = (matrix[:, :2] * [1, -1] + random.normal(size=(700, 2)) > 0).astype(float)
    matrix[::9, 1] = np.nan
    # Two predictors, with their own columns, share the records.
    parts = [(np.arange(0, 200, 2), np.arange(5)), (np.arange(1, 200, 2), np.array([4, 1, 0]))]
    shares = []
    for rows, columns in parts:
        training = Examples(list(map(str, columns)), ["x", "y"], matrix[200:, columns], truth[200:])
        shares.append(Assignment(fit(training, learner, 0, 1), rows, list("012345"), ["y", "x"]))
    matrix, truth = matrix[:200], truth[:200, ::-1].copy()
    truth[::7, 0] = np.nan

    def areas(values):
        scores = np.empty((200, 2))
        for share in shares:
            scores[share.rows] = share.predictor.predict(values[share.rows][:, share.columns])[:, ::-1]
        known = ~np.isnan(truth.T)
        return np.array([roc_auc_score(truth[rows, at], scores[rows, at]) for at, rows in enumerate(known)])

    shuffler = FeatureShuffler(matrix, truth, shares, shuffles=3, seed=1)
    for feature in range(6):
        changes, _ = shuffler.effect(feature)
        for version, change in zip(shuffler.versions(feature), changes.T, strict=True):
            np.testing.assert_array_equal(np.sort(version), np.sort(matrix[:, feature]))
            shuffled = matrix.copy()
            shuffled[:, feature] = version
            np.testing.assert_allclose(change, areas(shuffled) - areas(matrix), atol=1e-9)
    assert shuffler.effect(0)[1][1] > 0.5
    assert shuffler.effect(1)[1][0] < -0.5
