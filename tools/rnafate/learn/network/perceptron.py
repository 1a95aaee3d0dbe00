"""One hidden layer over a table of features, as a part of a predictor."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Matrix
from rnafate.learn.network.grids import on_grid, scaled
from rnafate.learn.predictor import AddChange, AddContributions, Arrays, check_shapes

SLOPE_BITS = 26


@dataclass(frozen=True, eq=False)
class Perceptron:
    KIND: ClassVar[str] = "perceptron"

    columns: NDArray[np.int32]  # the features that it reads
    center: Matrix  # this and the next: one for each column
    scale: Matrix
    hidden: Matrix  # columns x units, on the grid of DENSE_BITS
    bias: Matrix
    output: Matrix  # labels x units

    def _inputs(self, matrix: Matrix) -> Matrix:
        return scaled(matrix.take(self.columns, axis=1), self.center, self.scale)

    def predict(self, matrix: Matrix) -> Floats:
        units = np.maximum(self._inputs(matrix) @ self.hidden + self.bias, 0)
        return np.asarray(np.einsum("ru,lu->rl", units, self.output), float)

    def attribution(self, outputs: Sequence[int]) -> tuple[Floats, AddContributions]:
        """Integrated gradients from the typical row, which for one layer are exact and need no steps."""
        at_rest = np.maximum(self.bias, 0)

        def add(matrix: Matrix, totals: NDArray[np.float32]) -> None:
            steps = (inputs := self._inputs(matrix)) @ self.hidden
            rises = np.maximum(steps + self.bias, 0) - at_rest
            active = np.divide(rises, steps, out=np.zeros_like(steps), where=steps != 0).clip(0, 1)
            for total, output in zip(totals, outputs, strict=True):
                # On a grid and in double precision, the product is the same with any number of threads.
                slopes = on_grid(active * self.output[output], SLOPE_BITS).astype(float) @ self.hidden.T
                total[:, self.columns] += inputs * slopes

        return (self.output[outputs] @ at_rest).astype(float), add

    def changes(self, matrix: Matrix, outputs: Sequence[int]) -> AddChange:
        sums = (inputs := self._inputs(matrix)) @ self.hidden + self.bias

        def add(feature: int, versions: Matrix, change: Floats) -> None:
            for at in np.flatnonzero(self.columns == feature).tolist():
                for version, steps in enumerate(
                    scaled(versions, self.center[at], self.scale[at]) - inputs[:, at]
                ):
                    rises = np.maximum(sums + steps[:, None] * self.hidden[at], 0) - np.maximum(sums, 0)
                    change[:, version] += self.output @ rises.T

        return add

    def arrays(self) -> Arrays:
        return vars(self)

    @classmethod
    def from_arrays(cls, arrays: Arrays, features: int, labels: int) -> Self:
        (inputs, units), columns = arrays["hidden"].shape, arrays["columns"]
        shapes = dict.fromkeys(("center", "scale"), (inputs,))
        check_shapes(
            arrays, shapes | {"hidden": (inputs, units), "bias": (units,), "output": (labels, units)}
        )
        if (
            columns.dtype != np.int32
            or columns.shape != (inputs,)
            or not np.isin(columns, range(features)).all()
        ):
            raise ValueError("a network uses a feature that the model does not name")
        return cls(**arrays)
