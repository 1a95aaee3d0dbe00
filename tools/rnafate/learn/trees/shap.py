"""Exact, path-dependent TreeSHAP (Lundberg et al. 2020), for many rows at once.

On the way to a leaf, let `share` be the part of the training rows that the splits on one feature let through,
and `passes` be 1 if they let the row through, else 0. That feature's Shapley value from that leaf is

    value x (passes - share) x integral from 0 to 1 of the other features' product of
    (share + (passes - share) t) dt.

The integrand is a polynomial, so a few Gauss-Legendre points give the integral exactly. As in Linear TreeSHAP
(Yu et al. 2022), the products are built going down a tree and summed going up, which visits each branch twice
instead of once for each pair of features above each leaf.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from rnafate.arrays import Floats, Indexes, Matrix
from rnafate.learn.trees.nodes import LEAF, Trees
from rnafate.learn.trees.paths import NONE, Paths, goes_left

ROWS_AT_ONCE = 192
ROW_MULTIPLE = 32  # padding to whole vector registers rounds a row the same wherever it stands in a batch
POINTS_AT_ONCE = 4000  # branches x integration points; with ROWS_AT_ONCE, about the processor's cache


class _TreeGroup:
    """A few trees, as their branches: level after level, with the two of each split side by side."""

    def __init__(self, trees: Trees, paths: Paths, splits: Indexes, points: int, place: Indexes) -> None:
        """`place` is scratch space, with an entry for each node and a last one for NONE."""
        self.trees, self.splits = trees, splits[:, None]
        nodes = np.column_stack([trees.left[splits], trees.right[splits]]).ravel()
        place[nodes], place[NONE] = np.arange(len(nodes)), NONE
        starts = np.flatnonzero(np.diff(paths.depth[splits], prepend=0, append=-1))
        self.levels = [(slice(low, high), place[splits[low:high]]) for low, high in pairwise(starts)]
        # Branches below an earlier one on the same feature, in an order that settles that one first.
        earlier = paths.earlier[nodes]
        self.repeats = [
            (again := np.flatnonzero(paths.repeats[nodes] == count), place[earlier[again]])
            for count in range(1, paths.repeats[nodes].max() + 1)
        ]
        self.values = trees.value[nodes].T[:, :, None, None]
        self.features, feature = np.unique(trees.feature[splits], return_inverse=True)
        self.by_feature = csr_array(
            (np.ones(len(nodes), np.float32), (feature.repeat(2), np.arange(len(nodes))))
        )

        t, weights = np.polynomial.legendre.leggauss(points)
        t, weights = (t + 1) / 2, weights / 2
        share = paths.share[nodes, None]
        before = np.where(earlier == NONE, 1, paths.share[earlier])[:, None]
        term, term_before = share + (1 - share) * t, before + (1 - before) * t
        # A branch swaps its feature's term in the product, and takes back the earlier branch's credit. Both
        # are linear in (passes this branch, passed the earlier one, 1), for which these are the coefficients.
        passed, stopped = term / term_before, share * (1 - t) / term_before
        stopped_before = np.broadcast_to(paths.fraction[nodes, None], term.shape)
        self.factors = np.stack([passed - stopped, stopped - stopped_before, stopped_before], 2, dtype="f4")
        credits = [(1 - share) / term + 1 / (1 - t), -1 / (1 - t) - (1 - before) / term_before]
        self.credits = (np.stack(credits, 1) * weights).astype(np.float32)

    def add(self, columns: Matrix, outputs: Sequence[int], totals: NDArray[np.float32]) -> None:
        """Add to `totals` (outputs x features x rows), given `columns` (features x rows)."""
        left = goes_left(self.trees, self.splits, columns[self.trees.feature[self.splits[:, 0]]])
        state = np.ones((2 * len(left), 3, columns.shape[1]), np.float32)
        state[0::2, 0], state[1::2, 0] = left, ~left
        for again, earlier in self.repeats:
            state[again, 1] = passed = state[earlier, 0]
            state[again, 0] *= passed
        products = self.factors @ state
        for level, parents in self.levels:
            _pairs(products)[level] *= products.take(parents, axis=0)[:, None]
        for output, total in zip(outputs, totals, strict=True):
            sums = np.multiply(products, self.values[output], out=products if len(outputs) == 1 else None)
            for level, parents in reversed(self.levels):
                sums[parents] = _pairs(sums)[level, 0] + _pairs(sums)[level, 1]
            credit = np.einsum("bsr,bsr->br", self.credits @ sums, state[:, :2])
            total[self.features] += self.by_feature @ credit


def _pairs(branches: NDArray[Any]) -> NDArray[Any]:
    return branches.reshape(-1, 2, *branches.shape[1:])


def _tree_groups(trees: Trees, paths: Paths) -> list[_TreeGroup]:
    """Trees that need equally many points go together, so that a shallow one does not pay for a deep one."""
    points = (np.maximum.reduceat(paths.distinct, trees.roots) + 1) // 2
    order = np.argsort(points, kind="stable")
    work = (np.diff(trees.roots, append=len(trees.left)) * points)[order].cumsum()
    group_of = np.empty_like(order)
    group_of[order] = work // POINTS_AT_ONCE
    splits = np.flatnonzero(trees.left != LEAF)
    splits = splits[np.lexsort([paths.depth[splits], group_of[trees.tree_of[splits]]])]
    edges = np.flatnonzero(np.diff(group_of[trees.tree_of[splits]], prepend=-1, append=-1))
    place = np.empty(len(trees.left) + 1, np.intp)
    return [
        _TreeGroup(trees, paths, splits[low:high], points[trees.tree_of[splits[low:high]]].max(), place)
        for low, high in pairwise(edges)
    ]


class TreeShap:
    """For some `outputs` of the trees: their sum = `baseline` + the contributions."""

    def __init__(self, trees: Trees, outputs: list[int]) -> None:
        paths = Paths.of(trees)
        self.baseline: Floats = paths.reached @ trees.value[:, outputs]
        self._groups, self._outputs = _tree_groups(trees, paths), outputs

    def add(self, matrix: Matrix, results: Sequence[NDArray[np.float32]]) -> None:
        """Add the contributions to one array of rows x features for each output."""
        for start in range(0, len(matrix), ROWS_AT_ONCE):
            rows = matrix[start : start + ROWS_AT_ONCE]
            columns = np.zeros((matrix.shape[1], len(rows) + -len(rows) % ROW_MULTIPLE), np.float32)
            columns[:, : len(rows)] = rows.T
            totals = np.zeros((len(self._outputs), *columns.shape), np.float32)
            for group in self._groups:
                group.add(columns, self._outputs, totals)
            for result, total in zip(results, totals, strict=True):
                result[start : start + len(rows)] += total[:, : len(rows)].T
