"""Permutation importance: how AUROC changes when one feature is shuffled among the rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Indexes, Matrix
from rnafate.learn.predictor import Linear, Predictor
from rnafate.learn.trees.nodes import LEAF, Trees
from rnafate.learn.trees.paths import NONE, Paths, goes_left

WALKS_AT_ONCE = 1 << 18


def auroc(probabilities: Floats, truth: NDArray[np.bool_]) -> Floats:
    """Along the last axis; ties count half. It sorts and never ranks, which is ten times as fast."""
    # Numbers from 0 up order as their bits do, and their sign bit leaves room for the class as a last bit.
    bits = np.ascontiguousarray(probabilities).view(np.uint64) << np.uint64(1)
    places = np.arange(len(truth), dtype=np.uint64)
    won, lost = ((np.sort(bits | wins_ties) & np.uint64(1)) @ places for wins_ties in (truth, ~truth))
    positives, negatives = int(truth.sum()), int((~truth).sum())
    margin = (won - positives * (positives - 1) / 2) - (lost - negatives * (negatives - 1) / 2)
    return np.asarray(0.5 + margin / (2 * positives * negatives))


class _Walks:
    """Where each row ends in each tree, so that a change sends only the rows that it touches down again."""

    def __init__(self, trees: Trees, matrix: Matrix) -> None:
        self.trees, self.matrix = trees, matrix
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
        trees, nodes = self.trees, nodes.copy()
        moving = np.flatnonzero(trees.left[nodes] != LEAF)
        while len(moving):
            here = nodes[moving]
            tested = trees.feature[here]
            seen = self.matrix[rows[moving], tested]
            if values is not None:
                seen = np.where(tested == feature, values[moving], seen)
            nodes[moving] = here = np.where(goes_left(trees, here, seen), trees.left[here], trees.right[here])
            moving = moving[trees.left[here] != LEAF]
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


class Reviser:
    """A predictor's raw output for some rows, revised for other values of one feature."""

    def __init__(self, predictor: Predictor, matrix: Matrix, labels: Sequence[int]) -> None:
        self.predictor, self.matrix = predictor, matrix
        self.raw = predictor.raw(matrix)
        self._walks: list[tuple[_Walks, slice]] = []
        first = 0
        for trees in predictor.trees:
            last = first + trees.value.shape[1]
            if any(first <= label < last for label in labels):
                self._walks.append((_Walks(trees, matrix), slice(first, last)))
            first = last

    def change(self, feature: int, versions: Matrix) -> Floats:
        """Versions x rows x labels; complete only for the labels that were asked for."""
        change = np.zeros((len(self.predictor.labels), *versions.shape))
        for walks, outputs in self._walks:
            walks.add_change(feature, versions, change[outputs])
        if whole := self.predictor.linear:
            own = slice(feature, feature + 1)
            term = Linear(whole.low[own], whole.center[own], whole.high[own], whole.weights[:, own])
            change += term.weights[:, None] * (
                term.deviations(versions) - term.deviations(self.matrix[:, feature])
            )
        return change.transpose(1, 2, 0)


@dataclass(frozen=True, eq=False)
class Share:
    """The cells of a records x labels table that one predictor fills."""

    predictor: Predictor
    rows: Indexes
    columns: Indexes  # of the records' features, in the predictor's order
    outputs: list[int]  # those of the predictor's labels that are wanted
    labels: list[int]  # where these stand in the table


class FeatureShuffler:
    """Several threads may use it at once."""

    def __init__(
        self, matrix: Matrix, truth: Floats, shares: Sequence[Share], shuffles: int, seed: int
    ) -> None:
        """`truth` is records x labels: 0, 1, or NaN for unknown. Each label needs both classes."""
        self.matrix, self.shuffles, self.seed = matrix, shuffles, seed
        self._known = [np.flatnonzero(~np.isnan(column)) for column in truth.T]
        self._truth = [column[known] == 1 for column, known in zip(truth.T, self._known, strict=True)]
        self._revisers = [
            (share, Reviser(share.predictor, matrix[np.ix_(share.rows, share.columns)], share.outputs))
            for share in shares
        ]
        self._probabilities = np.empty((truth.shape[1], 1, len(matrix)))
        for share, reviser in self._revisers:
            fitted = share.predictor.calibrated(reviser.raw)[:, share.outputs]
            self._probabilities[share.labels, 0, share.rows[:, None]] = fitted
        self.auroc = self._aurocs(self._probabilities)[:, 0]

    def _aurocs(self, probabilities: Floats) -> Floats:
        by_label = zip(probabilities, self._known, self._truth, strict=True)
        return np.array([auroc(cells.take(known, axis=1), truth) for cells, known, truth in by_label])

    def versions(self, feature: int) -> Matrix:
        """Shuffles x records. Each feature has its own random stream, so their order does not matter."""
        random = np.random.default_rng([self.seed, feature])
        return random.permuted(np.tile(self.matrix[:, feature], (self.shuffles, 1)), axis=1)

    def effect(self, feature: int) -> tuple[Floats, Floats]:
        """The change in AUROC (labels x shuffles), and each output's correlation with the feature."""
        versions = self.versions(feature)
        probabilities = self._probabilities.repeat(self.shuffles, axis=1)
        changes = np.zeros_like(probabilities)
        for share, reviser in self._revisers:
            for own in np.flatnonzero(share.columns == feature).tolist():
                change = reviser.change(own, versions.take(share.rows, axis=1))
                version, row = np.nonzero(change.any(axis=2))
                change = change[version, row]
                cells = np.array(share.labels), version[:, None], share.rows[row, None]
                probabilities[cells] = share.predictor.calibrated(reviser.raw[row] + change)[:, share.outputs]
                changes[cells] = change[:, share.outputs]
        # Both changes average zero by symmetry, so their cosine is their correlation.
        steps = np.nan_to_num(versions - self.matrix[:, feature].astype(np.float64))
        scale = np.sqrt(np.einsum("lvr,lvr->l", changes, changes) * np.square(steps).sum())
        together = np.einsum("lvr,vr->l", changes, steps)
        correlation = np.divide(together, scale, out=np.full(len(scale), np.nan), where=scale > 0)
        return self._aurocs(probabilities) - self.auroc[:, None], correlation
