"""Paired tests of the probabilities before and after a change."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from scipy.special import stdtr

from rnafate.arrays import Floats, Indexes
from rnafate.interpret.ablate.baseline import Outcome
from rnafate.stats.false_discovery import false_discovery_rates
from rnafate.stats.metrics import auroc

COLUMNS = [
    *("change", "label", "group", "rnas", "genes", "before", "after", "delta", "drops", "rises"),
    *("called_before", "called_after", "t", "p", "auroc_before", "auroc_after"),
]


def paired_t(deltas: Floats) -> tuple[float, float]:
    """The t statistic and its two-sided p-value; NaN unless the differences vary."""
    if len(deltas) < 2 or np.ptp(deltas) < 1e-12:
        return np.nan, np.nan
    t = deltas.mean() / deltas.std(ddof=1) * len(deltas) ** 0.5
    return t, 2 * stdtr(len(deltas) - 1, -abs(t))


def fdr_of_tested(p: "pd.Series[float]") -> "pd.Series[float]":
    """Benjamini and Hochberg's, over the rows that have a p-value."""
    tested = p.dropna()
    return pd.Series(false_discovery_rates(np.asarray(tested, np.float64), len(tested)), tested.index)


def _compare(outcome: Outcome, chosen: Indexes, column: int, genes: Indexes) -> dict[str, float]:
    """Each gene counts once, by the mean of its changes, since isoforms are not separate evidence."""
    if not len(chosen):
        return {"rnas": 0, "genes": 0, "drops": 0, "rises": 0}
    _, gene, sizes = np.unique(genes[outcome.rows[chosen]], return_inverse=True, return_counts=True)
    before, after, called_before, called_after = (
        np.bincount(gene, matrix[chosen, column]) / sizes
        for matrix in (outcome.before, outcome.after, outcome.called_before, outcome.called_after)
    )
    deltas, (t, p) = outcome.after[chosen, column] - outcome.before[chosen, column], paired_t(after - before)
    return {
        "rnas": len(chosen),
        "genes": len(sizes),
        "before": before.mean(),
        "after": after.mean(),
        "delta": (after - before).mean(),
        "drops": (deltas < 0).sum(),
        "rises": (deltas > 0).sum(),
        "called_before": called_before.mean(),
        "called_after": called_after.mean(),
        "t": t,
        "p": p,
    }


def paired_tests(
    outcome: Outcome, wanted: Sequence[tuple[str, str]], labels: Sequence[str], truth: Floats, genes: Indexes,
    labelled: Sequence[str] = (),
) -> pd.DataFrame:  # fmt: skip
    """Three rows for each `wanted` change and label: all RNAs, then positives and negatives by `truth`.

    Apart, as in RNA-GPS, since a loss of information moves the two toward each other and would cancel.
    """
    of_change = outcome.records.groupby("change").indices
    changed = (outcome.records["status"] == "ok").to_numpy()

    def rows() -> Iterator[dict[str, object]]:
        for change, label in wanted:
            every, column = np.asarray(of_change.get(change, ()), np.intp), labels.index(label)
            chosen = every[changed[every]]
            classes = truth[outcome.rows[chosen], column]
            groups = {"all": chosen, "positive": chosen[classes == 1], "negative": chosen[classes == 0]}
            for group, members in groups.items():
                row = {"change": change, "label": label, "group": group}
                aurocs = {}
                if group == "all" and label in labelled:
                    scored = every[
                        ~np.isnan(outcome.after[every, column] + truth[outcome.rows[every], column])
                    ]
                    known = truth[outcome.rows[scored], column] == 1
                    aurocs["auroc_before"] = float(auroc(outcome.before[scored, column], known))
                    aurocs["auroc_after"] = float(auroc(outcome.after[scored, column], known))
                yield {**row, **_compare(outcome, members, column, genes), **aurocs}

    table = pd.DataFrame(rows(), columns=COLUMNS).astype(dict.fromkeys(("delta", "p"), float))
    table.insert(COLUMNS.index("p") + 1, "fdr", fdr_of_tested(table["p"]))
    return table
