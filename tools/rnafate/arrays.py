"""Names for the types of array that every part uses, and two small operations on sequences."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import pandas as pd

DataFrame: TypeAlias = "pd.DataFrame"  # quoted, since pandas is slow to import
Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Indexes = NDArray[np.intp]  # positions in another array
Matrix = NDArray[np.float32]  # rows x features, NaN for missing
Texts = NDArray[np.object_]  # of str; rows that hold the same text share one object
Span = tuple[int, int]  # 0-based and half-open


def changes(values: NDArray[Any]) -> Mask:
    """Whether each value differs from the one before; the first does."""
    changed = np.ones(len(values), bool)
    changed[1:] = values[1:] != values[:-1]
    return changed


def as_list(given: Any) -> list[Any]:
    """One name, path or pandas table where several may be given; or None for none."""
    several = isinstance(given, Iterable) and not isinstance(given, str) and not hasattr(given, "columns")
    return list(given) if several else [] if given is None else [given]
