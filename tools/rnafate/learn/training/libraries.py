"""Grow trees with LightGBM, XGBoost or a random forest, and return them as plain arrays."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Matrix
from rnafate.learn.trees.nodes import LEAF, Trees

Settings = Mapping[str, Any]  # in the library's own words; `n_estimators` is the number of trees


class Target(NamedTuple):
    """One label, for which boosting grows one set of trees."""

    values: Floats  # NaN for unknown
    start: float  # the log-odds, or the number, that the trees add to
    measured: bool


def grow_lightgbm(
    matrix: Matrix, targets: Iterable[Target], weights: Floats, settings: Settings, seed: int, threads: int
) -> Iterator[Trees]:
    import lightgbm

    parameters = {
        "verbosity": -1,
        "deterministic": True,
        "force_col_wise": True,
        "feature_pre_filter": False,
        "seed": seed,
        "num_threads": threads,
        **settings,
    }
    rounds = parameters.pop("n_estimators")
    everything = lightgbm.Dataset(matrix, np.zeros(len(matrix)), params=parameters).construct()
    for target, start, measured in targets:
        known = np.flatnonzero(~np.isnan(target))
        rows = everything.subset(known.tolist(), parameters).construct()  # shares the costly binning
        rows.set_label(target[known]).set_weight(weights[known]).set_init_score(np.full(len(known), start))
        objective = {"objective": "regression" if measured else "cross_entropy"}
        booster = lightgbm.train(objective | parameters, rows, rounds, keep_training_booster=True)
        yield _lightgbm_trees(booster.model_to_string())


def _lightgbm_trees(model: str) -> Trees:
    """From LightGBM's model text. All trees are read at once, since folds take turns in Python."""

    def field(name: str, kind: type = np.intp) -> NDArray[Any]:
        return np.array(" ".join(re.findall(f"\n{name}=(.*)", model)).split(), kind)

    # Number the splits of all trees, then their leaves. Within a tree, LightGBM calls leaf i ~i.
    leaves = field("num_leaves")
    splits, each = int((leaves - 1).sum()), np.arange(len(leaves))
    tree = np.concatenate([np.repeat(each, leaves - 1), np.repeat(each, leaves)])
    first_split, first_leaf = np.cumsum(leaves - 1) - (leaves - 1), splits + np.cumsum(leaves) - leaves
    children, owner = np.column_stack([field("left_child"), field("right_child")]), tree[:splits, None]
    children = np.where(children >= 0, first_split[owner] + children, first_leaf[owner] + ~children)

    levels = [np.where(leaves > 1, first_split, first_leaf)]
    while len(parents := levels[-1][levels[-1] < splits]):
        levels.append(children[parents].ravel())
    order = np.concatenate(levels)
    order = order[np.argsort(tree[order], kind="stable")]  # tree after tree, each breadth first
    place = np.argsort(order)

    def by_node(at_splits: NDArray[Any], at_leaves: Any) -> NDArray[Any]:
        return np.concatenate([at_splits, np.broadcast_to(at_leaves, leaves.sum())]).take(order)

    threshold, decision = field("threshold", float), field("decision_type")
    # Its bits of value 8 and 2: training saw a missing value, and they go left. If it saw none, one is zero.
    missing_left = np.where(decision & 8, decision & 2 > 0, threshold >= 0)
    nodes = Trees.single(
        left=by_node(place[children[:, 0]], LEAF),
        right=by_node(place[children[:, 1]], LEAF),
        feature=by_node(field("split_feature"), 0),
        threshold=by_node(threshold, 0),
        missing_left=by_node(missing_left, True),
        value=by_node(np.zeros(splits), field("leaf_value", float)),
        cover=by_node(field("internal_count"), field("leaf_count")),
    )
    return replace(nodes, roots=place[levels[0]].astype(np.int32))


def grow_xgboost(
    matrix: Matrix, targets: Iterable[Target], weights: Floats, settings: Settings, seed: int, threads: int
) -> Iterator[Trees]:
    import xgboost

    parameters = {"seed": seed, "nthread": threads, **settings}
    rounds = parameters.pop("n_estimators")
    for target, start, measured in targets:
        known = ~np.isnan(target)
        rows = xgboost.QuantileDMatrix(
            matrix[known],
            target[known],
            weight=weights[known],
            base_margin=np.full(known.sum(), start),
            max_bin=parameters.get("max_bin"),
            nthread=threads,
        )
        objective = {"objective": "reg:squarederror" if measured else "binary:logistic"}
        saved = json.loads(xgboost.train(objective | parameters, rows, rounds).save_raw("json"))
        yield Trees.join(
            [_xgboost_tree(tree) for tree in saved["learner"]["gradient_booster"]["model"]["trees"]]
        )


def _xgboost_tree(tree: dict[str, Any]) -> Trees:
    conditions = np.array(tree["split_conditions"], np.float32)  # at a leaf, its value
    return Trees.single(
        left=tree["left_children"],
        right=tree["right_children"],
        feature=tree["split_indices"],
        threshold=np.nextafter(conditions, np.float32(-np.inf)),  # XGBoost goes left on <, not <=
        missing_left=tree["default_left"],
        value=conditions,
        cover=tree["sum_hessian"],
    )


def grow_forest(
    matrix: Matrix, targets: Floats, weights: Floats, settings: Settings, seed: int, threads: int
) -> Trees:
    """One forest for all labels, whose output is their probabilities.

    "Unknown" is a third class while the trees grow. A leaf then holds the positives' share of the known
    rows, or its parent's share if it has none, so an unknown never counts as a negative.
    """
    from sklearn.ensemble import RandomForestClassifier

    classes = np.where(np.isnan(targets), 2, targets >= 0.5)
    forest = RandomForestClassifier(random_state=seed, n_jobs=threads, **settings)
    forest.fit(
        matrix, classes if classes.shape[1] > 1 else classes[:, 0], None if (weights == 1).all() else weights
    )
    seen = forest.classes_ if classes.shape[1] > 1 else [forest.classes_]
    # Labels x the classes as scikit-learn numbers them.
    meaning = np.array([np.pad(found, (0, 3 - len(found)), constant_values=2) for found in seen])
    trees = []
    for tree in (estimator.tree_ for estimator in forest.estimators_):
        shares, kinds = tree.value, meaning[:, : tree.value.shape[2]]
        known = (shares * (kinds < 2)).sum(axis=2)
        value = (shares * (kinds == 1)).sum(axis=2) / np.where(known > 0, known, np.nan)
        value[0] = np.where(np.isnan(value[0]), np.nanmean(targets, axis=0), value[0])
        inner = np.flatnonzero(tree.children_left != LEAF)
        while np.isnan(value).any():
            for children in (tree.children_left[inner], tree.children_right[inner]):
                value[children] = np.where(np.isnan(value[children]), value[inner], value[children])
        trees.append(
            Trees.single(
                left=tree.children_left,
                right=tree.children_right,
                feature=tree.feature,
                threshold=tree.threshold,
                missing_left=tree.missing_go_to_left,
                value=value / len(forest.estimators_),
                cover=tree.weighted_n_node_samples,
            )
        )
    return Trees.join(trees)
