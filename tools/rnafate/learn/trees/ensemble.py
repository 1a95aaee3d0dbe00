"""Trees as a part of a predictor."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Matrix
from rnafate.learn.predictor import AddChange, AddContributions, Arrays, check_shapes
from rnafate.learn.trees.leaves import LeafTracker
from rnafate.learn.trees.nodes import Trees

_TYPES = {
    "roots": np.int32,
    "left": np.int32,
    "right": np.int32,
    "feature": np.int32,
    "missing_left": np.bool_,
}


@dataclass(frozen=True, eq=False)
class TreeEnsemble:
    """Sets of trees whose outputs, side by side, are the labels."""

    KIND: ClassVar[str] = "trees"

    sets: tuple[Trees, ...]

    def _serving(self, outputs: Sequence[int]) -> Iterator[tuple[Trees, range, list[int]]]:
        """Each set that gives some of `outputs`, with its labels and where those stand in `outputs`."""
        labels = range(0)
        for trees in self.sets:
            labels = range(labels.stop, labels.stop + trees.value.shape[1])
            if places := [at for at, output in enumerate(outputs) if output in labels]:
                yield trees, labels, places

    def predict(self, matrix: Matrix) -> Floats:
        return np.hstack([trees.predict(matrix) for trees in self.sets])

    def attribution(self, outputs: Sequence[int]) -> tuple[Floats, AddContributions]:
        from rnafate.learn.trees.shap import TreeShap  # which needs SciPy, as prediction does not

        baseline, shaps = np.zeros(len(outputs)), []
        for trees, labels, places in self._serving(outputs):
            shaps.append((shap := TreeShap(trees, [labels.index(outputs[at]) for at in places]), places))
            baseline[places] = shap.baseline

        def add(matrix: Matrix, totals: NDArray[np.float32]) -> None:
            for shap, places in shaps:
                shap.add(matrix, [totals[at] for at in places])

        return baseline, add

    def changes(self, matrix: Matrix, outputs: Sequence[int]) -> AddChange:
        trackers = [(LeafTracker(trees, matrix), labels) for trees, labels, _ in self._serving(outputs)]

        def add(feature: int, versions: Matrix, change: Floats) -> None:
            for tracker, labels in trackers:
                tracker.add_change(feature, versions, change[labels.start : labels.stop])

        return add

    def arrays(self) -> Arrays:
        names = [field.name for field in fields(Trees)]
        return {f"{at}.{name}": getattr(trees, name) for at, trees in enumerate(self.sets) for name in names}

    @classmethod
    def from_arrays(cls, arrays: Arrays, features: int, labels: int) -> Self:
        grouped: dict[str, dict[str, NDArray[Any]]] = {}
        for key, array in arrays.items():
            number, name = key.split(".")
            if array.dtype != _TYPES.get(name, np.float32):
                raise ValueError(f"an array is of type {array.dtype}")
            grouped.setdefault(number, {})[name] = array
        sets = tuple(Trees(**grouped[str(number)]) for number in range(len(grouped)))
        for trees in sets:
            trees.check(features)
        if sum(trees.value.shape[1] for trees in sets) != labels:
            raise ValueError("its numbers do not fit its labels and features")
        return cls(sets)


@dataclass(frozen=True, eq=False)
class MixedTrees:
    """Weighted sums of the outputs of trees, so that related labels can share them."""

    KIND: ClassVar[str] = "mixed trees"

    trees: TreeEnsemble
    weights: Matrix  # labels x the trees' outputs

    def _used(self, outputs: Sequence[int]) -> list[int]:
        used: list[int] = np.flatnonzero(self.weights[outputs].any(axis=0)).tolist()
        return used

    def predict(self, matrix: Matrix) -> Floats:
        return np.asarray(np.einsum("ro,lo->rl", self.trees.predict(matrix), self.weights.astype(float)))

    def attribution(self, outputs: Sequence[int]) -> tuple[Floats, AddContributions]:
        each = [(self.weights[outputs, own], *self.trees.attribution([own])) for own in self._used(outputs)]

        def add(matrix: Matrix, totals: NDArray[np.float32]) -> None:
            for weights, _, add_own in each:
                add_own(matrix, own := np.zeros((1, *matrix.shape), np.float32))
                for at in np.flatnonzero(weights).tolist():
                    totals[at] += weights[at] * own[0]

        return sum((weights * baseline for weights, baseline, _ in each), np.zeros(len(outputs))), add

    def changes(self, matrix: Matrix, outputs: Sequence[int]) -> AddChange:
        add_own = self.trees.changes(matrix, self._used(outputs))

        def add(feature: int, versions: Matrix, change: Floats) -> None:
            add_own(feature, versions, own := np.zeros((self.weights.shape[1], *versions.shape)))
            if own.any():
                change += np.tensordot(self.weights, own, 1)

        return add

    def arrays(self) -> Arrays:
        return {"weights": self.weights, **self.trees.arrays()}

    @classmethod
    def from_arrays(cls, arrays: Arrays, features: int, labels: int) -> Self:
        check_shapes(arrays, {"weights": (labels, outputs := arrays["weights"].shape[-1])})
        of_trees = {name: array for name, array in arrays.items() if name != "weights"}
        return cls(TreeEnsemble.from_arrays(of_trees, features, outputs), arrays["weights"])
