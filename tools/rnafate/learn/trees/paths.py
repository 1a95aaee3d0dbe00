"""What lies on the path from a tree's root to each node."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Indexes, Mask, Matrix
from rnafate.learn.trees.nodes import Trees

NONE = -1


def goes_left(trees: Trees, splits: NDArray[Any], values: Matrix) -> Mask:
    """For values of the splits' own features."""
    left: Mask = values <= trees.threshold[splits]
    if (missing := np.isnan(values)).any():
        left |= missing & trees.missing_left[splits]
    return left


@dataclass(frozen=True, eq=False)
class Paths:
    """One entry per node, about the branch that leads to it from its parent's split."""

    depth: Indexes
    earlier: Indexes  # the nearest node above whose branch tests the same feature, or NONE
    repeats: Indexes  # how many such nodes there are
    distinct: Indexes  # features tested from the root to here
    fraction: Floats  # of the parent's training rows, those that took the branch
    share: Floats  # the product of `fraction` over the path's branches on this feature
    reached: Floats  # the product of `fraction` over the whole path

    @classmethod
    def of(cls, trees: Trees) -> "Paths":
        size = len(trees.left)
        depth, repeats, distinct = np.zeros((3, size), np.intp)
        earlier, parent = np.full((2, size), NONE, np.intp)
        fraction, share, reached = np.ones((3, size))
        cover = np.maximum(trees.cover, 1e-30, dtype=np.float64)
        for level, splits in enumerate(trees.levels):
            same, above = np.full(len(splits), NONE), splits
            for _ in range(level):
                found = (same == NONE) & (trees.feature[parent[above]] == trees.feature[splits])
                same[found], above = above[found], parent[above]
            first, nodes = same == NONE, np.stack([trees.left[splits], trees.right[splits]])
            parent[nodes], depth[nodes], earlier[nodes] = splits, level + 1, same
            repeats[nodes], distinct[nodes] = np.where(first, 0, repeats[same] + 1), distinct[splits] + first
            fraction[nodes] = cover[nodes] / cover[nodes].sum(axis=0)
            share[nodes] = fraction[nodes] * np.where(first, 1, share[same])
            reached[nodes] = fraction[nodes] * reached[splits]
        return cls(depth, earlier, repeats, distinct, fraction, share, reached)
