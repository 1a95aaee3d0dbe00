"""The report's sections on the features, motifs and stretches behind the predictions."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from rnafate.formats.tables.columns import require_column
from rnafate.report.plots.ablation import changes_plots, random_sets_plots, tests_plots
from rnafate.report.plots.charts import Plot, bars
from rnafate.report.plots.figures import DIRECTIONS, Picture, shortened
from rnafate.report.sections.ablation_findings import ablation_findings
from rnafate.report.sections.section import FDR, MOST_LABELS, Section, tally
from rnafate.report.wording import SEGMENT_NAMES, as_rna, counts_listed, place
from rnafate.wording import counted, listed

BARS = 10


def _by_label(table: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    labels = sorted(table["label"].dropna().unique(), key=lambda label: label != "nuclear")
    return ((label, table[table["label"] == label]) for label in labels[:MOST_LABELS])


def _directed_bars(title: str, names: list[str], rows: pd.DataFrame, column: str, unit: str) -> Picture:
    colours = [DIRECTIONS.get(direction, DIRECTIONS["mixed"])[0] for direction in rows["direction"]]
    key = {words: colour for colour, words in DIRECTIONS.values() if colour in colours}
    values = rows[column].fillna(0).to_numpy(int if column == "support" else float)
    return bars(title, names, values, unit, [""] * len(names), colours, key)


def features(table: pd.DataFrame) -> Section:
    findings, plots = [], []
    given = table.reindex(columns=["label", "feature", "description", "importance", "direction", "unit"])
    given["description"] = given["description"].astype("string").fillna(table["feature"]).fillna("?")
    for label, rows in _by_label(given):
        top = rows[rows["importance"] > 0].nlargest(BARS, "importance")
        if top.empty:
            findings.append(f"No feature matters for {place(label)}.")
            continue
        names = top["description"].str.removesuffix(" (log)").tolist()
        findings.append(
            f"For {place(label)}, the model leans most on {listed(list(dict.fromkeys(names))[:3])}."
        )
        shuffled = (top["unit"] == "AUROC").any()
        unit = "loss of AUROC when shuffled" if shuffled else "mean effect on the prediction"
        picture = _directed_bars(f"What decides {place(label)}", names, top, "importance", unit)
        plots.append(Plot("features", f"The top {len(top)} of {counted(len(rows), 'feature')}.", picture))
    return Section(findings, plots)


def _motif_finding(label: str, rows: pd.DataFrame) -> str:
    significant = rows[rows["fdr"] <= FDR]
    if significant.empty:
        return (
            f"Of the {counted(len(rows), 'motif')} listed under {place(label)}, none passes an FDR of {FDR}."
        )
    first = significant.iloc[0]
    name, odds = as_rna(str(first["consensus"])), first["odds_ratio"]
    if pd.notna(first["proteins"]):
        name += f", like the sites of {listed(first['proteins'].split(',')[:2])}"
    test = "commoner than by chance" if pd.isna(odds) else "borne out by the labels"
    way = {"toward": "toward it", "away": "away from it"}.get(first["direction"], "in no clear direction")
    side = (
        ""
        if pd.isna(odds)
        else f", and it is {'commoner' if odds > 1 else 'rarer'} in the RNAs that go there"
    )
    return (
        f"Of the motifs that bear on the {place(label)}, {len(significant):,} "
        f"{'is' if len(significant) == 1 else 'are'} {test}. "
        f"The first is {name}; it moves the model {way}{side}."
    )


def motifs(table: pd.DataFrame) -> Section:
    findings, plots = [], []
    columns = ["label", "consensus", "segment", "direction", "support", "odds_ratio", "fdr", "proteins"]
    for label, rows in _by_label(table.reindex(columns=columns)):
        findings.append(_motif_finding(label, rows))
        top = rows.head(BARS)
        names = [
            as_rna(str(word))
            + (f" in {SEGMENT_NAMES[segment]}" if segment in SEGMENT_NAMES and segment != "rna" else "")
            + ("" if pd.isna(proteins) else f" ({shortened(proteins.split(',')[0], 12)})")
            for word, segment, proteins in top[["consensus", "segment", "proteins"]].to_numpy()
        ]
        picture = _directed_bars(
            f"Motifs that bear on the {place(label)}", names, top, "support", "transcripts that support it"
        )
        plots.append(
            Plot(
                "motifs",
                f"The first {len(top)} of {len(rows):,}, each with its best-matching protein.",
                picture,
            )
        )
    first = [name for name in columns if name in table]
    return Section(findings, plots, table[[*first, *table.columns.drop(first)]])


def matches(table: pd.DataFrame) -> Section:
    proteins = tally(table.drop_duplicates(["motif", "protein"])["protein"])
    finding = f"{counted(table['motif'].nunique(), 'motif')} matched a known binding site"
    if not proteins:
        return Section([f"{finding}."])
    names, counts = zip(*proteins[:BARS], strict=True)
    picture = bars("Proteins whose sites match", names, np.array(counts), "motifs", list(map(str, counts)))
    return Section(
        [f"{finding}, those of {counts_listed(proteins, 3)}."],
        [
            Plot(
                "proteins",
                f"{len(names)} of {counted(len(proteins), 'protein')}, with ties in no order. "
                "A match is a likeness of motifs, not evidence of binding.",
                picture,
            )
        ],
    )


def gene_sets(table: pd.DataFrame) -> Section:
    found = table[table["fdr"] <= FDR].sort_values("fdr")
    names = listed((f"{row.gene_set} ({place(str(row.label))})" for row in found.itertuples()), 3)
    return Section([f"The matched proteins are enriched in {names or 'no gene set'} at an FDR of {FDR}."])


def ablation_tests(table: pd.DataFrame) -> Section:
    return Section(ablation_findings(table, FDR), list(tests_plots(table, FDR)))


def ablation_changes(table: pd.DataFrame) -> Section:
    for label in table.filter(regex="^delta_").columns.str.removeprefix("delta_"):
        require_column(table, f"before_{label}")
    if (table["change"] == "window").any():
        table = table.dropna(subset=[require_column(table, name) for name in ("start", "end", "segment")])
    shown = [name for name in table.columns if not name.startswith("before_")]
    return Section(plots=list(changes_plots(table)), table=table.loc[table["status"] != "no_site", shown])


def random_sets(table: pd.DataFrame) -> Section:
    return Section(plots=list(random_sets_plots(table)))
