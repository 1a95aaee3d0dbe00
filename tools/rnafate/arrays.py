"""Names for the types of array that every part uses, and the one operation on them that NumPy lacks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Indexes = NDArray[np.intp]  # positions in another array
Matrix = NDArray[np.float32]  # rows x features, NaN for missing
Texts = NDArray[np.object_]  # of str; rows that hold the same text share one object
Span = tuple[int, int]  # 0-based and half-open


def changes(values: NDArray[Any]) -> NDArray[np.bool_]:
    """Whether each value differs from the one before; the first does."""
    changed = np.ones(len(values), bool)
    changed[1:] = values[1:] != values[:-1]
    return changed
