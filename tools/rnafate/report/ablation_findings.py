"""What the tests of `ablate` found, in sentences."""

from collections.abc import Iterator

import pandas as pd

from rnafate.report.wording import SEGMENT_NAMES, as_rna, counted, listed, percent, place

MOST = 3  # examples in one finding


def leading_label(labels: "pd.Series[str]") -> str:
    return "nuclear" if (labels == "nuclear").any() else labels.iloc[0]


def _segments(tests: pd.DataFrame, fdr: float) -> Iterator[str]:
    drops = tests[(tests["group"] == "positive") & (tests["fdr"] <= fdr) & (tests["delta"] < 0)]
    if drops.empty:
        yield f"Masking no single segment lowers a prediction among its positive RNAs (FDR {fdr:g})."
        return
    strongest = drops.sort_values("delta").drop_duplicates("label")
    for segment, rows in strongest.groupby("change", sort=False):
        places = (f"{place(row.label)} ({row.delta:+.2f})" for row in rows.itertuples())
        yield f"Masking the {SEGMENT_NAMES.get(str(segment), segment)} costs the most probability for {listed(places)}."


def _motifs(tests: pd.DataFrame, fdr: float) -> Iterator[str]:
    compared = tests.dropna(subset="random_p").sort_values("random_p")
    beating = compared[compared["random_p"] <= fdr]
    if len(compared):
        sets = (
            f"{'away from' if row.group == 'negative' else 'toward'} {place(row.label)} (p = {row.random_p:.2g})"
            for row in beating.itertuples()
        )
        yield (
            f"Masking moves the prediction more than random motifs do for {len(beating)} of "
            f"{counted(len(compared), 'set')} of motifs{': ' * bool(len(beating))}{listed(sets, MOST)}."
        )
    single = tests[
        (tests["group"] == "all") & (tests["fdr"] <= fdr) & ~tests["change"].str.startswith("all:")
    ]
    for row in single.sort_values("delta", key=abs, ascending=False).head(1).itertuples():
        yield (
            f"The single motif that matters most is {as_rna(row.consensus)}: masking it changes the probability "
            f"of {place(row.label)} by {row.delta:+.3f} in the {counted(row.rnas, 'RNA')} with a site."
        )
    if single.empty:
        yield f"Masking no single motif changes a prediction consistently (FDR {fdr:g})."


def flagged_pwms(tests: pd.DataFrame) -> pd.DataFrame:
    """Those with either of RNA-GPS's flags, the largest drop first."""
    flagged = tests[["large_drop", "consistent_drop"]].fillna(0).any(axis=1)
    return tests[flagged].sort_values("delta")


def pwm_names(tests: pd.DataFrame) -> "pd.Series[str]":
    return tests["proteins"].astype("string").fillna(tests["change"].astype("string"))


def _pwms(tests: pd.DataFrame, fdr: float) -> Iterator[str]:
    flagged = flagged_pwms(tests)
    sure = flagged[flagged["fdr"] <= fdr].drop_duplicates("change")
    sentence = (
        f"Masking their sites lowers a prediction by much or consistently for {flagged['change'].nunique()} of "
        f"{counted(tests['change'].nunique(), 'protein motif')}"
    )
    top = sure.head(MOST)
    names = (
        f"{name} ({place(label)}, {delta:+.3f})"
        for name, label, delta in zip(pwm_names(top), top["label"], top["delta"], strict=True)
    )
    if len(flagged):
        sentence += f", {len(sure)} at an FDR of {fdr:g}{', led by ' * bool(len(sure))}{listed(names)}"
    yield sentence + "."


def _windows(tests: pd.DataFrame, _: float) -> Iterator[str]:
    for row in (
        tests.sort_values("delta", key=abs, ascending=False).drop_duplicates("id").head(MOST).itertuples()
    ):
        where = "" if row.segment == "rna" else f" ({SEGMENT_NAMES.get(row.segment, row.segment)})"
        yield (
            f"In {row.id}, masking nt {row.start + 1:,.0f} to {row.end:,.0f}{where} matters most: the probability "
            f"of {place(row.label)} goes from {row.before:.2f} to {row.after:.2f}."
        )


def _introns(tests: pd.DataFrame, fdr: float) -> Iterator[str]:
    every = tests[tests["group"] == "all"]
    lead = every["label"] == leading_label(every["label"])
    for row in every[lead].itertuples():
        if pd.isna(row.fdr) or row.fdr > fdr:
            verb = "does not clearly move RNAs toward or away from"
        else:
            verb = "moves RNAs toward" if row.delta > 0 else "moves RNAs away from"
        yield (
            f"Retaining an intron {verb} {'the ' * (row.label == 'nuclear')}{place(row.label)}: over "
            f"{counted(row.genes, 'gene')} the probability goes from {row.before:.2f} to {row.after:.2f}"
            f"{'' if pd.isna(row.p) else f' (p = {row.p:.1g})'}, and the share called so from "
            f"{percent(row.called_before)} to {percent(row.called_after)}."
        )
    others = every[~lead & (every["fdr"] <= fdr)].sort_values("delta", key=abs, ascending=False)
    if len(others):
        moves = (f"{place(row.label)} ({row.delta:+.2f})" for row in others.itertuples())
        yield f"Retention also changes {listed(moves, MOST)}."


COLUMNS_OF_METHOD = {
    "segments": ("change",),
    "motifs": ("change", "consensus", "random_p"),
    "pwms": ("change", "proteins", "large_drop", "consistent_drop"),
    "windows": ("id", "start", "end", "segment"),
    "introns": ("change",),
}
WRITERS = {"segments": _segments, "motifs": _motifs, "pwms": _pwms, "windows": _windows, "introns": _introns}


def ablation_findings(tests: pd.DataFrame, fdr: float) -> list[str]:
    if tests["delta"].isna().all():
        return ["No RNA could be changed, so there is nothing to test."]
    return [
        sentence for method, rows in tests.groupby("method") for sentence in WRITERS[str(method)](rows, fdr)
    ]
