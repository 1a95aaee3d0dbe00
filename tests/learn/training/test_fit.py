import lightgbm
import numpy as np
import pytest
import xgboost
from sklearn.ensemble import RandomForestClassifier

from rnafate.learn.training.fit import Examples, Learner, fit


def examples(rows=1500, labels=2, seed=0):
    random = np.random.default_rng(seed)
    matrix = random.normal(size=(rows, 6)).astype(np.float32)
    matrix[:, 3] = np.round(matrix[:, 3])
    targets = (matrix[:, :labels] + matrix[:, [3]] + random.normal(size=(rows, labels)) > 0).astype(float)
    matrix[random.random(rows) < 0.2, 0] = np.nan
    return Examples(list("abcdef"), list("xy")[:labels], matrix, targets)


@pytest.fixture(scope="module")
def unseen():
    matrix = examples(seed=1).matrix
    matrix[::7, 1] = np.nan  # never missing in training
    return matrix


def test_lightgbm_trees_predict_as_lightgbm_does(unseen):
    data = examples(labels=1)
    ours = fit(data, Learner("lightgbm", {"n_estimators": 30, "num_leaves": 20}), seed=0, threads=1)
    theirs = lightgbm.LGBMClassifier(n_estimators=30, num_leaves=20, verbosity=-1, n_jobs=1)
    theirs.fit(data.matrix, data.targets[:, 0])
    np.testing.assert_allclose(
        ours.raw(unseen)[:, 0], theirs.booster_.predict(unseen, raw_score=True), atol=1e-5
    )


def test_xgboost_trees_predict_as_xgboost_does(unseen):
    data = examples(labels=1)
    ours = fit(data, Learner("xgboost", {"n_estimators": 30, "max_depth": 4}), seed=0, threads=1)
    theirs = xgboost.XGBClassifier(n_estimators=30, max_depth=4, base_score=data.targets.mean(), n_jobs=1)
    theirs.fit(data.matrix, data.targets[:, 0])
    np.testing.assert_allclose(ours.raw(unseen)[:, 0], theirs.predict(unseen, output_margin=True), atol=1e-4)


def test_one_forest_predicts_every_label_as_scikit_learn_does(unseen):
    data = examples()
    ours = fit(data, Learner("forest", {"n_estimators": 10}), seed=0, threads=1)
    theirs = RandomForestClassifier(10, random_state=0).fit(data.matrix, data.targets)
    assert len(ours.parts[0].sets) == 1
    np.testing.assert_allclose(ours.raw(unseen), np.array(theirs.predict_proba(unseen))[:, :, 1].T, atol=1e-6)


@pytest.mark.parametrize("library", ["lightgbm", "xgboost", "forest"])
def test_an_unknown_label_is_not_a_negative(library, unseen):
    data = examples()
    data.targets[np.random.default_rng(2).random(len(data.targets)) < 0.7, 1] = np.nan
    predictor = fit(data, Learner(library, {"n_estimators": 20}), seed=0, threads=1)
    assert predictor.predict(unseen)[:, 1].mean() == pytest.approx(0.5, abs=0.07)


def test_a_rows_result_does_not_depend_on_its_batch(unseen):
    predictor = fit(examples(), Learner("lightgbm", {"n_estimators": 200}), seed=0, threads=1)
    together = predictor.raw(unseen)
    for rows in (slice(0, 1), slice(1023, 1100), slice(0, 0)):
        assert np.array_equal(predictor.raw(unseen[rows]), together[rows])


def test_features_that_tell_nothing_give_the_base_rate():
    data = Examples(["a"], ["x"], np.zeros((40, 1), np.float32), (np.arange(40) < 10).astype(float)[:, None])
    predictor = fit(data, Learner("lightgbm", {"n_estimators": 5}), seed=0, threads=1)
    predictor.parts[0].sets[0].check(1)
    np.testing.assert_allclose(predictor.predict(data.matrix), 0.25, atol=1e-6)
