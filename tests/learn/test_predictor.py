from dataclasses import dataclass, replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge

from rnafate.learn import model_file
from rnafate.learn.model_file import Model, load_model, save_model
from rnafate.learn.permutation import FeatureShuffler
from rnafate.learn.predictor import Assignment, Explainer
from rnafate.learn.training.cross_validation import assign_folds, train
from rnafate.learn.training.fit import Examples, Learner
from rnafate.learn.training.regression import regress
from rnafate.stats.metrics import auroc

RANDOM = np.random.default_rng(0)
MATRIX = RANDOM.normal(size=(600, 3)).astype(np.float32)
NUMBER = 100 + 10 * MATRIX[:, 0] + RANDOM.normal(size=600)
TARGETS = np.column_stack([np.where(RANDOM.random(600) < 0.2, np.nan, NUMBER), MATRIX[:, 1] > 0])
EXAMPLES = Examples(("a", "b", "c"), ("number", "class"), MATRIX, TARGETS, measured=("number",))


@pytest.fixture(scope="module", params=["lightgbm", "xgboost"])
def trained(request):
    learner = Learner(request.param, {"n_estimators": 60, "learning_rate": 0.1}, 0.5, linear_penalty=0.1)
    return train(EXAMPLES, assign_folds(EXAMPLES, np.arange(600), 3, 0), learner, 0, 1)


def test_a_number_and_a_class_are_learned_side_by_side(trained):
    number, probability = trained.predictor.predict(MATRIX).T
    assert np.abs(number - NUMBER).mean() < 1.2
    assert 0.9 < trained.metrics["number"]["rms_error"] < 2
    assert ((probability > 0.5) == TARGETS[:, 1]).mean() > 0.97


@dataclass(frozen=True, eq=False)
class Square:
    """A part that the package knows nothing of."""

    KIND = "square"
    weight: np.ndarray

    def predict(self, matrix):
        return matrix[:, 2:] ** 2 * self.weight

    def attribution(self, outputs):
        def add(matrix, totals):
            totals[:, :, 2] += self.predict(matrix).T[outputs]

        return np.zeros(len(outputs)), add

    def changes(self, matrix, outputs):
        def add(feature, versions, change):
            change += (feature == 2) * self.weight[:, None, None] * (versions**2 - matrix[:, 2] ** 2)

        return add

    def arrays(self):
        return {"weight": self.weight}

    @classmethod
    def from_arrays(cls, arrays, features, labels):
        return cls(**arrays)


def test_any_part_is_stored_explained_and_shuffled(trained, tmp_path, monkeypatch):
    predictor = replace(trained.predictor, parts=(*trained.predictor.parts, Square(np.array([1.0, 3.0]))))
    monkeypatch.setitem(model_file.PART_KINDS, Square.KIND, Square)
    save_model(Model("test", "none", {"all": predictor}), tmp_path / "model")
    np.testing.assert_array_equal(
        load_model(tmp_path / "model").predictors["all"].predict(MATRIX), predictor.predict(MATRIX)
    )

    explainer = Explainer(predictor)
    summed = explainer.contributions(MATRIX).sum(axis=2).T + explainer.baseline
    np.testing.assert_allclose(summed, predictor.raw(MATRIX), atol=1e-3)

    assigned = Assignment(predictor, np.arange(600), EXAMPLES.features, ["class"])
    shuffler = FeatureShuffler(MATRIX, TARGETS[:, 1:], [assigned], 2, 0)
    shuffled = np.column_stack([MATRIX[:, :2], shuffler.versions(2)[0]])
    expected = auroc(predictor.predict(shuffled)[:, 1], TARGETS[:, 1] == 1) - shuffler.auroc[0]
    assert expected != 0
    assert shuffler.effect(2)[0][0, 0] == pytest.approx(expected, abs=1e-4)


def test_regression_agrees_with_scikit_learn():
    inputs, weights = MATRIX.astype(float), np.linspace(0.5, 2, 600)
    targets = np.column_stack([NUMBER, MATRIX[:, 1] + MATRIX[:, 0] ** 3 > 0])
    slopes, intercepts = regress(
        inputs, targets, weights, 20, measured=np.array([True, False]), tolerance=1e-12
    )
    for at, peer in enumerate([Ridge(20), LogisticRegression(C=1 / 20, tol=1e-8)]):
        peer.fit(inputs, targets[:, at], weights)
        np.testing.assert_allclose(
            [*slopes[:, at], intercepts[at]], np.append(peer.coef_, peer.intercept_), atol=1e-3
        )
