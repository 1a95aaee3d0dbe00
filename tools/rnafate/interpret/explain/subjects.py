"""Transcripts or introns with their model, in one form that the methods of explanation share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import pandas as pd

from rnafate.arrays import Indexes
from rnafate.evaluation.pairing import intron_labels
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.columns import require_column
from rnafate.formats.tables.features import FeatureBatch
from rnafate.formats.tables.labels import LabelJoin, Labels, read_labels_named
from rnafate.formats.tables.read import TableInput, read_table
from rnafate.genomics.intron import REAL
from rnafate.introns.assessment import open_scorer
from rnafate.introns.evidence.gather import EvidenceFiles
from rnafate.introns.features.descriptions import FEATURE_DESCRIPTIONS
from rnafate.introns.model import IntronModel
from rnafate.introns.score import feature_batches
from rnafate.learn.predictor import Assignment
from rnafate.localization.inputs import TranscriptInput, Wanted
from rnafate.localization.localizer import Localizer


class Subject(Protocol):
    @property
    def noun(self) -> str: ...

    @property
    def labels(self) -> Sequence[str]: ...

    @property
    def descriptions(self) -> Mapping[str, str]: ...

    def batches(self, threads: int | None) -> Iterator[FeatureBatch]:
        """At least one, in input order."""

    def assignments(self, batch: FeatureBatch, labels: Sequence[str]) -> Iterable[Assignment]:
        """Which predictor gives which records which of `labels`."""

    def labelled(self, table: TableInput, threads: int | None) -> tuple[FeatureBatch, Labels, Indexes]:
        """Records, the labels of the table, and each record's row in them or -1."""


@dataclass(frozen=True, eq=False)
class TranscriptSubject:
    given: TranscriptInput
    localizer: Localizer
    noun = "transcripts"

    @property
    def labels(self) -> Sequence[str]:
        return self.localizer.labels

    @property
    def descriptions(self) -> Mapping[str, str]:
        return self.localizer.descriptions

    def batches(self, threads: int | None, wanted: Wanted | None = None) -> Iterator[FeatureBatch]:
        for batch in self.given.map_features(
            self.localizer.completed, self.localizer.recipe, threads, wanted=wanted
        ):
            yield replace(
                batch,
                records={
                    name: batch.records[name] for name in ("id", "status", "rna_type", "gene", "gene_name")
                }
                | {"caution": self.localizer.cautions(batch)},
            )

    def assignments(self, batch: FeatureBatch, labels: Sequence[str]) -> Iterable[Assignment]:
        return self.localizer.assignments(batch, labels)

    def labelled(self, table: TableInput, threads: int | None) -> tuple[FeatureBatch, Labels, Indexes]:
        join = LabelJoin(labels := read_labels_named(table, self.labels))
        return FeatureBatch.join(list(self.batches(threads, join.wanted))), labels, join.rows()


@dataclass(eq=False)
class IntronSubject:
    """Once the input is open, `model` is the one that `intron-score` would choose for it."""

    source: TableInput
    genome: FilePath
    evidence: EvidenceFiles
    model: IntronModel
    noun = "introns"
    labels = (REAL,)
    descriptions = FEATURE_DESCRIPTIONS

    def batches(self, threads: int | None) -> Iterator[FeatureBatch]:
        opened = open_scorer([self.source], self.genome, self.evidence, self.model, threads=threads)
        with opened as (scorer, samples):
            self.model = scorer.model
            yield from feature_batches(scorer, samples.introns, threads)

    def assignments(self, batch: FeatureBatch, labels: Sequence[str]) -> Iterable[Assignment]:
        return (
            [Assignment(self.model.predictor, batch.scored, batch.names, labels)] if len(batch.scored) else []
        )

    def labelled(self, table: TableInput, threads: int | None) -> tuple[FeatureBatch, Labels, Indexes]:
        table, batch = read_table(table, (REAL, "label")), FeatureBatch.join(list(self.batches(threads)))
        return batch, *intron_labels(
            pd.DataFrame(dict(batch.records)), table, require_column(table, REAL, "label")
        )
