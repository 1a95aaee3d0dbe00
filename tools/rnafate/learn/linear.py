"""A weighted sum of features, which gathers many weak ones where trees can use only a few."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Matrix
from rnafate.learn.predictor import AddChange, AddContributions, Arrays, check_shapes


@dataclass(frozen=True, eq=False)
class Linear:
    """A missing value adds nothing, and none counts beyond the range seen in training."""

    KIND: ClassVar[str] = "linear"

    low: NDArray[np.float32]  # one per feature
    center: NDArray[np.float32]
    high: NDArray[np.float32]
    weights: NDArray[np.float32]  # labels x features

    def deviations(self, matrix: Matrix, columns: slice = slice(None)) -> Matrix:
        """Times `weights`, these are each feature's exact contribution."""
        deviations = np.minimum(matrix, self.high[columns], order="C")
        np.maximum(deviations, self.low[columns], out=deviations)
        deviations -= self.center[columns]
        deviations[np.isnan(deviations)] = 0
        return deviations

    def predict(self, matrix: Matrix) -> Floats:
        # A matrix product would round a row differently according to the batch it falls in.
        return np.asarray(np.einsum("rf,lf->rl", self.deviations(matrix), self.weights), np.float64)

    def attribution(self, outputs: Sequence[int]) -> tuple[Floats, AddContributions]:
        def add(matrix: Matrix, totals: NDArray[np.float32]) -> None:
            deviations = self.deviations(matrix)
            for total, output in zip(totals, outputs, strict=True):
                total += deviations * self.weights[output]

        return np.zeros(len(outputs)), add

    def changes(self, matrix: Matrix, outputs: Sequence[int]) -> AddChange:
        def add(feature: int, versions: Matrix, change: Floats) -> None:
            own = slice(feature, feature + 1)
            steps = self.deviations(versions, own) - self.deviations(matrix[:, feature], own)
            change += self.weights[:, own, None] * steps

        return add

    def arrays(self) -> Arrays:
        return vars(self)

    @classmethod
    def from_arrays(cls, arrays: Arrays, features: int, labels: int) -> Self:
        check_shapes(
            arrays, dict.fromkeys(("low", "center", "high"), (features,)) | {"weights": (labels, features)}
        )
        return cls(**arrays)
