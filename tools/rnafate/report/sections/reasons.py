"""The report's sections on why each RNA is placed as it is."""

import pandas as pd

from rnafate.interpret.explain.causes import CAUSES
from rnafate.report.plots.charts import Plot, bars
from rnafate.report.sections.ablation_findings import leading_label
from rnafate.report.sections.section import Section, tally
from rnafate.report.wording import counts_listed, place
from rnafate.wording import counted, listed

LIKELY = 0.5


def causes(table: pd.DataFrame) -> Section:
    """The page keeps an RNA's causes for the leading label, and for each other that it is likely to have."""
    lead, plain = (
        leading_label(table["label"]),
        table[table["caution"].isna()] if "caution" in table else table,
    )
    shown = plain[(plain["label"] == lead) | (plain["probability"] >= LIKELY)]
    findings, plots = [], []
    for label in [lead, *["er_membrane"] * (lead != "er_membrane")]:
        if len(rows := plain[plain["label"] == label].filter(regex="^cause_")):
            sizes = (rows - rows.mean()).abs().mean().sort_values(ascending=False, kind="stable")
            sizes = sizes[sizes > 0]
            names = [
                CAUSES.get(name.removeprefix("cause_"), ("", name))[1].removeprefix("its ")
                for name in sizes.index
            ]
            if names:
                findings.append(
                    f"What most sets these RNAs apart for the {place(label)}: {listed(names[:3])}."
                )
                picture = bars(
                    f"Causes for the {place(label)}",
                    names,
                    sizes,
                    "mean effect on the prediction",
                    [""] * len(names),
                )
                plots.append(
                    Plot("causes", "How far each cause moves an RNA from the mean of this set.", picture)
                )
    columns = ["id", "gene_id", "gene_name", "label", "probability", "toward", "away"]
    return Section(findings, plots, shown.reindex(columns=columns))


def contrasts(table: pd.DataFrame) -> Section:
    rows = table[table["label"] == (lead := leading_label(table["label"]))]
    chief = (
        tally(rows["differs_by"].dropna().str.partition(";")[0]) if rows["differs_by"].notna().any() else []
    )
    finding = f"In {counted(len(rows), 'gene')}, isoforms differ for the {place(lead)}"
    finding += f", chiefly by {counts_listed(chief, 3)}." if chief else "."
    return Section([finding], [], table.drop(columns=table.filter(regex="^cause_").columns))
