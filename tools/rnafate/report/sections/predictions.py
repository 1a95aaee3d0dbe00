"""The report's section on where the RNAs go."""

import numpy as np
import pandas as pd

from rnafate.formats.tables.columns import numeric_column
from rnafate.report.plots.charts import Plot, bars, histogram
from rnafate.report.plots.figures import BLUE, ORANGE
from rnafate.report.sections.section import MOST_LABELS, Section, tally
from rnafate.report.wording import counts_listed, place
from rnafate.wording import counted, listed, percent

RNA_TYPES = {"mrna": "mRNA", "noncoding": "noncoding RNA"}
MOST_NUMBERS = 6
LOCATIONS = {"er": "ER", "mixed": "no clear preference"}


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
        findings.append(f"{listed(shares)} are called {yes}.")
    groups = {f"called {no}": (probability[~called], ORANGE), f"called {yes}": (probability[called], BLUE)}
    title = "Nucleus or cytoplasm" if label == "nuclear" else f"Probability of {yes}"
    picture = histogram(title, groups, np.linspace(0, 1, 26), f"probability of {place(label)[:40]}", "RNAs")
    plot = Plot("probabilities", "The nearer an RNA is to either end, the surer the model.", picture)
    headline = percent(called.mean()), f"of the RNAs are predicted {yes}"
    return Section(findings, [plot], None, headline, called.mean())


def _of_several(scored: pd.DataFrame, labels: list[str]) -> tuple[str, Plot]:
    """By mean probability, since few RNAs get a call for a rare place."""
    means = pd.Series({place(label): scored[f"p_{label}"].mean() for label in labels}).dropna()
    means = means.sort_values(ascending=False, kind="stable").head(2 * MOST_LABELS)
    notes = [f"{mean:.2f}" for mean in means]
    highest = listed(f"{name} ({note})" for name, note in zip(means.index[:3], notes, strict=False))
    picture = bars("The compartments", list(means.index), means.to_numpy(float), "mean probability", notes)
    caption = "An RNA can be enriched in several compartments, or in none."
    return f"By compartment, the mean probability is highest for {highest}.", Plot(
        "compartments", caption, picture
    )


def _of_locations(locations: "pd.Series[str]") -> tuple[str, Plot]:
    counts = locations.replace(LOCATIONS).value_counts()
    notes = [f"{count:,} ({percent(count / len(locations))})" for count in counts]
    picture = bars("Where the RNAs go", list(counts.index), counts.to_numpy(float), "RNAs", notes)
    shares = listed(f"{name} {note}" for name, note in zip(counts.index, notes, strict=True))
    return f"By location: {shares}.", Plot("compartments", "Each RNA is counted once.", picture)


def _of_numbers(table: pd.DataFrame) -> tuple[list[str], list[Plot]]:
    """The columns that have an interval."""
    findings, plots = [], []
    for name in [name for name in table.columns if f"{name}_low" in table and f"{name}_high" in table][
        :MOST_NUMBERS
    ]:
        values, low, high = (numeric_column(table, name + end) for end in ("", "_low", "_high"))
        if len(known := values[np.isfinite(values)]):
            least, most = np.quantile(known, [0.05, 0.95])
            findings.append(
                f"Nine in ten of the {counted(len(known), 'RNA')} have a predicted {name} from "
                f"{least:.3g} to {most:.3g}; a typical 80% interval is {np.nanmedian(high - low):.2g} wide."
            )
            edges = np.histogram_bin_edges(known, 30)
            picture = histogram(
                f"Predicted {name}"[:60], {"RNAs": (pd.Series(known), BLUE)}, edges, name[:60], "RNAs"
            )
            plots.append(Plot("numbers", "Predictions vary less than measurements do.", picture))
    return findings, plots


def numbers(table: pd.DataFrame) -> Section:
    findings, plots = _of_numbers(table)
    if unscored := tally(table.loc[table["status"] != "ok", "status"].fillna("no status")):
        findings.append(f"Some RNAs could not be scored: {counts_listed(unscored)}.")
    return Section(findings, plots)


def predictions(table: pd.DataFrame) -> Section:
    labels = [name.removeprefix("p_") for name in table.columns if name.startswith("p_")]
    cautions = table["caution"].dropna() if "caution" in table else pd.Series()
    scored, lead = table[table[f"p_{labels[0]}"].notna()].drop(cautions.index, errors="ignore"), Section()
    if len(scored) and ("nuclear" in labels or len(labels) == 1):
        lead = _of_one_label(scored, "nuclear" if "nuclear" in labels else labels[0])
    findings, plots = list(lead.findings), list(lead.plots)
    if len(scored) and len(labels) > 1:
        if "location" in scored and len(locations := scored["location"].dropna()):
            finding, plot = _of_locations(locations)
        else:
            finding, plot = _of_several(scored, [label for label in labels if label != "nuclear"])
        findings.append(finding)
        plots.append(plot)
    if "location" not in table:  # the bundled model's ratio is told by its locations
        said, drawn = _of_numbers(scored)
        findings, plots = findings + said, plots + drawn
    if len(cautions):
        findings.append(f"These figures leave out the RNAs with a caution: {counts_listed(tally(cautions))}.")
    if unscored := tally(table.loc[table[f"p_{labels[0]}"].isna(), "status"].fillna("no status")):
        findings.insert(1, f"Some RNAs could not be scored: {counts_listed(unscored)}.")
    figures: dict[str, float] = {"rnas": len(table)}
    if "caution" in table:
        figures["percent_caution"] = 100 * len(cautions) / len(table)
    if len(scored) and "nuclear" in labels:
        figures["percent_nuclear"] = 100 * _calls(scored, "nuclear").mean()
    if len(scored) and "location" in scored:
        figures["percent_er"] = 100 * (scored["location"] == "er").mean()
    if "call_nuclear" in table:
        table = table.assign(call=table["call_nuclear"].map({1: "nuclear", 0: "cytoplasmic"}))
    leading = "id", "gene_name", "gene_id", "location", "caution", "call", "top_compartment"
    first = [name for name in leading if name in table]
    shown = [*first, *(f"p_{label}" for label in labels)]
    hidden = [name for name in ("call_nuclear", "light_score") if name in table]
    hidden += [name for name in table.columns if name.startswith("call_") and "location" in table]
    shown += table.columns.drop([*shown, *hidden]).tolist()
    return Section(findings, plots, table[shown], lead.headline, lead.share, figures)
