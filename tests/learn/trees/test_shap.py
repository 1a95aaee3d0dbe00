from itertools import combinations
from math import comb

import lightgbm
import numpy as np
import pytest
import xgboost
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import RandomForestClassifier

from rnafate.learn.predictor import Explainer, Predictor
from rnafate.learn.training.fit import Examples, Learner, fit
from rnafate.learn.trees.ensemble import TreeEnsemble
from rnafate.learn.trees.nodes import LEAF, Trees


def examples(labels, features=8):
    random = np.random.default_rng(0)
    matrix = random.normal(size=(900, features)).astype(np.float32)
    targets = matrix[:, :labels] + matrix[:, [3]] * matrix[:, [4]] + random.normal(size=(900, labels)) > 0
    matrix[random.random(900) < 0.2, 0] = np.nan
    return Examples([f"f{at}" for at in range(features)], list("xyz")[:labels], matrix, targets * 1.0)


def test_contributions_are_lightgbms():
    data = examples(1)
    ours = Explainer(fit(data, Learner("lightgbm", {"n_estimators": 60, "num_leaves": 31}), 0, 1))
    model = lightgbm.LGBMClassifier(n_estimators=60, num_leaves=31, verbosity=-1, n_jobs=1)
    theirs = model.fit(data.matrix, data.targets[:, 0]).booster_.predict(data.matrix, pred_contrib=True)
    np.testing.assert_allclose(ours.contributions(data.matrix)[0], theirs[:, :-1], atol=1e-5)
    assert ours.baseline[0] == pytest.approx(theirs[0, -1], abs=1e-6)


def test_contributions_are_xgboosts():
    data = examples(1)
    ours = Explainer(fit(data, Learner("xgboost", {"n_estimators": 20, "max_depth": 5}), 0, 1))
    model = xgboost.XGBClassifier(n_estimators=20, max_depth=5, base_score=data.targets.mean(), n_jobs=1)
    booster = model.fit(data.matrix, data.targets[:, 0]).get_booster()
    theirs = booster.predict(xgboost.DMatrix(data.matrix), pred_contribs=True)
    np.testing.assert_allclose(ours.contributions(data.matrix)[0], theirs[:, :-1], atol=1e-4)


def test_contributions_of_a_deep_forest_are_the_shap_librarys():
    shap = pytest.importorskip("shap")
    data = examples(1, features=40)
    predictor = fit(data, Learner("forest", {"n_estimators": 8}), 0, 1)
    forest = RandomForestClassifier(8, random_state=0).fit(data.matrix, data.targets[:, 0])
    theirs = shap.TreeExplainer(forest).shap_values(data.matrix[:100])[:, :, 1]
    assert len(predictor.parts[0].sets[0].levels) > 15
    np.testing.assert_allclose(Explainer(predictor).contributions(data.matrix[:100])[0], theirs, atol=1e-6)


@pytest.mark.parametrize(
    "learner",
    [Learner("lightgbm", {"n_estimators": 20}, linear_share=0.3), Learner("forest", {"n_estimators": 5})],
)
def test_contributions_of_chosen_labels_add_up_to_the_raw_output(learner):
    data = examples(3)
    predictor = fit(data, learner, 0, 1)
    explainer = Explainer(predictor, [2, 0])
    contributions = explainer.contributions(data.matrix)
    totals = explainer.baseline + contributions.sum(axis=2).T
    np.testing.assert_allclose(totals, predictor.raw(data.matrix)[:, [2, 0]], atol=1e-5)
    for rows in slice(300, 301), slice(17, 250):  # nor does a row depend on its batch
        np.testing.assert_array_equal(explainer.contributions(data.matrix[rows]), contributions[:, rows])


def random_tree(random, splits, features):
    left, cover = [LEAF], [1000.0]
    for _ in range(splits):
        node = random.choice(np.flatnonzero(np.array(left) == LEAF))
        left[node], share = len(left), random.choice([0, 0.01, 0.3, 0.5])
        left += [LEAF, LEAF]
        cover += [cover[node] * share, cover[node] * (1 - share)]
    size = len(left)
    return Trees.single(
        left=left,
        right=[LEAF if child == LEAF else child + 1 for child in left],
        feature=random.integers(features, size=size),
        threshold=random.integers(3, size=size),
        missing_left=random.random(size) < 0.5,
        value=random.normal(size=size),
        cover=np.maximum(cover, 1e-20),
    )


def expected_output(trees, node, row, known):
    if trees.left[node] == LEAF:
        return trees.value[node, 0]
    sides, value = [trees.left[node], trees.right[node]], row[trees.feature[node]]
    weights = trees.cover[sides].astype(float)
    if trees.feature[node] in known:
        left = trees.missing_left[node] if np.isnan(value) else value <= trees.threshold[node]
        weights = [left, not left]
    return np.average([expected_output(trees, side, row, known) for side in sides], weights=weights)


@given(st.integers(0, 1000), st.lists(st.integers(0, 9), min_size=1, max_size=3), st.integers(1, 4))
def test_contributions_are_shapley_values_by_definition(seed, sizes, features):
    random = np.random.default_rng(seed)
    trees = Trees.join([random_tree(random, size, features) for size in sizes])
    predictor = Predictor(tuple("abcd")[:features], ("x",), (TreeEnsemble((trees,)),), *np.zeros((4, 1)))
    row = random.choice([0, 1, 2, 3, np.nan], features).astype(np.float32)

    def worth(known):
        return sum(expected_output(trees, root, row, known) for root in trees.roots)

    shapley = [
        sum(
            (worth({*others, own}) - worth(others)) / features / comb(features - 1, size)
            for size in range(features)
            for others in combinations(set(range(features)) - {own}, size)
        )
        for own in range(features)
    ]
    explainer = Explainer(predictor)
    np.testing.assert_allclose(explainer.contributions(row[None])[0, 0], shapley, atol=1e-5)
    assert explainer.baseline[0] == pytest.approx(worth(()), abs=1e-6)
