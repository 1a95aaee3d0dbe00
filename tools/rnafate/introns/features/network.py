"""A small convolutional network that reads the 400 nt around a splice site, with NumPy alone.

It is blind to the dinucleotide, as the tables of `sites` are. Its last layer, the head, can be fitted anew
for another species without a framework.
"""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Matrix
from rnafate.introns.features.windows import FLANK, SITES, around, with_usual_dinucleotide
from rnafate.learn.network.grids import ACTIVATION_BITS, on_grid
from rnafate.learn.predictor import Arrays, check_shapes
from rnafate.sequence.bases import LETTERS, Bases, kmer_codes

WORD = 5  # a motif is two such words side by side
BIN, BINS = 8, 48  # nt that are pooled, and how many such bins the convolutions read
FIRST = FLANK - BIN * BINS // 2 - WORD + 1  # the column at which the first motif starts
DILATIONS = (1, 3)
REGION = 4  # bins that are pooled for the dense layers
CORE_SPANS = ((-16, 32), (-40, 8))  # of the donor and the acceptor: the bases that the dense layers read too
UNITS, WIDE, HIDDEN = 32, 128, 32
DENSE_INPUTS = BINS // REGION * UNITS + 4 * (CORE_SPANS[0][1] - CORE_SPANS[0][0])
SITES_AT_ONCE = 64  # fits the processor's cache

ONE_HOT = np.vstack([np.eye(4) - 0.25, np.zeros(4)]).astype(np.float32)  # of each letter; N is the mean


def _dense(inputs: Matrix, weights: Matrix) -> Matrix:
    return on_grid(np.maximum(inputs @ weights[:-1] + weights[-1], 0))


@dataclass(frozen=True, eq=False)
class SiteNetwork:
    """The last row of a layer is its bias. All but the head lie on the grids of `learn.network.grids`."""

    motifs: Matrix  # (2 WORD x 4 bases + 1) x units
    convolutions: Matrix  # layers x (3 bins x units + 1) x units
    wide: Matrix  # this and the rest: one for the donor and one for the acceptor
    hidden: Matrix
    head: Matrix

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        shapes = {
            "motifs": (8 * WORD + 1, UNITS),
            "convolutions": (len(DILATIONS), 3 * UNITS + 1, UNITS),
            "wide": (len(SITES), DENSE_INPUTS + 1, WIDE),
            "hidden": (len(SITES), WIDE + 1, HIDDEN),
            "head": (len(SITES), HIDDEN + 1),
        }
        check_shapes(arrays, shapes)
        return cls(**{name: arrays[name] for name in shapes})

    def arrays(self) -> Arrays:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def _words(self) -> NDArray[np.int16]:
        """What each word adds as a motif's first half and as its second, in steps of the grid."""
        letters = ONE_HOT[np.indices([len(LETTERS)] * WORD).reshape(WORD, -1).T].reshape(-1, 4 * WORD)
        halves = letters @ self.motifs[:-1].reshape(2, -1, UNITS)
        halves[0] += self.motifs[-1]
        return np.asarray(np.rint(halves * 2**ACTIVATION_BITS), np.int16)

    def _regions(self, bases: Bases) -> Matrix:
        """Bins are the first axis, so that each step is one operation on one stretch of memory."""
        words, margin = kmer_codes(np.asfortranarray(bases), WORD, len(LETTERS)).T, max(DILATIONS)
        found = np.zeros((BINS, len(bases), UNITS), np.int16)
        zeros = np.zeros_like(found)
        for at in range(FIRST, FIRST + BIN):
            motifs = self._words[0].take(words[at::BIN][:BINS], axis=0, mode="clip")
            motifs += self._words[1].take(words[at + WORD :: BIN][:BINS], axis=0, mode="clip")
            found += np.maximum(motifs, zeros, out=motifs)
        padded = np.zeros((BINS + 2 * margin, len(bases), UNITS), np.float32)
        bins = padded[margin:-margin]
        np.multiply(found, np.float32(2.0**-ACTIVATION_BITS), out=bins)
        for layer, step in zip(self.convolutions, DILATIONS, strict=True):
            before, own, after = layer[:-1].reshape(3, UNITS, UNITS)
            total, bias = bins @ own, np.tile(layer[-1], (len(bases), 1))
            total += padded[margin - step :][:BINS] @ before
            total += padded[margin + step :][:BINS] @ after
            total += bias
            bins += on_grid(np.maximum(total, 0 * bias, out=total))
        pooled = bins.reshape(-1, REGION, len(bases), UNITS).sum(axis=1)
        return on_grid(pooled / REGION - 1).swapaxes(0, 1).reshape(len(bases), -1)

    def last_layer(self, bases: Bases, site: int) -> Matrix:
        """Introns x hidden units: what the head reads, from one site's windows."""
        bases, units = with_usual_dinucleotide(bases, site), np.empty((len(bases), HIDDEN), np.float32)
        for start in range(0, len(bases), SITES_AT_ONCE):
            some = bases[start : start + SITES_AT_ONCE]
            core = ONE_HOT.take(around(some, *CORE_SPANS[site]), axis=0).reshape(len(some), -1)
            wide = _dense(np.hstack([self._regions(some), 2 * core]), self.wide[site])
            units[start : start + SITES_AT_ONCE] = _dense(wide, self.hidden[site])
        return units

    def strength(self, bases: Bases, site: int) -> Matrix:
        """The log-odds that the site is spliced rather than a GT or AG that chance put there."""
        head = self.head[site]
        return np.asarray(np.einsum("ih,h->i", self.last_layer(bases, site), head[:-1]) + head[-1])
