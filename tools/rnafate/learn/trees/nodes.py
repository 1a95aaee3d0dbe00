"""Decision trees as plain arrays, so that a model neither needs nor ages with the library that grew it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Indexes, Mask, Matrix
from rnafate.learn.predictor import MAX_MAGNITUDE

LEAF = -1
MAX_DEPTH = 1000
MAX_LEAVES = 1 << 16
MAX_PADDING = 8  # the largest tree over the mean one
SMALL_PADDED = 1 << 22  # nodes, up to which any padding is harmless
ROWS_AT_ONCE = 1024
SPLITS_AT_ONCE = 128  # with ROWS_AT_ONCE, fits the processor's cache


@dataclass(frozen=True, eq=False)
class Trees:
    """Trees whose leaf values add up. Each array but `roots` has one entry per node, tree after tree."""

    roots: NDArray[np.int32]
    left: NDArray[np.int32]  # taken when value <= threshold; LEAF at a leaf
    right: NDArray[np.int32]
    feature: NDArray[np.int32]
    threshold: NDArray[np.float32]
    missing_left: Mask
    value: NDArray[np.float32]  # nodes x outputs; zero but at leaves
    cover: NDArray[np.float32]  # the training rows, or their weight, that reached the node

    @classmethod
    def single(
        cls, *, left: Any, right: Any, feature: Any, threshold: Any, missing_left: Any, value: Any, cover: Any
    ) -> "Trees":
        """One tree, rooted at node 0, from array-likes. Thresholds may be in double precision."""
        leaf = np.asarray(left) == LEAF
        limit = float(np.finfo(np.float32).max)
        exact = np.where(leaf, 0, np.clip(np.asarray(threshold, np.float64), -limit, limit))
        rounded = exact.astype(np.float32)
        # Rounding down keeps the comparison the same for every single-precision value.
        np.nextafter(rounded, np.float32(-np.inf), out=rounded, where=rounded > exact)
        return cls(
            roots=np.zeros(1, np.int32),
            left=np.asarray(left, np.int32),
            right=np.asarray(right, np.int32),
            feature=np.where(leaf, 0, feature).astype(np.int32),
            threshold=rounded,
            missing_left=np.asarray(missing_left, np.bool_),
            value=np.where(leaf[:, None], np.reshape(value, (len(leaf), -1)), 0).astype(np.float32),
            cover=np.asarray(cover, np.float32),
        )

    @classmethod
    def join(cls, parts: Sequence["Trees"]) -> "Trees":
        offsets = np.cumsum([0] + [len(part.left) for part in parts[:-1]], dtype=np.int32)
        joined = {}
        for name in (field.name for field in fields(cls)):
            arrays = [getattr(part, name) for part in parts]
            if name in ("roots", "left", "right"):
                arrays = [
                    np.where(nodes == LEAF, nodes, nodes + by)
                    for nodes, by in zip(arrays, offsets, strict=True)
                ]
            joined[name] = np.concatenate(arrays)
        return cls(**joined)

    def check(self, features: int) -> None:
        """Raise ValueError unless the arrays describe trees over that many features."""
        nodes = len(self.left)
        flat = (self.left, self.right, self.feature, self.threshold, self.missing_left, self.cover)
        if any(array.shape != (nodes,) for array in flat) or self.value.ndim != 2 or len(self.value) != nodes:
            raise ValueError("tree arrays differ in length")
        inner = np.flatnonzero(self.left != LEAF)
        parents, children = np.tile(inner, 2), np.concatenate([self.left[inner], self.right[inner]])
        if not (
            nodes
            and self.roots.ndim == 1
            and np.array_equal(np.sort(np.concatenate([self.roots, children])), np.arange(nodes))
            and (np.diff(self.roots) > 0).all()
            and (children > parents).all()
            and np.array_equal(self.tree_of[parents], self.tree_of[children])
        ):
            raise ValueError("nodes do not form trees")
        if self.feature.min() < 0 or self.feature.max() >= features:
            raise ValueError("a tree uses a feature that the model does not name")
        finite = np.isfinite(self.threshold).all() and np.isfinite(self.cover).all()
        if not (finite and (np.abs(self.value) <= MAX_MAGNITUDE).all()):
            raise ValueError("a tree holds a number that is out of range")
        largest = int(np.diff(self.roots, append=nodes).max())
        if len(self.levels) > MAX_DEPTH or largest >= 2 * MAX_LEAVES:
            raise ValueError(f"a tree is deeper than {MAX_DEPTH} or has over {MAX_LEAVES} leaves")
        # Prediction pads every tree to the size of the largest.
        if largest * len(self.roots) > max(MAX_PADDING * nodes, SMALL_PADDED):
            raise ValueError("its trees differ too much in size")

    @cached_property
    def tree_of(self) -> Indexes:
        """Each node's tree."""
        return np.repeat(np.arange(len(self.roots)), np.diff(self.roots, append=len(self.left)))

    @cached_property
    def levels(self) -> list[Indexes]:
        """The inner nodes at each depth."""
        levels: list[Indexes] = []
        nodes = self.roots.astype(np.intp)
        while len(nodes := nodes[self.left[nodes] != LEAF]) and len(levels) <= MAX_DEPTH:
            levels.append(nodes)
            nodes = np.concatenate([self.left[nodes], self.right[nodes]], dtype=np.intp)
        return levels

    @cached_property
    def _plan(self) -> "_Plan":
        return _Plan(self)

    def predict(self, matrix: Matrix) -> Floats:
        """The sum of the trees: rows x outputs."""
        result = np.empty((len(matrix), self.value.shape[1]))
        for start in range(0, len(matrix), ROWS_AT_ONCE):
            result[start : start + ROWS_AT_ONCE] = self._plan.predict(matrix[start : start + ROWS_AT_ONCE])
        return result


class _Plan:
    """Sends rows down all trees at once, as bit sets: one machine word moves 64 rows past a node."""

    def __init__(self, trees: Trees) -> None:
        self.trees = trees
        inner = np.flatnonzero(trees.left != LEAF)
        # A column is a feature with its missing values sent one way; a split is a column and a threshold.
        columns, column = np.unique(2 * trees.feature[inner] + trees.missing_left[inner], return_inverse=True)
        self.column_feature = columns // 2
        self.column_missing = np.where(columns % 2, -np.inf, np.inf).astype(np.float32)[:, None]
        splits, split = np.unique(column << 32 | trees.threshold[inner].view(np.uint32), return_inverse=True)
        self.split_column = splits >> 32
        self.split_threshold = splits.astype(np.uint32).view(np.float32)[:, None]
        self.split_of = np.zeros(len(trees.left), np.intp)
        self.split_of[inner] = split

        leaves = np.flatnonzero(trees.left == LEAF)
        self.first_leaf = np.searchsorted(leaves, trees.roots)[:, None]
        self.leaf_values = np.ascontiguousarray(trees.value[leaves].T, np.float64)
        tree = trees.tree_of[leaves]
        rank = np.arange(len(leaves)) - self.first_leaf[tree, 0]
        # For each binary digit of a leaf's rank in its tree, the leaves that have it: places x trees.
        # The padding is one node past the last, which no row reaches.
        self.leaves_with_digit = []
        for digit in reversed(range(int(rank.max()).bit_length())):
            has = np.flatnonzero(rank >> digit & 1)
            place = np.arange(len(has)) - np.searchsorted(tree[has], tree[has])
            table = np.full((place.max() + 1, len(trees.roots)), len(trees.left))
            table[place, tree[has]] = leaves[has]
            self.leaves_with_digit.append(table)

    def _reach(self, matrix: Matrix, words: int) -> NDArray[np.uint64]:
        """For each node, the set of rows that reach it."""
        columns = np.zeros((len(self.column_feature), 64 * words), np.float32)
        columns[:, : len(matrix)] = matrix.T[self.column_feature]
        np.copyto(columns, self.column_missing, where=np.isnan(columns))
        goes_right = np.empty((len(self.split_column), words), np.uint64)
        for start in range(0, len(goes_right), SPLITS_AT_ONCE):
            some = slice(start, start + SPLITS_AT_ONCE)
            above = columns.take(self.split_column[some], axis=0) > self.split_threshold[some]
            goes_right[some] = np.packbits(above, axis=1).view(np.uint64)
        reach = np.zeros((len(self.trees.left) + 1, words), np.uint64)
        reach[self.trees.roots] = ~np.uint64(0)
        for nodes in self.trees.levels:
            here = reach.take(nodes, axis=0)
            right = here & goes_right.take(self.split_of[nodes], axis=0)
            reach[self.trees.right[nodes]] = right
            reach[self.trees.left[nodes]] = here ^ right
        return reach

    def predict(self, matrix: Matrix) -> Floats:
        words = -(-len(matrix) // 64)
        reach = self._reach(matrix, words)
        digits = [np.bitwise_or.reduce(reach.take(table, axis=0)) for table in self.leaves_with_digit]
        total = np.zeros((len(self.leaf_values), 64 * words))
        for start in range(0, len(self.first_leaf), SPLITS_AT_ONCE):
            some = slice(start, start + SPLITS_AT_ONCE)
            rank = np.zeros(
                (len(self.first_leaf[some]), 64 * words), np.uint8 if len(digits) <= 8 else np.uint16
            )
            for digit in digits:
                rank += rank
                rank += np.unpackbits(digit[some].view(np.uint8), axis=1)
            leaf = rank + self.first_leaf[some]
            for output, values in zip(total, self.leaf_values, strict=True):
                output += values.take(leaf).sum(axis=0)
        return total.T[: len(matrix)]
