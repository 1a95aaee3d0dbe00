"""Fit a sequence model: regression of real sites against decoys, a branch-point motif, and the lengths."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Integers, Mask
from rnafate.introns.features.network import SiteNetwork
from rnafate.introns.features.sequence import LOG_LENGTHS, SequenceModel
from rnafate.introns.features.sites import (
    BRANCH_SPAN,
    BRANCH_WIDTH,
    CONTEXT_SHAPES,
    CONTEXT_SPANS,
    CONTEXT_WORD,
    CORE_SHAPES,
    CORE_WORD,
    SiteModel,
    Table,
    branch_scores,
    core_bases,
)
from rnafate.introns.features.windows import ACCEPTOR, around
from rnafate.learn.training.regression import regress
from rnafate.sequence.bases import Bases, N, kmer_codes

# Chosen by cross-validation between human chromosomes, and in the other species with 100 to 3,000 sites.
PENALTY = 1 / 0.03
COUNT_SCALE = 0.25  # of 3-mer counts beside the core's indicators; less is a stronger penalty
WORD_PSEUDOCOUNT = 20
ITERATIONS = 100
MOST_FITS_AT_ONCE = 2  # each holds some hundreds of MB

# The textbook branch site, yUnAy, from which the fit starts: position x ACGT.
BRANCH_SEED = [
    [0.25, 0.25, 0.25, 0.25],
    [0.25, 0.25, 0.25, 0.25],
    [0.15, 0.40, 0.15, 0.30],
    [0.06, 0.13, 0.06, 0.75],
    [0.25, 0.25, 0.25, 0.25],
    [0.97, 0.01, 0.01, 0.01],
    [0.12, 0.38, 0.12, 0.38],
]
HEAD_PENALTY = 10  # on the squared change of the network's head
LENGTH_BANDWIDTHS = (0.08, 0.5)  # of log length: short introns have a sharp limit, and long ones are few
RAREST_LENGTH = 1e-3  # beside the commonest
BRANCH_ROUNDS = 3  # more lets the matrix drift into the polypyrimidine tract


def _with_unknown_base(table: Floats, size: int) -> Table:
    """From words of four letters to words of five: a word with N gets the mean of those it could be."""
    table = table.reshape(-1, *[4] * size)
    for axis in range(1, size + 1):
        table = np.concatenate([table, table.mean(axis=axis, keepdims=True)], axis=axis)
    return table.reshape(len(table), -1).astype(np.float32)


def _counts(numbers: NDArray[np.integer], kinds: int) -> NDArray[np.float32]:
    cells = numbers + np.arange(len(numbers))[:, None] * kinds
    return np.bincount(cells.ravel(), minlength=len(numbers) * kinds).reshape(-1, kinds).astype(np.float32)


def _regress(matrix: Any, real: Mask, weights: Floats) -> tuple[Floats, float]:
    slopes, intercept = regress(
        matrix, real[:, None].astype(float), weights, PENALTY, tolerance=1e-6, iterations=ITERATIONS
    )
    return slopes[:, 0], intercept.item()


def _fit_core(core: Bases, real: Mask, weights: Floats) -> tuple[Floats, Floats]:
    """The table (position x 3-mer) and each row's score. Bases' and pairs' weights are folded in."""
    from scipy.sparse import csr_array

    sizes, width = range(1, CORE_WORD + 1), core.shape[1]
    offsets = np.cumsum([0] + [(width - size + 1) * 4**size for size in sizes])
    cells = np.hstack(
        [
            kmer_codes(core, size) + (offset + np.arange(width - size + 1) * 4**size).astype(np.int32)
            for size, offset in zip(sizes, offsets, strict=False)
        ]
    )
    bounds = np.arange(0, cells.size + 1, cells.shape[1], dtype=np.int32)
    matrix = csr_array((np.ones(cells.size, np.float32), cells.ravel(), bounds), (len(core), offsets[-1]))
    coefficients, intercept = _regress(matrix, real, weights)
    table, word = np.zeros((width - CORE_WORD + 1, 4**CORE_WORD)), np.arange(4**CORE_WORD)
    for size, part in zip(sizes, np.split(coefficients, offsets[1:-1]), strict=True):
        for position, values in enumerate(part.reshape(-1, 4**size)):
            row = min(position, len(table) - 1)
            table[row] += values[word // 4 ** (CORE_WORD - size - (position - row)) % 4**size]
    table[0] += intercept
    return table, matrix @ coefficients + intercept


def fit_site_model(site: int, bases: Bases, real: Mask, weights: Floats) -> SiteModel:
    """From one site's windows. The core is fitted alone first, so that it can also be used alone."""
    bases = np.where(bases == N, np.arange(bases.shape[1], dtype=np.uint8) % 4, bases)
    core, core_score = _fit_core(core_bases(bases, site), real, weights)

    # Each span gives its 3-mer counts and, since there are too few sites to weigh every 5-mer in the
    # regression, one sum of 5-mer log-ratios. Each half of the rows is summed with the other's ratios.
    columns: list[NDArray[np.floating]] = [core_score[:, None].astype(np.float32)]
    ratios, half = [], np.arange(len(bases)) % 2
    for span in CONTEXT_SPANS[site]:
        numbers = kmer_codes(around(bases, *span), CONTEXT_WORD)
        tallies = np.array(
            [
                [
                    np.bincount(numbers[(real == kind) & (half == part)].ravel(), minlength=4**CONTEXT_WORD)
                    for kind in (0, 1)
                ]
                for part in (0, 1)
            ]
        )
        ratios.append(_log_ratios(tallies.sum(axis=0)))
        crossed = np.array([_log_ratios(tally) for tally in tallies[::-1]], np.float32)
        summed = crossed[half[:, None], numbers].sum(axis=1, keepdims=True)
        columns.append(COUNT_SCALE * np.hstack([_counts(numbers >> 4, 64), summed]))
    matrix = np.hstack(columns)
    center = matrix.mean(axis=0)
    coefficients, intercept = _regress(matrix - center, real, weights)
    by_span = COUNT_SCALE * coefficients[1:].reshape(len(ratios), -1)
    context = by_span[:, np.arange(4**CONTEXT_WORD) >> 4] + by_span[:, -1:] * ratios

    # The constant is spread over the first span's words, so that an average context adds nothing to the core.
    start, end = CONTEXT_SPANS[site][0]
    context[0] += (intercept - center @ coefficients) / (end - start - CONTEXT_WORD + 1)
    model = SiteModel(
        site, _with_unknown_base(core * coefficients[0], CORE_WORD), _with_unknown_base(context, CONTEXT_WORD)
    )
    assert (model.core.shape, model.context.shape) == (CORE_SHAPES[site], CONTEXT_SHAPES[site])
    return model


def _log_ratios(tallies: Integers) -> Floats:
    """From the counts of each word in decoys and in real sites, shrunk towards no difference."""
    decoy, real = tallies
    expected = (decoy + 1) * (real.sum() + 1) / (decoy + 1).sum()
    return np.asarray(np.log((real + WORD_PSEUDOCOUNT) / (expected + WORD_PSEUDOCOUNT)))


def fit_branch_matrix(acceptors: Bases) -> Table:
    """Log-odds, position x ACGTN, by expectation-maximization with one branch point before each acceptor."""
    bases = around(acceptors, *BRANCH_SPAN)
    background = np.bincount(bases.ravel(), minlength=5)[:4] + 1.0

    def log_odds(frequencies: Floats) -> Table:
        ratio = frequencies / frequencies.sum(axis=1, keepdims=True) / (background / background.sum())
        return np.pad(np.log(ratio), ((0, 0), (0, 1))).astype(np.float32)

    matrix = log_odds(np.array(BRANCH_SEED))
    for _ in range(BRANCH_ROUNDS):
        odds = np.exp(branch_scores(matrix, acceptors))
        chance = (odds / odds.sum(axis=1, keepdims=True)).ravel()
        seen = [bases[:, offset : offset + odds.shape[1]].ravel() for offset in range(BRANCH_WIDTH)]
        matrix = log_odds(np.array([np.bincount(column, chance, 5)[:4] for column in seen]) + 1)
    return matrix


@contextmanager
def reproducible_fits() -> Iterator[None]:
    """With one thread for each fit, sums round alike on any node."""
    import scipy.optimize  # noqa: F401  (first, so that the limit reaches it)
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        yield


class Sites(NamedTuple):
    """The windows of distinct donors, or of acceptors: real ones, and the GT or AG of chance."""

    bases: Bases
    real: Mask
    weights: Floats


def refit_head(network: SiteNetwork, sites: Sequence[Sites]) -> SiteNetwork:
    """The penalty keeps the head close to the old one, so that few sites do no harm."""
    heads = []
    for site, (bases, real, weights) in enumerate(sites):
        units, old = network.last_layer(bases, site), network.head[site]
        center = units.mean(axis=0)
        before = (units - center) @ old[:-1]
        inputs, targets = np.column_stack([units - center, before]), real[:, None].astype(float)
        change, intercept = regress(
            inputs, targets, weights, HEAD_PENALTY, offset=before[:, None].astype(float)
        )
        slopes = old[:-1] * (1 + change[-1, 0]) + change[:-1, 0]
        heads.append(np.append(slopes, intercept - center @ slopes))
    return replace(network, head=np.array(heads, np.float32))


def fit_lengths(lengths: Integers) -> Table:
    """At each of LOG_LENGTHS, the log of the density beside its highest."""
    logs, counts = np.unique(np.log(lengths).round(2), return_counts=True)
    bandwidth = np.interp(logs, np.log([50, 5000]), LENGTH_BANDWIDTHS) * max(2000 / len(lengths), 1) ** 0.2
    density = np.exp(-(((LOG_LENGTHS[:, None] - logs) / bandwidth) ** 2) / 2) @ (counts / bandwidth)
    return np.asarray(np.log(density / density.max() + RAREST_LENGTH), np.float32)


def fit_sequence_model(
    sites: Sequence[Sites], lengths: Integers, high_copy: NDArray[np.uint8], network: SiteNetwork | None
) -> SequenceModel:
    """From the donors and the acceptors, and the lengths of real introns."""
    donor, acceptor = (fit_site_model(site, *examples) for site, examples in enumerate(sites))
    branch = fit_branch_matrix(sites[ACCEPTOR].bases[sites[ACCEPTOR].real])
    head = network and refit_head(network, sites)
    return SequenceModel(donor, acceptor, branch, high_copy, head, fit_lengths(lengths))
