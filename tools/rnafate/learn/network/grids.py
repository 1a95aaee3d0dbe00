"""Keep a network's numbers on binary grids, so that its matrix products are exact.

A linear algebra library adds in an order that depends on the processor and on a row's place in its batch.
On these grids no sum of a usual size is ever rounded, so an RNA gets the same result wherever it stands.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Matrix

# Binary digits after the point. A product has those of both factors, of the 24 that a 32-bit number holds.
ACTIVATION_BITS, DENSE_BITS = 7, 10
CHANNEL_BITS, EMBEDDING_BITS, CONVOLUTION_BITS = 3, 8, 8
SPREADS = 4  # how far a scaled input can count


def on_grid(values: NDArray[Any], bits: int = ACTIVATION_BITS) -> Matrix:
    rounded: Matrix = np.multiply(values, 2.0**bits, dtype=np.float32)
    np.rint(rounded, out=rounded)
    rounded *= np.float32(2.0**-bits)
    return rounded


def scaled(values: Matrix, center: Matrix, scale: Matrix) -> Matrix:
    """A missing value is taken to be typical."""
    result = on_grid(np.clip((values - center) * scale, -SPREADS, SPREADS))
    result[np.isnan(result)] = 0
    return result
