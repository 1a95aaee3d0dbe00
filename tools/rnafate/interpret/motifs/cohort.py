"""The transcripts that motifs are assembled from and tested on."""

import heapq
import logging
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from rnafate.arrays import Floats
from rnafate.errors import InputError
from rnafate.formats.tables.labels import LabelJoin, Labels, label_name
from rnafate.genomics.transcript import Transcript
from rnafate.localization.relatives import related_groups, sketch
from rnafate.wording import counted

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Cohort:
    transcripts: list[Transcript]  # in an order that is arbitrary, but the same for any order of input
    genes: list[str]  # its own id, for a transcript of unknown gene
    families: list[int]  # the same for isoforms and near-identical sequences
    truth: dict[str, Floats]  # for each label of the table: 0, 1 or NaN


def _sample(
    transcripts: Iterable[Transcript], join: LabelJoin | None, bases: float
) -> tuple[int, list[tuple[int, Transcript]]]:
    """How many transcripts may have a label, and just over `bases` of those, each with its place among them.

    The sample is of the ids with the least hashes, in that order. The other sequences are not held.
    """
    held: list[tuple[int, int, Transcript]] = []  # negated, so that the greatest hash is on top
    count = total = 0
    for one in transcripts:
        if one.sequence and (join is None or join.wanted(one.id, one.gene)):
            heapq.heappush(held, (-int.from_bytes(blake2b(one.id.encode()).digest(), "big"), -count, one))
            count, total = count + 1, total + len(one.sequence)
            while total - len(held[0][2].sequence) > bases:
                total -= len(heapq.heappop(held)[2].sequence)
    return count, [(-at, one) for _, at, one in sorted(held, reverse=True)]


def gather(transcripts: Iterable[Transcript], labels: Labels | None, max_bases: float) -> Cohort:
    """The transcripts that have a sequence and, given `labels`, a row there; a sample, if too many."""
    # Twice what is needed, since an id can prove ambiguous once all are known.
    count, sample = _sample(transcripts, join := LabelJoin(labels) if labels else None, 2 * max_bases)
    rows = join.rows() if join and join.ids else np.zeros(count, np.intp)
    usable = {at: one for at, one in sample if rows[at] >= 0}
    total = np.cumsum([len(one.sequence) for one in usable.values()])
    kept = list(usable)[: max(1, int((total <= max_bases).sum()))]
    if len(kept) < (available := int((rows >= 0).sum())):
        log.warning(
            "using a random %s of the %s transcripts; raise --max-mb to use more",
            f"{len(kept):,}",
            f"{available:,}",
        )
    chosen, listed = [usable[at] for at in kept], labels.genes if labels else None
    names = [usable[at].gene or (listed[rows[at]] if listed else None) or usable[at].id for at in kept]
    if not chosen:
        return Cohort(chosen, names, [], {})
    families = related_groups([sketch(one.sequence) for one in chosen], [names]).tolist()
    if (unrelated := len(set(families))) < len(chosen):
        level = logging.WARNING if unrelated < len(chosen) / 2 else logging.INFO
        log.log(
            level,
            "similar transcripts count once, so the %s are tested as %s",
            f"{len(chosen):,}",
            counted(unrelated, "group"),
        )
    truth = dict(zip(labels.names, labels.truth[rows[kept]].T, strict=True)) if labels else {}
    return Cohort(chosen, names, families, truth)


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
        truth = cohort.truth.get(label_name(name))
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
