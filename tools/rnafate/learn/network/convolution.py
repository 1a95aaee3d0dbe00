"""Run several networks of one shape on the same input, and average them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from rnafate.arrays import Floats, Matrix
from rnafate.learn.network.grids import on_grid, scaled
from rnafate.learn.network.inputs import BLOCK_BINS, NetworkInput
from rnafate.learn.predictor import Arrays, check_shapes

BLOCKS_AT_ONCE = 384  # fits the processor's cache
MARGIN = 2  # blocks on each side that the two convolutions reach


def _layer(inputs: Matrix, weights: Matrix) -> Matrix:
    return on_grid(inputs) @ weights[:, :-1] + weights[:, -1:]


def _ratio(above: NDArray[Any], below: NDArray[Any]) -> Floats:
    return np.asarray(np.divide(above, below, out=np.zeros(above.shape), where=below != 0))


class Shares(NamedTuple):
    parts: Floats  # outputs x sequences x (regions and then scalars)
    blocks: Floats  # outputs x blocks, if asked for: the regions' shares, along the sequences


@dataclass(frozen=True, eq=False)
class Networks:
    """Embedded bins, a convolution, pooling into blocks, another convolution, and means over regions.

    Two dense layers then read the regions and the scalars. Each array's first axis is the network, and the
    last row of a dense layer is its bias. The weights lie on the grids of `grids`.
    """

    embedding: Matrix  # tokens x units
    channels: Matrix  # channels x units
    first: Matrix  # units x (3 bins x units)
    first_bias: Matrix
    second: Matrix  # (3 blocks x units) x (mean and highest of the units)
    second_bias: Matrix
    dense: Matrix  # (regions x 2 units + scalars + 1) x hidden units
    residual: Matrix  # (hidden units + 1) x hidden units
    output: Matrix  # (hidden units + 1) x outputs
    center: Matrix  # this and the next: one for each input of the first dense layer
    scale: Matrix

    @classmethod
    def from_arrays(cls, arrays: Arrays, embedding: Matrix) -> Self:
        own = {field.name: arrays[field.name] for field in fields(cls)[1:]}
        check_shapes(own, {name: array.shape for name, array in own.items()})
        return cls(embedding, **own)

    def _blocks(self, tokens: NDArray[np.intp], channels: Matrix, filled: Matrix) -> Matrix:
        """Networks x 2 units x blocks, less the MARGIN at each end of the input."""
        count, _, units = self.embedding.shape
        bins = channels @ self.channels
        for column in tokens:
            bins += self.embedding.take(column, axis=1, mode="clip")
        # Each bin's three neighbours are one stretch of memory, so the convolution needs no copy of them.
        network, row, cell = bins.strides
        shape, strides = (
            (count, BLOCK_BINS, 3 * units, len(filled) - 2),
            (network, row, cell, BLOCK_BINS * row),
        )
        found = self.first[:, None] @ as_strided(bins[:, BLOCK_BINS - 1 :], shape, strides)
        np.maximum(found, -self.first_bias[:, None, :, None], out=found)  # the bias is added after pooling
        pooled = np.concatenate([found.sum(axis=1) / BLOCK_BINS, found.max(axis=1)], axis=1)
        pooled = on_grid((pooled + np.tile(self.first_bias, 2)[..., None]) * filled[1:-1])
        before, own, after = np.split(self.second @ pooled, 3, axis=1)
        second = np.maximum(
            before[..., :-2] + own[..., 1:-1] + after[..., 2:] + self.second_bias[..., None], 0
        )
        return np.concatenate([pooled[:, :units, 1:-1], second * filled[MARGIN:-MARGIN]], axis=1)

    def _read(self, given: NetworkInput) -> tuple[Matrix, Matrix, Matrix]:
        """Networks x units x blocks; the size of each block's region; and networks x sequences x inputs."""
        blocks, sequences = len(given.filled), len(given.scalars)
        pad = np.array([MARGIN, MARGIN + -blocks % BLOCKS_AT_ONCE])
        filled = np.pad(given.filled, pad).astype(np.float32)
        empty = self.embedding.shape[1] - 1
        tokens = np.pad(given.tokens.T, ((0, 0), pad * BLOCK_BINS), constant_values=empty)
        channels = np.pad(given.channels, (pad * BLOCK_BINS, (0, 0)))
        found = np.empty((len(self.first), 2 * self.first.shape[1], len(filled) - 2 * MARGIN), np.float32)
        for start in range(0, blocks, BLOCKS_AT_ONCE):
            stop = start + BLOCKS_AT_ONCE + 2 * MARGIN
            bins = slice(start * BLOCK_BINS, stop * BLOCK_BINS)
            found[..., start : start + BLOCKS_AT_ONCE] = self._blocks(
                tokens[:, bins].astype(np.intp), channels[bins], filled[start:stop]
            )

        regions, starts = np.unique(given.region, return_index=True)
        sizes = np.add.reduceat(given.filled, starts, dtype=np.float32) + 1
        means = np.add.reduceat(found[..., :blocks], starts, axis=2) / sizes
        pooled = np.zeros((len(found), sequences * given.regions, found.shape[1]), np.float32)
        pooled[:, regions] = means.swapaxes(1, 2)
        scalars = np.broadcast_to(given.scalars, (len(pooled), *given.scalars.shape))
        inputs = np.concatenate([pooled.reshape(len(pooled), sequences, -1), scalars], axis=2)
        return found[..., :blocks], sizes[np.searchsorted(regions, given.region)], inputs

    def _head(self, inputs: Matrix) -> tuple[Matrix, Matrix, Matrix]:
        """From scaled inputs: what enters each of the two rectifiers, and each network's outputs."""
        hidden = np.maximum(first := _layer(inputs, self.dense), 0)
        hidden += np.maximum(second := _layer(hidden, self.residual), 0)
        return first, second, _layer(hidden, self.output)

    def predict(self, given: NetworkInput) -> Matrix:
        """Sequences x outputs."""
        outputs = self._head(scaled(self._read(given)[2], self.center[:, None], self.scale[:, None]))[2]
        return np.asarray(outputs.sum(axis=0) / len(outputs))

    def typical(self) -> Matrix:
        """The outputs where every input is at its centre."""
        return np.asarray(self._head(np.zeros_like(self.center[:, None]))[2].mean(axis=(0, 1)))

    def shares(self, given: NetworkInput, outputs: Sequence[int], by_block: bool = False) -> Shares:
        """What takes each output from `typical` to `predict`, by DeepLIFT's rescale rule."""
        found, sizes, inputs = self._read(given)
        steps = scaled(inputs, self.center[:, None], self.scale[:, None])
        pairs = zip(self._head(steps)[:2], self._head(np.zeros_like(steps[:, :1]))[:2], strict=True)
        first, second = (
            _ratio(np.maximum(now, 0) - np.maximum(rest, 0), now - rest).clip(0, 1) for now, rest in pairs
        )
        (count, units, _), sequences = found.shape, len(given.scalars)
        pooled, parts, blocks = given.regions * units, [], []
        for output in outputs:
            slopes = self.output[:, None, :-1, output].astype(float)  # so the sum's order does not show
            slopes = slopes + (slopes * second) @ self.residual[:, :-1].swapaxes(1, 2)
            each = (slopes * first) @ self.dense[:, :-1].swapaxes(1, 2) * steps / count
            regions = each[..., :pooled].reshape(count, sequences, given.regions, units).sum(axis=(0, 3))
            parts.append(np.hstack([regions, each[..., pooled:].sum(axis=0)]))
            if by_block:
                slopes = _ratio(each, inputs - self.center[:, None])[..., :pooled].reshape(count, -1, units)
                own = np.einsum("nbu,nub->b", slopes[:, given.region], found) / sizes * given.filled
                # What the blocks leave of their region's share is spread evenly over them.
                left = regions.ravel() - np.bincount(given.region, own, regions.size)
                blocks.append(own + left[given.region] / np.maximum(sizes - 1, 1) * given.filled)
        return Shares(np.array(parts), np.array(blocks))
