"""Names for the types of array that every part uses."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Indexes = NDArray[np.intp]  # positions in another array
Matrix = NDArray[np.float32]  # rows x features, NaN for missing
