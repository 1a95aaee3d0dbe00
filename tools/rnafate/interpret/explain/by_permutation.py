"""Rank features by how much shuffling each one costs in AUROC, as RNA-GPS does."""

import logging
from collections.abc import Iterator, Sequence

import numpy as np

from rnafate.arrays import Floats
from rnafate.batches import map_batches, progress
from rnafate.errors import InputError
from rnafate.formats.tables.features import FeatureBatch
from rnafate.formats.tables.tsv import Columns
from rnafate.interpret.explain.ranking import Ranking
from rnafate.interpret.explain.settings import ExplainSettings
from rnafate.interpret.explain.subjects import Subject
from rnafate.learn.permutation import FeatureShuffler

log = logging.getLogger(__name__)


def _examples(
    subject: Subject, labels: Sequence[str], settings: ExplainSettings
) -> tuple[FeatureBatch, list[str], Floats]:
    """The records to shuffle, the labels with both classes among them, and their truth: 0, 1 or NaN."""
    assert settings.labels is not None
    (batch, known, rows), most = subject.labelled(settings.labels, settings.threads), settings.max_records
    if not (shared := [label for label in labels if label in known.names]):
        cause = f"has the labels {', '.join(known.names)}, but none of {', '.join(labels)}"
        raise InputError(f"{cause}; name its columns as the model's labels", known.source)
    truth = known.truth[:, [known.names.index(label) for label in shared]][rows]
    kept = np.flatnonzero((rows >= 0) & (batch.records["status"] == "ok") & ~np.isnan(truth).all(axis=1))
    if len(kept) > most:
        log.info(
            "using a random %s of the %s labelled %s; raise --max-records to use more",
            f"{most:,}",
            f"{len(kept):,}",
            subject.noun,
        )
        kept = np.sort(np.random.default_rng(settings.seed).choice(kept, most, replace=False))
    truth = truth[kept]
    both = (truth == 0).any(axis=0) & (truth == 1).any(axis=0)
    lacking = ", ".join(np.array(shared)[~both])
    if not both.any():
        raise InputError(
            f"the {subject.noun} are all of one class for {lacking}; both are needed", known.source
        )
    if lacking:
        log.warning("these labels have one class only, so they are not explained: %s", lacking)
    if absent := [label for label in labels if label not in shared]:
        log.info("these labels are not in %s, so they are not explained: %s", known.source, ", ".join(absent))
    return batch.take(kept), np.array(shared)[both].tolist(), truth[:, both]


def permutation_tables(
    subject: Subject, labels: Sequence[str], ranking: Ranking, settings: ExplainSettings
) -> Iterator[tuple[str, Columns]]:
    """Each label's rows of the table of features, with that table's name."""
    batch, labels, truth = _examples(subject, labels, settings)
    assignments, shuffles = list(subject.assignments(batch, labels)), settings.shuffles
    shuffler = FeatureShuffler(batch.matrix, truth, assignments, shuffles, settings.seed)
    used = np.unique(np.concatenate([one.columns for one in assignments]))
    columns = np.setdiff1d(used, np.flatnonzero(np.isnan(batch.matrix).all(axis=0))).tolist()
    changes, pcc = np.empty((len(columns), len(labels), shuffles)), np.empty((len(columns), len(labels)))
    with progress("features", len(columns)) as advance:
        for at, effect in enumerate(map_batches(shuffler.effect, columns, settings.threads)):
            changes[at], pcc[at] = effect
            advance(1)
    aurocs = ", ".join(f"{label} {area:.3f}" for label, area in zip(labels, shuffler.auroc, strict=True))
    log.info("AUROC of %d %s before shuffling: %s", len(batch), subject.noun, aurocs)
    names, pairs = [batch.names[at] for at in columns], (truth == 0).sum(axis=0) * (truth == 1).sum(axis=0)
    for at, label in enumerate(labels):
        yield "features", ranking.by_permutation(label, names, changes[:, at], pcc[:, at], 1 / pairs[at])
