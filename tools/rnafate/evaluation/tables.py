"""The tables that `evaluate` writes: metrics, and co-localization trees."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from rnafate.arrays import Floats, Indexes, Mask
from rnafate.batches import map_batches
from rnafate.errors import InputError
from rnafate.evaluation.pairing import Paired, pair_up
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.read import TableInput
from rnafate.stats.bootstrap import Resamples, interval, measure, measure_numbers, p_value, resample
from rnafate.stats.clustering import cluster, newick, robinson_foulds
from rnafate.stats.metrics import METRICS, NUMBER_METRICS

QUARTILES = (0.25, 0.5, 0.75)


def _rows(
    label: str, metrics: Sequence[str], estimates: Floats, confidence: float
) -> Iterator[dict[str, Any]]:
    """`estimates` is models x (1 + resamples) x metrics."""
    for metric, (ours, *others) in zip(metrics, np.moveaxis(estimates, -1, 0), strict=True):
        row = {"label": label, "metric": metric, "value": ours[0]}
        row["low"], row["high"] = interval(ours[1:], confidence)
        for other in others:
            difference = ours - other
            row |= {"other": other[0], "difference": difference[0]}
            row["difference_low"], row["difference_high"] = interval(difference[1:], confidence)
            row["p"] = p_value(difference[1:])
        yield row


def _counts(paired: Paired, labels: Indexes, lengths: str, inside: Mask) -> dict[str, Any]:
    truth, is_class = paired.truth[inside][:, labels], len(labels) == 1 and not paired.measured[labels[0]]
    scored = int((~np.isnan(truth)).any(axis=1).sum())
    return {
        "n": scored,
        "positives": int((truth == 1).sum()) if is_class else None,
        "negatives": int((truth == 0).sum()) if is_class else None,
        "left_out": len(truth) - scored + int(paired.unpredicted[labels].max()) * (lengths == "all"),
        "lengths": lengths,
        "in_training": int(paired.in_training[inside].sum()),
    }


def _score(
    paired: Paired, lengths: str, inside: Mask, resamples: Resamples, confidence: float, threads: int | None
) -> Iterator[dict[str, Any]]:
    """The rows for the records that the mask `inside` picks: the classes', and then the numbers'."""
    truth = np.where(inside[:, None], paired.truth, np.nan)

    def of_label(at: int) -> Floats:
        known, models = truth[:, at], [model[at] for model in paired.models]
        if paired.measured[at]:
            return np.stack(
                [measure_numbers(known, one.best, one.covers(known), resamples) for one in models]
            )
        return np.stack([measure(known, one.scores, one.calls, resamples) for one in models])

    for metrics, labels in (
        (METRICS, np.flatnonzero(~paired.measured)),
        (NUMBER_METRICS, np.flatnonzero(paired.measured)),
    ):
        estimates = list(map_batches(of_label, labels.tolist(), threads))
        cases = [(paired.names[at], np.array([at]), one) for at, one in zip(labels, estimates, strict=True)]
        if len(labels) > 1:
            scored = [one for one in estimates if not np.isnan(one[0, 0]).all()]
            cases.append(("macro", labels, np.mean(scored or estimates, axis=0)))
        for name, some, values in cases:
            counts = _counts(paired, some, lengths, inside)
            yield from (row | counts for row in _rows(name, metrics, values, confidence))


def _length_ranges(lengths: Floats | None, breaks: Sequence[int] | None) -> Iterator[tuple[str, Mask]]:
    if lengths is None or np.isnan(lengths).all():
        raise InputError("scoring by length needs a column named length in the predictions or the labels")
    inner = np.nanquantile(lengths, QUARTILES, method="higher") if breaks is None else breaks
    for low, high in pairwise(sorted({0, *inner, np.inf})):
        if (inside := (lengths >= low) & (lengths < high)).any():
            yield f"{low:.0f}+" if high == np.inf else f"{low:.0f}-{high - 1:.0f}", inside


def metrics_table(
    paired: Paired,
    by_length: bool | Sequence[int],
    bootstrap: int,
    confidence: float,
    seed: int,
    threads: int | None,
) -> pd.DataFrame:
    subsets = [("all", np.ones(len(paired.truth), bool))]
    if by_length:
        subsets += _length_ranges(paired.lengths, None if by_length is True else by_length)
    resamples = resample(paired.groups, bootstrap, seed)
    rows = [row for subset in subsets for row in _score(paired, *subset, resamples, confidence, threads)]
    return pd.DataFrame(rows).astype({"positives": "Int64", "negatives": "Int64"})


def trees_table(paired: Paired) -> pd.DataFrame:
    if len(paired.names) < 4:
        raise InputError(
            f"clustering needs 4 or more labels, and only {', '.join(paired.names)} can be scored; leave "
            "out --clustering"
        )
    matrices = [paired.all_truth, *(np.column_stack([one.best for one in model]) for model in paired.models)]
    complete = [matrix[~np.isnan(matrix).any(axis=1)] for matrix in matrices]
    if not all(map(len, complete)):
        raise InputError(
            "no record has every label and prediction, so the labels cannot be clustered; choose fewer "
            "with --label-column"
        )
    trees = [cluster(matrix) for matrix in complete]
    return pd.DataFrame(
        {
            "tree": ["truth", "predictions", "other"][: len(trees)],
            "n": list(map(len, complete)),
            "robinson_foulds": [robinson_foulds(trees[0], tree) for tree in trees],
            "newick": [newick(tree, paired.names) for tree in trees],
        }
    )


def evaluate(
    predictions: TableInput,
    labels: TableInput,
    against: TableInput | None = None,
    *,
    label_columns: Sequence[str] | None = None,
    annotation: FilePath | None = None,
    by_length: bool | Sequence[int] = False,
    bootstrap: int = 1000,
    confidence: float = 0.95,
    seed: int = 0,
    threads: int | None = None,
) -> pd.DataFrame:
    """One row for each label (and `macro`) and metric, with its bootstrap interval.

    predictions: a table of `predict` or `score_introns`.
    labels, label_columns: the table of the truth, and which of its columns to score.
    against: another table of predictions; each row then also has the paired difference.
    annotation: gives each transcript's gene, for labels that are listed by gene.
    by_length: True adds rows for each quarter by length; a list gives the nt at which ranges start.
    bootstrap, confidence, seed: the number of resamples, the share that an interval covers, and their seed.
    threads: by default, the CPUs that the job was granted.
    """
    paired = pair_up(predictions, labels, against, label_columns, annotation)
    return metrics_table(paired, by_length, bootstrap, confidence, seed, threads)


def colocalization(
    predictions: TableInput,
    labels: TableInput,
    against: TableInput | None = None,
    *,
    label_columns: Sequence[str] | None = None,
    annotation: FilePath | None = None,
) -> pd.DataFrame:
    """RNA-GPS's trees of the compartments, in Newick format, and each one's distance from the true tree.

    predictions, against, label_columns, annotation: as in `evaluate`.
    labels: the truth. As in that paper, the true tree is of every row, predicted or not.
    """
    return trees_table(pair_up(predictions, labels, against, label_columns, annotation))
