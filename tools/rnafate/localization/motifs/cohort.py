"""The transcripts that motifs are assembled from and tested on."""

import logging
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from rnafate.errors import InputError
from rnafate.formats.labels import Labels, match_labels
from rnafate.formats.transcript import Transcript
from rnafate.learn.trees import Floats
from rnafate.localization.segments import segment_spans, with_cds

log = logging.getLogger(__name__)

SETTLED_AT_ONCE = 500


@dataclass(frozen=True, eq=False)
class Cohort:
    transcripts: list[Transcript]  # in an order that is arbitrary, but the same for any order of input
    genes: list[str | None]
    truth: dict[str, Floats]  # for each label of the table: 0, 1 or NaN


def gather(transcripts: Iterable[Transcript], labels: Labels | None, max_bases: float) -> Cohort:
    """The transcripts that have a sequence and, given `labels`, a row there; a sample, if too many."""
    given = [transcript for transcript in transcripts if transcript.sequence]
    genes, rows = [transcript.gene for transcript in given], np.zeros(len(given), np.intp)
    if labels is not None and given:
        rows = match_labels(labels, [transcript.id for transcript in given], genes)
        genes = [
            gene or (labels.genes[row] if labels.genes else None)
            for gene, row in zip(genes, rows, strict=True)
        ]
    usable = sorted(
        np.flatnonzero(rows >= 0).tolist(), key=lambda at: blake2b(given[at].id.encode()).digest()
    )
    total = np.cumsum([len(given[at].sequence) for at in usable])
    kept = usable[: max(1, int((total <= max_bases).sum()))]
    if len(kept) < len(usable):
        log.warning("using a random %d of the %d transcripts; --max-mb allows more", len(kept), len(usable))
    truth = {}
    if labels is not None:
        for name, values in zip(labels.names, labels.values[rows[kept]].T, strict=True):
            truth[name] = np.where(np.isnan(values), np.nan, values >= 0.5)
    return Cohort([given[at] for at in kept], [genes[at] for at in kept], truth)


def segments_of(
    transcripts: list[Transcript], names: Collection[str], rna_type: str
) -> dict[str, list[bytes]]:
    """The sequences of each named segment; empty where an RNA has none."""
    if set(names) - {"rna"}:
        starts = range(0, len(transcripts), SETTLED_AT_ONCE)
        transcripts = [
            one for at in starts for one in with_cds(transcripts[at : at + SETTLED_AT_ONCE], rna_type)
        ]
    return {name: [one.sequence[slice(*segment_spans(one)[name])] for one in transcripts] for name in names}


def one_of_each(families: Sequence[Hashable], truth: Floats) -> Floats:
    """`truth` for the first RNA of each family in each class, and NaN for the others.

    Isoforms share most of their sequence, so they are not separate evidence.
    """
    known = np.flatnonzero(~np.isnan(truth)).tolist()
    first = list({(families[at], truth[at]): at for at in reversed(known)}.values())
    kept = np.full(len(truth), np.nan)
    kept[first] = truth[first]
    return kept


def testable(cohort: Cohort, labels: Labels, names: Sequence[str]) -> dict[str, Floats]:
    """The truth of those `names` that have both classes among the transcripts."""
    tested, faults = {}, []
    for name in names:
        truth = cohort.truth.get("_".join(name.lower().split()))
        if truth is None:
            faults.append(f"{name} is not among its labels ({', '.join(labels.names)})")
        elif not (truth == 1).any() or not (truth == 0).any():
            faults.append(
                f"{name} has one class only ({(truth == 1).sum()} positive, {(truth == 0).sum()} negative)"
            )
        else:
            tested[name] = truth
    if faults and not tested:
        raise InputError(f"no label of the features can be tested: {'; '.join(faults)}", labels.source)
    if faults:
        log.warning("%s: some motifs are not tested: %s", labels.source, "; ".join(faults))
    return tested
