"""What a network reads: sequences of tokens, laid end to end in blocks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Indexes, Mask, Matrix

BIN_TOKENS = 4  # whose embeddings are added up
BLOCK_BINS = 4  # that are pooled between the two convolutions


class NetworkInput(NamedTuple):
    """Each sequence is cut into equally many regions of whole blocks, and an empty block follows it."""

    tokens: NDArray[np.uint16]  # bins x BIN_TOKENS: rows of the embedding
    channels: Matrix  # bins x further channels
    region: Indexes  # of each block, counted through all sequences; an empty block has the region before it
    filled: Mask  # of each block: False for an empty one
    regions: int  # of each sequence
    scalars: Matrix  # sequences x what is known of each as a whole
