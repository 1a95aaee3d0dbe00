"""A group of features, with its values for one batch."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True, eq=False)
class Block:
    descriptions: Mapping[str, str]  # by feature name, in the order of the columns
    values: NDArray[Any]  # transcripts x features
    wide: bool = False  # so many weak features that trees do better with only the strongest

    @classmethod
    def of(cls, features: Iterable[tuple[str, str, ArrayLike]]) -> "Block":
        """From the name, description and values of each feature."""
        names, descriptions, columns = zip(*features, strict=True)
        return cls(dict(zip(names, descriptions, strict=True)), np.array(columns, np.float32).T)


def shares(counts: NDArray[Any], smoothing: float = 0) -> NDArray[np.float32]:
    """Each row over its total, after spreading `smoothing` further counts over it. Zero for no counts."""
    result: NDArray[np.float32] = counts.astype(np.float32)
    result += np.float32(smoothing / counts.shape[1])
    result /= np.maximum(counts.sum(axis=1, keepdims=True) + smoothing, 1).astype(np.float32)
    return result
