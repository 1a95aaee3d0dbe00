"""How the output of trees changes when one feature does."""

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Indexes, Matrix
from rnafate.learn.trees.nodes import LEAF, Trees
from rnafate.learn.trees.paths import NONE, Paths, goes_left

WALKS_AT_ONCE = 1 << 18


class LeafTracker:
    """Where each row ends in each tree, so that a change sends only the rows that it touches down again."""

    def __init__(self, trees: Trees, matrix: Matrix) -> None:
        self.trees, self.matrix = trees, np.ascontiguousarray(matrix)
        self.children = np.column_stack([trees.right, trees.left]).astype(np.intp)
        # With the leaves numbered from left to right, those below a node are one range.
        self.size, self.first = np.ones(len(trees.left), np.int32), np.zeros(len(trees.left), np.int32)
        for splits in reversed(trees.levels):
            self.size[splits] = self.size[trees.left[splits]] + self.size[trees.right[splits]]
        self.first[trees.roots] = self.size[trees.roots].cumsum() - self.size[trees.roots]
        for splits in trees.levels:
            self.first[trees.left[splits]] = self.first[splits]
            self.first[trees.right[splits]] = self.first[splits] + self.size[trees.left[splits]]
        leaves = np.flatnonzero(trees.left == LEAF)
        self.values = trees.value[leaves[np.argsort(self.first[leaves])]].T.astype(np.float64)

        self.ends = np.empty((len(trees.roots), len(matrix)), np.int32)
        for start in range(0, len(trees.roots), step := max(1, WALKS_AT_ONCE // len(matrix))):
            roots = trees.roots[start : start + step]
            rows = np.tile(np.arange(len(matrix)), len(roots))
            self.ends[start : start + step] = self._walk(roots.repeat(len(matrix)), rows).reshape(
                len(roots), -1
            )
        splits = np.flatnonzero(trees.left != LEAF)
        self.topmost = splits[Paths.of(trees).earlier[trees.left[splits]] == NONE]
        self.topmost_feature = trees.feature[self.topmost]

    def _walk(
        self, nodes: NDArray[np.integer], rows: Indexes, feature: int = NONE, values: Matrix | None = None
    ) -> NDArray[np.int32]:
        """The leaf that each row reaches from its node, with `values` in place of its `feature`."""
        trees, nodes, starts = self.trees, nodes.astype(np.intp), rows * self.matrix.shape[1]
        moving, here = np.arange(len(nodes)), nodes
        while len(inner := np.flatnonzero(trees.left.take(here) != LEAF)):
            moving, here = moving.take(inner), here.take(inner)
            seen = self.matrix.take(starts.take(moving) + (tested := trees.feature.take(here)))
            if values is not None:
                seen = np.where(tested == feature, values.take(moving), seen)
            nodes[moving] = here = self.children.take(2 * here + goes_left(trees, here, seen))
        return np.asarray(self.first[nodes])

    def add_change(self, feature: int, versions: Matrix, change: Floats) -> None:
        """Add to `change` (outputs x versions x rows), for `versions` (versions x rows) of one column."""
        touched = self.topmost[self.topmost_feature == feature]
        for start in range(0, len(touched), step := max(1, 4 * WALKS_AT_ONCE // versions.size)):
            splits = touched[start : start + step]
            ends = self.ends[self.trees.tree_of[splits]]
            offset = ends - self.first[splits, None]
            split, rows = np.nonzero((offset >= 0) & (offset < self.size[splits, None]))
            cells = (np.arange(len(versions))[:, None] * len(self.matrix) + rows).ravel()
            nodes, old, rows = (
                np.tile(one, len(versions)) for one in (splits[split], ends[split, rows], rows)
            )
            new = self._walk(nodes, rows, feature, versions.ravel()[cells])
            moved = np.flatnonzero(new != old)
            for output, values in zip(change, self.values, strict=True):
                steps = values[new[moved]] - values[old[moved]]
                output += np.bincount(cells[moved], steps, versions.size).reshape(versions.shape)
