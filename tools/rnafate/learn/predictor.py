"""A fitted model: any parts whose outputs add up, and what turns their sum into a prediction."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Indexes, Matrix
from rnafate.errors import InputError
from rnafate.wording import counted

MEASURED_UNIT = "measured units"  # of the contributions to a number
MAX_MAGNITUDE = 1e9  # of a log-odds; far above any that is fitted, and far below overflow

Arrays = Mapping[str, NDArray[Any]]
# Given a matrix, adds each feature's contribution to an array of outputs x rows x features.
AddContributions = Callable[[Matrix, NDArray[np.float32]], None]
# Given a feature and other values for it (versions x rows), adds the change to labels x versions x rows.
AddChange = Callable[[int, Matrix, Floats], None]


def sigmoid(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(np.minimum(-log_odds, 700))))  # beyond 709, exp overflows


def logit(probability: Floats, margin: float = 1e-3) -> Floats:
    """Log-odds, with the probability held `margin` away from 0 and 1."""
    held = np.clip(probability, margin, 1 - margin)
    return np.asarray(np.log(held / (1 - held)))


def check_shapes(arrays: Arrays, shapes: Mapping[str, tuple[int, ...]]) -> None:
    """Raise ValueError or KeyError unless these arrays hold finite 32-bit numbers, in those shapes."""
    for name, shape in shapes.items():
        array = arrays[name]
        if array.shape != shape or array.dtype != np.float32 or not np.isfinite(array).all():
            raise ValueError("its numbers do not fit its labels and features")


class Part(Protocol):
    """One term of a predictor. A matrix is rows x its features, and `outputs` number its labels."""

    KIND: ClassVar[str]  # its name in a model file

    def predict(self, matrix: Matrix) -> Floats:
        """Rows x labels."""

    def attribution(self, outputs: Sequence[int]) -> tuple[Floats, AddContributions]:
        """A baseline for each of `outputs`, and the contributions that take it to `predict`."""

    def changes(self, matrix: Matrix, outputs: Sequence[int]) -> AddChange:
        """How `predict` of these rows moves with one feature. It need be complete only for `outputs`."""

    def arrays(self) -> Arrays:
        """All that `from_arrays` needs."""

    @classmethod
    def from_arrays(cls, arrays: Arrays, features: int, labels: int) -> Self:
        """Raises ValueError, KeyError or TypeError unless they make a sound part of that size."""


@dataclass(frozen=True, eq=False)
class Predictor:
    """Raw output = `intercept` + the parts, and `slope` x that + `shift` is calibrated.

    For a label that is a class, the result is log-odds. For one that is `measured`, it is the number itself.
    """

    features: tuple[str, ...]
    labels: tuple[str, ...]
    parts: tuple[Part, ...]
    intercept: Floats  # this and the next three: one per label
    slope: Floats
    shift: Floats
    thresholds: Floats  # the least probability that is called positive
    raw_scale: str = "log-odds"  # or "probability", for a forest
    measured: tuple[str, ...] = ()

    def columns(self, names: Sequence[str]) -> Indexes:
        """Where this predictor's features are among `names`."""
        place = {name: index for index, name in enumerate(names)}
        if lacking := [name for name in self.features if name not in place]:
            raise InputError(
                f"the model needs {counted(len(lacking), 'feature')} that the input lacks, "
                f"such as {lacking[0]!r}; "
                "make the features with the model's recipe"
            )
        return np.array([place[name] for name in self.features], np.intp)

    def raw(self, matrix: Matrix) -> Floats:
        """Rows x labels, from a matrix whose columns are `features`."""
        return sum((part.predict(matrix) for part in self.parts), self.intercept)

    def log_odds(self, raw: Floats) -> Floats:
        """The raw output as log-odds, before calibration."""
        return logit(raw) if self.raw_scale == "probability" else raw

    def calibrated(self, raw: Floats) -> Floats:
        line = self.slope * self.log_odds(raw) + self.shift
        return (
            np.where(np.isin(self.labels, self.measured), line, sigmoid(line))
            if self.measured
            else sigmoid(line)
        )

    def predict(self, matrix: Matrix) -> Floats:
        """Rows x labels: the probability of each class, and the expected value of each measured number."""
        return self.calibrated(self.raw(matrix))

    def predict_by_name(self, matrix: Matrix, names: Sequence[str]) -> Floats:
        """As `predict`, from a matrix whose columns are `names`."""
        return self.predict(matrix.take(self.columns(names), axis=1))


class Explainer:
    """For some of a predictor's labels: raw output = `baseline` + the sum of `contributions`."""

    def __init__(self, predictor: Predictor, outputs: Sequence[int] | None = None) -> None:
        chosen = list(range(len(predictor.labels)) if outputs is None else outputs)
        baselines, self._parts = zip(*(part.attribution(chosen) for part in predictor.parts), strict=True)
        self.baseline: Floats = sum(baselines, predictor.intercept[chosen])

    def contributions(self, matrix: Matrix) -> NDArray[np.float32]:
        """Labels x rows x features, from a matrix whose columns are the predictor's features."""
        result = np.zeros((len(self.baseline), *matrix.shape), np.float32)
        for add_contributions in self._parts:
            add_contributions(matrix, result)
        return result


class Assignment:
    """The cells of a records x labels table that one predictor fills."""

    def __init__(
        self, predictor: Predictor, rows: Indexes, names: Sequence[str], labels: Sequence[str]
    ) -> None:
        self.predictor, self.rows, self.columns = predictor, rows, predictor.columns(names)
        self.labels = [at for at, label in enumerate(labels) if label in predictor.labels]
        self.outputs = [predictor.labels.index(labels[at]) for at in self.labels]

    def matrix(self, whole: Matrix) -> Matrix:
        """The predictor's rows and columns of the records' matrix."""
        return whole[self.rows].take(self.columns, axis=1)
