"""Transcripts or introns with their model, in one form that the methods of explanation share."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rnafate.arrays import Indexes, Matrix
from rnafate.errors import UsageError
from rnafate.evaluation.pairing import intron_labels
from rnafate.formats.streams import FilePath, Source
from rnafate.formats.tables.features import Features
from rnafate.formats.tables.labels import LabelJoin, Labels, label_name, read_labels
from rnafate.formats.tables.read import TableInput, as_table, find_column, find_columns, require_column
from rnafate.genomics.transcript import Transcript
from rnafate.introns.evidence.gather import EvidenceFiles
from rnafate.introns.features.descriptions import FEATURE_DESCRIPTIONS
from rnafate.introns.inputs import IntronInput
from rnafate.introns.model import LABEL, IntronModel
from rnafate.introns.score import feature_batches
from rnafate.learn.permutation import Share
from rnafate.learn.predictor import Predictor
from rnafate.localization.inputs import TranscriptInput
from rnafate.localization.localizer import Localizer
from rnafate.localization.recipes import recipe_named


@dataclass(frozen=True, eq=False)
class Records:
    """A batch of transcripts or introns."""

    columns: Mapping[str, NDArray[Any]]  # id and status, and whatever else tells records apart or routes them
    names: Sequence[str]
    matrix: Matrix
    transcripts: NDArray[np.object_] | None = None  # as read; None unless the input holds sequences

    def __len__(self) -> int:
        return len(self.matrix)

    def take(self, rows: Indexes | slice) -> "Records":
        columns = {name: cells[rows] for name, cells in self.columns.items()}
        transcripts = None if self.transcripts is None else self.transcripts[rows]
        return Records(columns, self.names, self.matrix[rows], transcripts)

    @classmethod
    def join(cls, batches: Sequence["Records"]) -> "Records":
        columns = {
            name: np.concatenate([one.columns[name] for one in batches]) for name in batches[0].columns
        }
        return cls(columns, batches[0].names, np.concatenate([one.matrix for one in batches]))


class Subject(Protocol):
    @property
    def noun(self) -> str: ...

    @property
    def labels(self) -> Sequence[str]: ...

    @property
    def descriptions(self) -> Mapping[str, str]: ...

    def batches(self, threads: int | None) -> Iterator[Records]:
        """At least one, in input order."""

    def shares(self, records: Records, labels: Sequence[str]) -> list[Share]:
        """Which predictor gives which records which of `labels`."""

    def labelled(self, table: TableInput, threads: int | None) -> tuple[Records, Labels, Indexes]:
        """Records, the labels of the table, and each record's row in them or -1."""


def _share(predictor: Predictor, rows: Indexes, columns: Indexes, labels: Sequence[str]) -> Share:
    places = [place for place, label in enumerate(labels) if label in predictor.labels]
    return Share(predictor, rows, columns, [predictor.labels.index(labels[at]) for at in places], places)


def chosen_labels(subject: Subject, wanted: Sequence[str]) -> list[str]:
    """By default, all. A label may be typed as its column of `predict` is named."""
    spellings = {f"p_{label}": label for label in subject.labels} | {label: label for label in subject.labels}
    chosen = []
    for typed in wanted:
        if not (label := spellings.get(typed) or spellings.get(label_name(typed))):
            raise UsageError(f"the model has no label {typed!r}; choose from {', '.join(subject.labels)}")
        chosen.append(label)
    return list(dict.fromkeys(chosen or subject.labels))


@dataclass(frozen=True, eq=False)
class _Remembering(TranscriptInput):
    """Holds each transcript until its features are out, since a pipe can be read only once."""

    pending: deque[Transcript] = field(default_factory=deque)

    def read(self, source: Source) -> Iterator[Transcript]:
        for transcript in super().read(source):
            self.pending.append(transcript)
            yield transcript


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
        return recipe_named(self.localizer.recipe).descriptions

    @staticmethod
    def _records(batch: Features) -> Records:
        columns = {name: batch.records[name] for name in ("id", "status", "rna_type")}
        return Records(columns, batch.names, batch.matrix)

    def batches(self, threads: int | None) -> Iterator[Records]:
        given = _Remembering(**vars(self.given))
        for records in given.map_features(self._records, self.localizer.recipe, threads):
            if given.pending:
                transcripts = np.fromiter((given.pending.popleft() for _ in range(len(records))), object)
                records = replace(records, transcripts=transcripts)
            yield records

    def shares(self, records: Records, labels: Sequence[str]) -> list[Share]:
        assignments = self.localizer.assignments(Features(records.columns, records.names, records.matrix))
        shares = (_share(one.predictor, one.rows, one.columns, labels) for one in assignments)
        return [share for share in shares if share.labels]

    def labelled(self, table: TableInput, threads: int | None) -> tuple[Records, Labels, Indexes]:
        table = as_table(table)
        labels = read_labels(table, find_columns(table, self.labels))
        join = LabelJoin(labels)
        batches = list(
            self.given.map_features(self._records, self.localizer.recipe, threads, wanted=join.wanted)
        )
        return Records.join(batches), labels, join.rows()


@dataclass(frozen=True, eq=False)
class IntronSubject:
    source: IntronInput
    genome: FilePath
    evidence: EvidenceFiles
    model: IntronModel
    allow_noncanonical: bool = False
    noun = "introns"
    labels = (LABEL,)
    descriptions = FEATURE_DESCRIPTIONS

    def batches(self, threads: int | None) -> Iterator[Records]:
        names = self.model.predictor.features
        for batch in feature_batches(
            self.source,
            self.genome,
            self.evidence,
            self.model,
            allow_noncanonical=self.allow_noncanonical,
            threads=threads,
        ):
            columns = {name: np.asarray(cells) for name, cells in batch.columns.items()}
            matrix = np.full((len(columns["name"]), len(names)), np.nan, np.float32)
            matrix[batch.rows] = batch.matrix
            yield Records({"id": columns.pop("name"), **columns}, names, matrix)

    def shares(self, records: Records, labels: Sequence[str]) -> list[Share]:
        rows = np.flatnonzero(records.columns["status"] == "ok")
        return (
            [_share(self.model.predictor, rows, np.arange(len(records.names)), labels)] if len(rows) else []
        )

    def labelled(self, table: TableInput, threads: int | None) -> tuple[Records, Labels, Indexes]:
        table = as_table(table)
        column = find_column(table, "label") if not find_column(table, LABEL) else None
        column = column or require_column(table, LABEL)
        records = Records.join(list(self.batches(threads)))
        return records, *intron_labels(pd.DataFrame(dict(records.columns)), table, column)
