"""The report's sections on introns."""

import numpy as np
import pandas as pd

from rnafate.genomics.intron import ACTIONS, CORRECT, KEEP, REMOVE
from rnafate.introns.modes import Origin
from rnafate.report.plots.charts import Plot, bars, histogram
from rnafate.report.plots.figures import BLUE, RED, Picture
from rnafate.report.sections.section import MOST_LABELS, Section, tally
from rnafate.report.wording import counts_listed
from rnafate.wording import counted, percent

MODELS = {
    Origin.HUMAN: "The human model was used.",
    Origin.UNCHECKED: "The human model may not fit this genome, and there were too few introns to adapt it, "
    "so all are kept.",
    Origin.REFERENCE: "The model was adapted to this genome from the reference annotation.",
    Origin.INPUT: "The model was adapted to this genome from these introns, each scored by a fit that "
    "did not see it.",
    Origin.READS: "No model fits these splice sites, so only the motif and the reads were used.",
    Origin.NONE: "No model fits these splice sites and no read support was given, so all are kept.",
    Origin.TRAINED: "A model of your own was used.",
}
CHANGES = {
    "moved": "had a junction moved",
    "flipped": "changed strand",
    "merged": "then matched another and were merged with it",
    "cds_removed": "lost a CDS that no longer held",
    "not_corrected": "could not be corrected",
}


def _with_length(introns: pd.DataFrame) -> pd.DataFrame:
    return introns.assign(length=introns["end"] - introns["start"])


def _threshold(real: "pd.Series[float]", rejected: "pd.Series[float]") -> list[str]:
    """The table does not state it, but its calls show where it lies."""
    if not len(real) or not len(rejected) or rejected.max() > real.min():
        return []
    low, high = f"{rejected.max():.3f}", f"{real.min():.3f}"
    where = f"is {low}" if low == high else f"lies between {low} and {high}"
    return [f"An intron that scores below the threshold is called an artifact. The threshold {where}."]


def _reason_bars(title: str, reasons: list[tuple[str, int]], unit: str) -> Picture:
    names, counts = zip(*reasons[:MOST_LABELS], strict=True)
    return bars(title, names, counts, unit, [f"{count:,}" for count in counts], RED)


def extracted(introns: pd.DataFrame) -> Section:
    lengths = (introns["end"] - introns["start"]).dropna().clip(lower=1)
    single = (introns["support"] == 1).sum()
    finding = (
        f"The input holds {counted(len(introns), 'distinct intron')}, of a median {lengths.median():,.0f} "
        f"nt; {percent(single, len(introns))} rest on a single read or transcript."
    )
    edges = np.geomspace(min([10, *lengths.nsmallest(1)]), 1.1 * max([100, *lengths.nlargest(1)]), 41)
    picture = histogram(
        "Intron lengths", {"introns": (lengths, BLUE)}, edges, "length (nt)", "introns", log="x"
    )
    return Section(
        [finding],
        [Plot("intron_lengths", "Each distinct intron counts once.", picture)],
        _with_length(introns).drop(columns="score", errors="ignore"),
        (f"{len(introns):,}", "distinct introns"),
    )


def scores(introns: pd.DataFrame) -> Section:
    given = introns.reindex(
        columns=["call", "score", "status", "known", "reason", "alternative", "action", "model"]
    )
    real, rejected = (given[given["call"] == call] for call in ("real", "artifact"))
    findings = [
        f"Of {counted(len(introns), 'intron')}, {len(real):,} look real and {len(rejected):,} do not."
    ]
    if reasons := tally(rejected["reason"]):
        findings[0] += f" The reasons: {counts_listed(reasons, 3)}."
    findings += _threshold(real["score"], rejected["score"])
    if unscored := tally(given.loc[given["call"].isna(), "status"]):
        findings.append(f"Some could not be scored: {counts_listed(unscored)}.")
    if given["action"].notna().any():
        best = {action: (rejected["action"] == action).sum() for action in ACTIONS}
        findings.append(
            f"Judged in their transcripts, {best[CORRECT]:,} of those in doubt are best corrected, "
            f"{best[REMOVE]:,} removed and {best[KEEP]:,} kept."
        )
    findings += [MODELS[model] for model in given["model"].dropna().unique() if model in MODELS]
    if known := (rejected["known"] == 1).sum():
        findings.append(
            f"The reference holds {known:,} of the rejected introns; by default, filtering keeps those."
        )

    groups = {"rejected": (rejected["score"], RED), "real": (real["score"], BLUE)}
    picture = histogram(
        "Intron scores", groups, np.linspace(0, 1, 41), "probability of being real", "introns", "y"
    )
    plots = [Plot("intron_scores", "An intron below the model's threshold is called an artifact.", picture)]
    if reasons:
        picture = _reason_bars("Why introns were rejected", reasons, "introns")
        plots.append(Plot("intron_reasons", "The chief reason for each rejected intron.", picture))
    first = [
        name
        for name in ("start", "name", "call", "action", "score", "reason", "alternative")
        if name in introns
    ]
    table = _with_length(introns[[*first, *introns.columns.drop(first)]])
    called = len(real) + len(rejected)
    return Section(
        findings,
        plots,
        table.iloc[np.argsort((given["call"] != "artifact").to_numpy(bool), kind="stable")],
        (percent(len(real), called), "of the scored introns look real") if called else None,
        len(real) / called if called else None,
        {"introns": len(introns)} | ({"percent_real": 100 * len(real) / called} if called else {}),
    )


def changes(rows: pd.DataFrame) -> Section:
    counts = rows.drop_duplicates(["transcript_id", "chrom", "change"])["change"].value_counts()
    mended = counts.get("moved", 0) + counts.get("flipped", 0)
    told = [f"{counts[change]:,} {words}" for change, words in CHANGES.items() if change in counts]
    finding = f"Correcting mended {counted(mended, 'transcript')}: {'; '.join(told)}."
    return Section([finding], [], headline=(f"{mended:,}", "transcripts mended"), figures={"mended": mended})


def dropped(rows: pd.DataFrame) -> Section:
    return Section([f"Filtering dropped the alignments that have any of {counted(len(rows), 'intron')}."], [])


def removed(rows: pd.DataFrame) -> Section:
    transcripts, introns = (
        len(rows.drop_duplicates(columns))
        for columns in (["transcript_id", "chrom"], ["chrom", "start", "end"])
    )
    finding = f"Filtering removed {counted(transcripts, 'transcript')}, for {counted(introns, 'intron')}."
    plots = []
    if "reason" in rows and (reasons := tally(rows.drop_duplicates(["transcript_id", "reason"])["reason"])):
        picture = _reason_bars("Why transcripts were removed", reasons, "transcripts")
        plots.append(
            Plot("removed_reasons", "A transcript counts under each of its introns' reasons.", picture)
        )
    return Section(
        [finding],
        plots,
        headline=(f"{transcripts:,}", "removed by filtering"),
        figures={"removed": transcripts},
    )
