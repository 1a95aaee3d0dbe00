import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rnafate as api
from rnafate.bundled import FOLDER, INTRON_MODEL
from rnafate.introns.model import load_intron_model
from rnafate.learn.model_file import Model, load_model, model_bytes, save_model
from rnafate.learn.training.fit import Examples, Learner, fit
from rnafate.learn.trees.ensemble import TreeEnsemble
from rnafate.learn.trees.nodes import LEAF, Trees

STORED = Path(__file__).parent.parent / "stored"
MATRIX = np.random.default_rng(0).normal(size=(200, 3)).astype(np.float32)


@pytest.fixture(scope="module")
def model():
    examples = Examples(list("abc"), ["x", "y"], MATRIX, (MATRIX[:, :2] > 0).astype(float))
    predictor = fit(examples, Learner("lightgbm", {"n_estimators": 5}, linear_share=0.5), 0, 1)
    return Model("localization", "default", {"sequence": predictor}, tables={"t": np.arange(6).reshape(2, 3)})


def test_a_saved_model_predicts_exactly_as_before(model, tmp_path):
    save_model(model, tmp_path / "model")
    loaded = load_model(tmp_path / "model")
    assert np.array_equal(loaded.predictors["sequence"].raw(MATRIX), model.predictors["sequence"].raw(MATRIX))
    assert np.array_equal(loaded.tables["t"], model.tables["t"])


@given(st.data())
def test_a_damaged_model_is_refused_or_unchanged(model, tmp_path_factory, data):
    content = bytearray(model_bytes(model))
    place = data.draw(st.integers(0, len(content) - 1))
    content[place : place + data.draw(st.sampled_from([1, len(content)]))] = b"\xfe"
    (path := tmp_path_factory.mktemp("damaged") / "model").write_bytes(content)
    try:
        assert model_bytes(load_model(path)) == model_bytes(model)
    except api.InputError as error:
        assert str(path) in str(error)


def test_trees_that_loop_are_refused(model, tmp_path):
    predictor = model.predictors["sequence"]
    looping = [
        replace(trees, left=np.where(trees.left > 0, 0, trees.left)) for trees in predictor.parts[0].sets
    ]
    save_model(
        replace(model, predictors={"sequence": replace(predictor, parts=[TreeEnsemble(looping)])}),
        tmp_path / "model",
    )
    with pytest.raises(api.InputError, match="do not form trees"):
        load_model(tmp_path / "model")


def test_one_huge_tree_among_many_small_ones_is_refused():
    def full(leaves):
        node = np.arange(2 * leaves - 1)
        left, right = (np.where(node < leaves - 1, 2 * node + side, LEAF) for side in (1, 2))
        zeros = dict.fromkeys(("feature", "threshold", "missing_left", "value", "cover"), 0 * node)
        return Trees.single(left=left, right=right, **zeros)

    Trees.join([full(1 << 15)] * 2).check(1)
    with pytest.raises(ValueError, match="differ too much"):
        Trees.join([full(1 << 15)] + [full(1)] * 5000).check(1)


@pytest.mark.parametrize(
    "change", [{"labels": ("x", "\ud800")}, {"thresholds": np.array([0.5, 2])}, {"slope": np.full(2, 1e308)}]
)
def test_names_and_numbers_that_cannot_be_used_are_refused(model, tmp_path, change):
    save_model(
        replace(model, predictors={"sequence": replace(model.predictors["sequence"], **change)}),
        tmp_path / "m",
    )
    with pytest.raises(api.InputError, match="damaged"):
        load_model(tmp_path / "m")


def test_an_intron_model_must_have_the_settings_and_tables_of_its_kind():
    sound = load_model(INTRON_MODEL)
    for change in (
        {"kind": "localization"},
        {"settings": {}},
        {"settings": {"thresholds": [0.5]}},
        {"settings": {"thresholds": {"standard": 10**400}}},
        {"tables": {}},
        {"tables": {**sound.tables, "branch": sound.tables["branch"][1:]}},
        {"tables": {**sound.tables, "branch": np.full_like(sound.tables["branch"], 3e38)}},
    ):
        with pytest.raises(api.InputError, match=r"damaged|kind"):
            load_intron_model(replace(sound, **change))


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    with zipfile.ZipFile(tmp_path / "model", "w") as archive:
        archive.writestr("model.json", json.dumps({"format": "rnafate-model", "format_version": 3}))
    with pytest.raises(api.InputError, match="upgrade rnafate"):
        load_model(tmp_path / "model")


def test_other_files_and_other_kinds_are_refused(test_data):
    with pytest.raises(api.InputError, match="not an rnafate model"):
        load_model(test_data / "transcripts.fa")
    with pytest.raises(api.InputError, match="kind 'intron'"):
        load_model(INTRON_MODEL, "localization")


def test_the_bundled_models_stay_under_15_mb():
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 15e6


@pytest.mark.parametrize("recipe", ["default", "rnalight", "rnagps"])
def test_files_stored_in_format_1_still_give_their_results(recipe):
    """If this fails, a format or a feature changed its meaning. Never rewrite tests/stored."""
    expected = pd.read_csv(STORED / "format1" / f"{recipe}.predictions.tsv", sep="\t")
    model, table = STORED / "format1" / f"{recipe}.model", next(STORED.glob(f"format1/{recipe}.features.*"))
    for given_as in (table, STORED / "format1" / "transcripts.fa"):
        np.testing.assert_allclose(
            api.predict(given_as, model=model)["p_rich"], expected["p_rich"], atol=1e-5
        )


def test_a_model_stored_in_format_2_still_gives_its_results():
    expected = pd.read_csv(STORED / "format2" / "default.predictions.tsv", sep="\t")
    found = api.predict(STORED / "format1" / "transcripts.fa", model=STORED / "format2" / "default.model")
    np.testing.assert_allclose(found["p_rich"], expected["p_rich"], atol=1e-5)
