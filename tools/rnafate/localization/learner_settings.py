"""The settings that each learner starts from, and those that a search draws from."""

from collections.abc import Mapping, Sequence
from typing import Any

from rnafate.errors import UsageError
from rnafate.learn.training.fit import Learner

# Chosen by cross-validation on the three public training sets.
DEFAULT_LIGHTGBM = {
    "n_estimators": 400,
    "learning_rate": 0.025,
    "num_leaves": 24,
    "min_data_in_leaf": 10,
    "feature_fraction": 0.25,
    "lambda_l2": 10,
    "extra_trees": True,
    "max_bin": 31,
}
RNALIGHT_LIGHTGBM = {
    "n_estimators": 1400,
    "learning_rate": 0.01,
    "num_leaves": 20,
    "feature_fraction": 0.2,
    "bagging_fraction": 0.5,
    "bagging_freq": 1,
    "min_data_in_leaf": 23,
}
XGBOOST = {
    "n_estimators": 300,
    "learning_rate": 0.03,
    "max_depth": 4,
    "colsample_bytree": 0.2,
    "subsample": 0.7,
    "reg_lambda": 10,
    "max_bin": 32,
}
RNAGPS_FOREST = {
    "n_estimators": 300,
    "criterion": "entropy",
    "max_depth": 100,
    "min_samples_leaf": 0.001,
    "max_features": "sqrt",
}
LINEAR_SHARE = 0.25

SEARCH_SPACES: Mapping[str, Mapping[str, Sequence[Any]]] = {
    "lightgbm": {
        "n_estimators": (100, 200, 400, 800, 1400),
        "learning_rate": (0.01, 0.02, 0.05, 0.1),
        "num_leaves": (4, 8, 16, 24, 32),
        "min_data_in_leaf": (5, 10, 20, 40),
        "feature_fraction": (0.1, 0.2, 0.3, 0.5),
        "bagging_fraction": (0.5, 0.7, 1.0),
        "bagging_freq": (1,),
        "lambda_l2": (0, 1, 10, 50),
    },
    "xgboost": {
        "n_estimators": (100, 200, 300, 600),
        "learning_rate": (0.01, 0.03, 0.1),
        "max_depth": (2, 3, 4, 6),
        "min_child_weight": (1, 3, 10),
        "colsample_bytree": (0.1, 0.2, 0.5),
        "subsample": (0.5, 0.7, 1.0),
        "reg_lambda": (1, 10, 50),
    },
    "forest": {
        "n_estimators": (100, 300, 500),
        "criterion": ("gini", "entropy"),
        "max_depth": (10, 30, 100),
        "min_samples_leaf": (0.001, 0.003, 0.01),
        "max_features": ("sqrt", "log2", 0.05),
    },
}


def starting_learner(recipe: str, library: str | None = None) -> Learner:
    """The recipe's own learner, or another library's with settings that suit these features."""
    library = library or ("forest" if recipe == "rnagps" else "lightgbm")
    settings: dict[str, Mapping[str, Any]] = {
        "lightgbm": RNALIGHT_LIGHTGBM if recipe == "rnalight" else DEFAULT_LIGHTGBM,
        "xgboost": XGBOOST,
        "forest": RNAGPS_FOREST,
    }
    if library not in settings:
        raise UsageError(f"the learner should be one of {', '.join(settings)}, not {library!r}")
    return Learner(
        library, settings[library], LINEAR_SHARE if recipe == "default" and library != "forest" else 0
    )
