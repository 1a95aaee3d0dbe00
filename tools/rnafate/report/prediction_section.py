"""The report's section on where the RNAs go."""

import numpy as np
import pandas as pd

from rnafate.report.charts import Plot, bars, histogram
from rnafate.report.figures import BLUE, ORANGE
from rnafate.report.section import MOST_LABELS, Section, tally
from rnafate.report.wording import counted, counts_listed, listed, percent, place

RNA_TYPES = {"mrna": "mRNA", "noncoding": "noncoding RNA"}


def _calls(scored: pd.DataFrame, label: str) -> "pd.Series[bool]":
    return scored[f"call_{label}"] == 1 if f"call_{label}" in scored else scored[f"p_{label}"] >= 0.5


def _of_one_label(scored: pd.DataFrame, label: str) -> Section:
    called, probability = _calls(scored, label), scored[f"p_{label}"]
    yes, no = ("nuclear", "cytoplasmic") if label == "nuclear" else (place(label), "not")
    findings = [
        f"Of {counted(len(scored), 'RNA')}, {called.sum():,} are called {yes} and {(~called).sum():,} {no}."
    ]
    if "rna_type" in scored and len(types := called.groupby(scored["rna_type"])) > 1:
        shares = (
            f"{percent(calls.mean())} of the {counted(len(calls), RNA_TYPES.get(str(kind), str(kind)))}"
            for kind, calls in types
        )
        findings[0] += f" Called {yes} are {listed(shares)}."
    groups = {f"called {no}": (probability[~called], ORANGE), f"called {yes}": (probability[called], BLUE)}
    title = "Nucleus or cytoplasm" if label == "nuclear" else f"Probability of {yes}"
    png = histogram(title, groups, np.linspace(0, 1, 26), f"probability of {place(label)[:40]}", "RNAs")
    plot = Plot("probabilities", "The nearer an RNA is to either end, the surer the model.", png)
    return Section(findings, [plot], headline=(percent(called.mean()), f"of the RNAs are predicted {yes}"))


def _share_bars(title: str, counts: list[tuple[str, int]], total: int) -> bytes:
    labels, numbers = zip(*counts[: 2 * MOST_LABELS], strict=True)
    notes = [percent(number, total) for number in numbers]
    return bars(title, [place(label) for label in labels], numbers, "RNAs", notes)


def _shares(counts: list[tuple[str, int]], total: int) -> str:
    return listed(f"{place(label)} ({percent(count, total)})" for label, count in counts[:3])


def predictions(table: pd.DataFrame) -> Section:
    labels = [name.removeprefix("p_") for name in table.columns if name.startswith("p_")]
    scored = table[table[f"p_{labels[0]}"].notna()]
    places = [label for label in labels if label != "nuclear"]
    findings, plots, headline = [], [], None
    if len(scored) and ("nuclear" in labels or len(labels) == 1):
        lead = _of_one_label(scored, "nuclear" if "nuclear" in labels else labels[0])
        findings, plots, headline = lead.findings, lead.plots, lead.headline
    if len(scored) and len(places) > 1:
        likeliest = np.nan_to_num(scored[[f"p_{label}" for label in places]].to_numpy(float)).argmax(axis=1)
        counts = tally(pd.Series(np.array(places, object)[likeliest]))
        findings.append(f"The likeliest compartment is most often {_shares(counts, len(scored))}.")
        png = _share_bars("The likeliest compartment", counts, len(scored))
        plots.append(Plot("likeliest", "Each RNA counts once, where its probability is highest.", png))
        headline = headline or (percent(counts[0][1], len(scored)), f"are likeliest in {place(counts[0][0])}")
    if len(scored) and places and len(labels) > 1 and len(plots) < 2:
        counts = sorted(((label, int(_calls(scored, label).sum())) for label in places), key=lambda x: -x[1])
        findings.append(f"The commonest calls are {_shares(counts, len(scored))}.")
        png = _share_bars("Calls", counts, len(scored))
        plots.append(Plot("calls", "An RNA may be called in several places, or in none.", png))
    if unscored := tally(table.loc[table[f"p_{labels[0]}"].isna(), "status"].fillna("no status")):
        findings.append(f"Some RNAs could not be scored: {counts_listed(unscored)}.")
    first = [name for name in ("id", "top_compartment", "call_nuclear") if name in table]
    shown = [*first, *(f"p_{label}" for label in labels)]
    hidden = [name for name in table.columns if name.startswith("call_") or name == "light_score"]
    return Section(findings, plots, table[[*shown, *table.columns.drop([*shown, *hidden])]], headline)
