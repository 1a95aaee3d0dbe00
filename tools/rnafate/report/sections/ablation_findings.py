"""What the tests of `ablate` found, in sentences."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from rnafate.report.wording import SEGMENT_NAMES, as_rna, place
from rnafate.wording import counted, listed, percent

MOST = 3  # examples in one finding
NOTHING_CHANGED = "No RNA could be changed, so there is nothing to test."
COLUMNS_OF_METHOD = {
    "segments": ("change",),
    "motifs": ("change", "consensus", "random_p"),
    "pwms": ("change", "consensus", "proteins", "large_drop", "consistent_drop"),
    "windows": ("id", "start", "end", "segment"),
    "introns": ("change",),
    "variants": ("change", "id", "site", "site_before", "site_after"),
}


def _rows(table: pd.DataFrame) -> Iterator[Any]:
    return table.itertuples()


def largest_first(tests: pd.DataFrame) -> pd.DataFrame:
    return tests.sort_values("delta", key=abs, ascending=False)


def leading_label(labels: "pd.Series[str]") -> str:
    return "nuclear" if (labels == "nuclear").any() else labels.iloc[0]


def _segments(tests: pd.DataFrame, fdr: float) -> Iterator[str]:
    drops = tests[(tests["group"] == "positive") & (tests["fdr"] <= fdr) & (tests["delta"] < 0)]
    if drops.empty:
        yield f"No segment's masking lowers a prediction among its positive RNAs, at an FDR of {fdr:g}."
    for segment, rows in largest_first(drops).drop_duplicates("label").groupby("change", sort=False):
        places = listed(f"{place(row.label)} ({row.delta:+.2f})" for row in _rows(rows))
        name = SEGMENT_NAMES.get(str(segment), str(segment))
        yield f"Of the three segments, masking the {name} costs the most probability of {places}."


def single_motifs(tests: pd.DataFrame) -> pd.DataFrame:
    return largest_first(tests[(tests["group"] == "all") & ~tests["change"].str.startswith("all:", na=True)])


def _motifs(tests: pd.DataFrame, fdr: float) -> Iterator[str]:
    compared = tests.dropna(subset="random_p").sort_values("random_p")
    beating = compared[compared["random_p"] <= fdr]
    if len(compared):
        sets = (
            f"{'away from' if row.group == 'negative' else 'toward'} {place(row.label)} "
            f"(p = {row.random_p:.1g})"
            for row in _rows(beating)
        )
        yield (
            f"Masking moves the prediction more than random motifs do for {len(beating)} of "
            f"{counted(len(compared), 'set')} of motifs{': ' * bool(len(beating))}{listed(sets, MOST)}."
        )
    single = single_motifs(tests[tests["fdr"] <= fdr])
    for row in _rows(single.head(1)):
        yield (
            f"The strongest motif to beat random words is {as_rna(row.consensus)}: masking it changes the "
            f"probability of {place(row.label)} by {row.delta:+.2g} in {counted(row.rnas, 'RNA')}."
        )
    if single.empty:
        yield f"No single motif's masking does more than that of a random word, at an FDR of {fdr:g}."


def flagged_pwms(tests: pd.DataFrame) -> pd.DataFrame:
    """Those with either of RNA-GPS's flags, the largest drop first, each named by its proteins."""
    flagged = tests[tests[["large_drop", "consistent_drop"]].fillna(0).any(axis=1)].sort_values("delta")
    return flagged.assign(name=flagged["proteins"].astype(object).fillna(flagged["change"]))


def _pwms(tests: pd.DataFrame, fdr: float) -> Iterator[str]:
    flagged = flagged_pwms(tests)
    sure = flagged[flagged["fdr"] <= fdr].drop_duplicates("change")
    sentence = (
        f"For {flagged['change'].nunique()} of {counted(tests['change'].nunique(), 'protein motif')}, "
        "masking the sites gives a large or a consistent drop in a probability"
    )
    if len(flagged):
        top = _rows(sure.drop_duplicates("name").head(MOST))
        names = listed(f"{row.name} ({place(row.label)}, {row.delta:+.3f})" for row in top)
        beating = f"{len(sure)}, led by {names}" if names else "none"
        sentence += f". Of those, beating random words at an FDR of {fdr:g}: {beating}"
    yield sentence + "."


def _windows(tests: pd.DataFrame, _: float) -> Iterator[str]:
    for row in _rows(largest_first(tests).drop_duplicates("id").head(MOST)):
        where = "" if row.segment == "rna" else f" ({SEGMENT_NAMES.get(row.segment, row.segment)})"
        yield (
            f"In {row.id}, masking nt {row.start + 1:,.0f} to {row.end:,.0f}{where} matters most: the "
            f"probability of {place(row.label)} goes from {row.before:.2f} to {row.after:.2f}."
        )


def _movement(row: Any, fdr: float) -> str:
    target = "the " * (row.label == "nuclear") + place(row.label)
    if pd.isna(row.fdr) or row.fdr > fdr:
        return f"does not clearly move RNAs toward or away from {target}"
    return f"moves RNAs {'toward' if row.delta > 0 else 'away from'} {target}"


def _introns(tests: pd.DataFrame, fdr: float) -> Iterator[str]:
    every = tests[tests["group"] == "all"]
    lead, as_cds = every["label"] == leading_label(tests["label"]), every["change"] == "retained_intron"
    for row in _rows(every[lead & as_cds]):
        yield (
            f"Retaining an intron, counted as CDS where it lies in one, {_movement(row, fdr)}: over "
            f"{counted(row.genes, 'gene')} the probability goes from {row.before:.2f} to {row.after:.2f}, "
            f"and the share called so from {percent(row.called_before)} to {percent(row.called_after)}."
        )
    for row in _rows(every[lead & ~as_cds]):
        yield (
            f"If the CDS ends at the first stop codon that the intron brings, retention "
            f"{_movement(row, fdr)} ({row.before:.2f} to {row.after:.2f})."
        )
    if len(others := largest_first(every[~lead & as_cds & (every["fdr"] <= fdr)])):
        moves = listed((f"{place(row.label)} ({row.delta:+.2f})" for row in _rows(others)), MOST)
        yield f"Counted as CDS, a retained intron also changes {moves}."


def _variants(tests: pd.DataFrame, _: float) -> Iterator[str]:
    yield f"The effects of {counted(tests['change'].nunique(), 'variant')} are unvalidated predictions."
    for row in _rows(largest_first(tests).head(1)):
        yield (
            f"The largest change of place is by {row.change} in {row.id}: the probability of "
            f"{place(row.label)} goes from {row.before:.2f} to {row.after:.2f}."
        )
    lost = tests.assign(loss=tests["site_before"] - tests["site_after"]).query("loss > 0")
    for row in _rows(lost.nlargest(1, "loss")):
        yield (
            f"The splice site that is weakened most is {'an' if row.site == 'acceptor' else 'a'} {row.site}, "
            f"by {row.change}: its strength goes from {row.site_before:.1f} to {row.site_after:.1f}."
        )


WRITERS = {
    "segments": _segments,
    "motifs": _motifs,
    "pwms": _pwms,
    "windows": _windows,
    "introns": _introns,
    "variants": _variants,
}


def ablation_findings(tests: pd.DataFrame, fdr: float) -> list[str]:
    if tests["delta"].isna().all():
        return [NOTHING_CHANGED]
    return [line for method, rows in tests.groupby("method") for line in WRITERS[str(method)](rows, fdr)]
