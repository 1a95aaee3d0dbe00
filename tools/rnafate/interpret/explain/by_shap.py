"""Explain every record with SHAP, in one pass and in bounded memory."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from rnafate.arrays import Integers
from rnafate.batches import map_batches, passed_over
from rnafate.formats.tables.features import FeatureBatch
from rnafate.formats.tables.tsv import Columns
from rnafate.interpret.explain.contributions import WATERFALL_COLUMNS, BlockExplainer, Explained
from rnafate.interpret.explain.isoforms import IsoformContrasts
from rnafate.interpret.explain.kmer_places import BINS, TRACK_COLUMNS, KmerPlaces
from rnafate.interpret.explain.ranking import Moments, Ranking
from rnafate.interpret.explain.reasons import Reasons
from rnafate.interpret.explain.samples import BeeswarmSample, DrawnRecords
from rnafate.interpret.explain.settings import ExplainSettings
from rnafate.interpret.explain.subjects import Subject, TranscriptSubject
from rnafate.wording import counted

log = logging.getLogger(__name__)

BLOCK_CELLS = 1 << 23  # records x labels x features
LISTED_AT_ONCE = 1 << 18  # rows of the table of contributions
FEW_RECORDS = 30  # below this, a correlation of 0.5 often comes by chance


@dataclass(frozen=True, eq=False)
class _BlockSummary:
    """What a thread makes of one block."""

    explained: Explained
    moments: list[Moments]
    counts: Integers | None
    contributions: Columns
    causes: Columns | None


def _blocks(batches: Iterator[FeatureBatch], labels: int, top: int | None) -> Iterator[FeatureBatch]:
    for batch in batches:
        features = len(batch.names)
        most = min(BLOCK_CELLS // features, LISTED_AT_ONCE // min(top or features, features)) // labels
        parts = max(1, -(-len(batch) // max(most, 1)))
        for part in range(parts):
            yield batch.take(slice(len(batch) * part // parts, len(batch) * (part + 1) // parts))


def shap_tables(
    subject: Subject, labels: Sequence[str], ranking: Ranking, settings: ExplainSettings
) -> Iterator[tuple[str, Columns]]:
    """Batches of the result tables, each with its table's name."""
    top, threads = settings.top, settings.threads
    batches = subject.batches(threads)
    first = next(batches)
    names, explain, places = first.names, BlockExplainer(subject, labels), None
    if isinstance(subject, TranscriptSubject) and (first.transcripts is not None or not len(first)):
        places = KmerPlaces(names, subject.localizer.recipe)
    reasons = Reasons(subject.localizer, names, labels) if isinstance(subject, TranscriptSubject) else None
    isoforms = IsoformContrasts()

    def digest(block: FeatureBatch) -> _BlockSummary:
        explained = explain(block)
        scored = block.take(rows := explained.batch.scored)
        moments = [Moments.of(scored.matrix, explained.contributions[rows, at]) for at in range(len(labels))]
        counts = places.counts(scored.transcripts) if places and scored.transcripts is not None else None
        causes = reasons.causes(explained) if reasons else None
        return _BlockSummary(explained, moments, counts, explained.contributions_table(top), causes)

    totals, counts = [Moments(len(names)) for _ in labels], np.zeros((len(names), BINS), np.int64)
    used, units = np.zeros((len(labels), len(names)), np.bool_), [""] * len(labels)
    swarm, drawn, statuses = BeeswarmSample(settings.seed), DrawnRecords(settings.records), Counter[str]()
    for done in map_batches(digest, _blocks(chain([first], batches), len(labels), top), threads):
        yield "records", done.explained.records_table()
        yield "contributions", done.contributions
        if done.causes is not None:
            yield "causes", done.causes
            isoforms.add(done.causes)
        for total, moments in zip(totals, done.moments, strict=True):
            total.add(moments)
        if done.counts is not None:
            counts += done.counts
        if len(done.explained.batch.scored):
            used, units = used | done.explained.used, list(done.explained.units)
        swarm.add(done.explained)
        drawn.add(done.explained)
        statuses.update(done.explained.batch.records["status"])

    if reasons:
        yield "isoforms", isoforms.table()
    yield "waterfalls", dict.fromkeys(WATERFALL_COLUMNS, ())
    if places:
        yield "tracks", dict.fromkeys(TRACK_COLUMNS, ())
    for at, one in drawn:
        yield "waterfalls", one.waterfall_table(at, subject.descriptions)
        if places and reasons and one.batch.transcripts is not None:
            yield "tracks", places.track(one.batch.transcripts[0], labels[at], *reasons.placed(one, at))
    level = logging.INFO if statuses["ok"] else logging.WARNING
    log.log(
        level,
        "explained %s%s",
        counted(statuses["ok"], subject.noun.removesuffix("s")),
        passed_over(statuses, "scored"),
    )
    if 0 < statuses["ok"] < FEW_RECORDS:
        log.info("so few records say little about a feature in general; see waterfalls.tsv for each one")
    column_of = {name: column for column, name in enumerate(names)}
    for at, label in enumerate(labels):
        features = ranking.by_shap(label, names, totals[at], used[at], units[at])
        yield "features", features
        yield "beeswarm", swarm.table(at, features, column_of)
        if places:
            yield "positions", places.positions(features, column_of, counts)
