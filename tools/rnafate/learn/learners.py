"""Grow trees with LightGBM, XGBoost or a random forest, and return them as plain arrays."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from rnafate.learn.trees import LEAF, Floats, Matrix, Trees

Settings = Mapping[str, Any]  # in the library's own words; `n_estimators` is the number of trees

# Each function takes targets as rows x labels, from 0 to 1 with NaN for unknown, and one weight per row.
# It returns trees whose outputs, side by side, are the labels. Boosting starts from the log-odds in `start`.


def grow_lightgbm(
    matrix: Matrix,
    targets: Floats,
    weights: Floats,
    start: Floats,
    settings: Settings,
    seed: int,
    threads: int,
) -> Iterator[Trees]:
    import lightgbm

    parameters = {
        "objective": "cross_entropy",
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
    for target, log_odds in zip(targets.T, start.T, strict=True):
        known = np.flatnonzero(~np.isnan(target))
        rows = everything.subset(known.tolist(), parameters).construct()  # shares the costly binning
        rows.set_label(target[known]).set_weight(weights[known]).set_init_score(log_odds[known])
        booster = lightgbm.train(parameters, rows, rounds)
        yield Trees.join(
            [_lightgbm_tree(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]
        )


def _lightgbm_tree(root: dict[str, Any]) -> Trees:
    nodes, left = [root], []
    for node in nodes:
        left.append(len(nodes) if "left_child" in node else LEAF)
        nodes += [node[side] for side in ("left_child", "right_child") if side in node]
    return Trees.single(
        left=left,
        right=[LEAF if child == LEAF else child + 1 for child in left],
        feature=[node.get("split_feature", 0) for node in nodes],
        threshold=[node.get("threshold", 0) for node in nodes],
        # Where training saw no missing value, LightGBM reads one as zero.
        missing_left=[
            node["default_left"] if node.get("missing_type") == "NaN" else node.get("threshold", 0) >= 0
            for node in nodes
        ],
        value=[node.get("leaf_value", 0) for node in nodes],
        cover=[node.get("leaf_count", node.get("internal_count", 1)) for node in nodes],
    )


def grow_xgboost(
    matrix: Matrix,
    targets: Floats,
    weights: Floats,
    start: Floats,
    settings: Settings,
    seed: int,
    threads: int,
) -> Iterator[Trees]:
    import xgboost

    parameters = {"objective": "binary:logistic", "seed": seed, "nthread": threads, **settings}
    rounds = parameters.pop("n_estimators")
    for target, log_odds in zip(targets.T, start.T, strict=True):
        known = ~np.isnan(target)
        rows = xgboost.QuantileDMatrix(
            matrix[known],
            target[known],
            weight=weights[known],
            base_margin=log_odds[known],
            max_bin=parameters.get("max_bin"),
            nthread=threads,
        )
        saved = json.loads(xgboost.train(parameters, rows, rounds).save_raw("json"))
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
