"""What one table adds to the report."""

from dataclasses import dataclass, field

import pandas as pd

from rnafate.report.plots.charts import Plot

SAMPLES, INTRONS, PLACES, CAUSES, ACCURACY = TOPICS = (
    "How the samples compare",
    "Which introns are real",
    "Where the RNAs go",
    "Why they go there",
    "How good the model is",
)
FDR = 0.05
MOST_LABELS = 12  # that get a plot or a sentence of their own


@dataclass(frozen=True, eq=False)
class Section:
    findings: list[str] = field(default_factory=list)  # the most important first
    plots: list[Plot] = field(default_factory=list)
    table: pd.DataFrame | None = None  # as it is shown; by default, as it was read
    headline: tuple[str, str] | None = None  # one figure, and the words that follow it
    share: float | None = None  # the figure, if it is a part of a whole
    figures: dict[str, float] = field(default_factory=dict)  # for the sample's summary


def tally(cells: "pd.Series[str]") -> list[tuple[str, int]]:
    """Each distinct cell with its count, the commonest first."""
    return [(str(name), count) for name, count in cells.value_counts().items()]
