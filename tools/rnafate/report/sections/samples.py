"""The report's section across samples."""

import pandas as pd

from rnafate.report.plots.charts import Plot, bars
from rnafate.report.sections.section import Section
from rnafate.report.summary import FIGURES
from rnafate.wording import counted

MOST_BARS = 30


def samples(table: pd.DataFrame) -> Section:
    findings, plots = [], []
    for name, words in FIGURES.items():
        values = table.set_index("sample").get(name, pd.Series()).dropna().sort_values(kind="stable")
        if name.startswith("percent_") and len(values) > 1:
            low, high = (f"{values.iloc[at]:.1f}% in {values.index[at]}" for at in (0, -1))
            findings.append(f"The share of {words.removesuffix(' (%)')} runs from {low} to {high}.")
            ends = pd.concat(
                [values.head(MOST_BARS // 2), values.iloc[MOST_BARS // 2 :].tail(MOST_BARS // 2)]
            )
            notes = [f"{value:.1f}" for value in ends]
            caption = (
                "Every sample that has this figure."
                if len(ends) == len(values)
                else f"The {len(ends)} lowest and highest of {len(values):,} samples."
            )
            picture = bars(
                words[0].upper() + words[1:], list(ends.index), ends.to_numpy(float), "percent", notes
            )
            plots.append(Plot("samples", caption, picture))
    return Section(
        findings or [f"There is nothing to compare in {counted(len(table), 'sample')}."],
        plots,
        headline=(f"{len(table):,}", "sample" + "s" * (len(table) != 1)),
    )
