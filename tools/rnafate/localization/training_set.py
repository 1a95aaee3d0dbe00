"""The labelled transcripts that a localization model learns from."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np

from rnafate.arrays import Floats, Indexes, Matrix
from rnafate.errors import InputError
from rnafate.formats.tables.features import FeatureBatch
from rnafate.formats.tables.labels import LabelJoin, Labels
from rnafate.learn.training.fit import Examples
from rnafate.localization.bundled.transfer import BUNDLED_FEATURES, StartingModel
from rnafate.localization.features.exons import DESCRIPTIONS as EXON_FEATURES
from rnafate.localization.inputs import TranscriptInput
from rnafate.localization.localizer import EXON_MARK, EXONS, SEQUENCE, has_exons
from rnafate.localization.recipes import recipe_named
from rnafate.localization.relatives import related_groups
from rnafate.wording import counted

log = logging.getLogger(__name__)

OWN_FEATURE_VARIANCE = 0.125  # for a column that a user added to a feature table; about that of a length


@dataclass(frozen=True, eq=False)
class TrainingSet:
    features: FeatureBatch
    labels: Labels
    targets: Floats
    groups: Indexes
    bundled: Matrix | None  # as `StartingModel.outputs`, if the model is to draw on that

    def rows(self, part: str) -> Indexes:
        """The predictor for known exons must not learn from whether an RNA is annotated."""
        return np.flatnonzero(has_exons(self.features) | (part == SEQUENCE))

    def _examples(self, part: str, names: Sequence[str], matrix: Matrix, **more: Any) -> Examples:
        targets, measured = self.targets[self.rows(part)], tuple(self.labels.measured)
        return Examples(names, self.labels.names, matrix, targets, measured=measured, **more)

    def examples(self, part: str) -> Examples:
        layout = recipe_named(self.features.records["recipe"][0]).layout
        blocks = {name: block for block in layout for name in block.descriptions}
        seen = [part == EXONS or name not in EXON_FEATURES for name in self.features.names]
        own = [blocks.get(name) for name in compress(self.features.names, seen)]
        return self._examples(
            part,
            list(compress(self.features.names, seen)),
            self.features.matrix[np.ix_(self.rows(part), np.flatnonzero(seen))],
            prior_variance=np.array(
                [1 / len(block.descriptions) if block else OWN_FEATURE_VARIANCE for block in own]
            ),
            wide=np.array([bool(block and block.wide) for block in own]),
        )

    def bundled_examples(self, part: str) -> Examples:
        assert self.bundled is not None
        return self._examples(part, list(BUNDLED_FEATURES), self.bundled[int(part == EXONS), self.rows(part)])


def training_set(
    given: TranscriptInput, labels: Labels, recipe: str | None, start: StartingModel | None, threads: int
) -> TrainingSet:
    """The transcripts that can be scored and have a known label. No others are featurized."""

    def digest(batch: FeatureBatch) -> tuple[FeatureBatch, Matrix | None]:
        outputs = start.outputs(batch) if start and EXON_MARK in batch.names else None
        return replace(batch, transcripts=None), outputs

    join = LabelJoin(labels)
    batches, outputs = zip(
        *given.map_features(digest, recipe, threads, sketched=True, wanted=join.wanted), strict=True
    )
    features = FeatureBatch.join(batches)
    del batches
    if not join.ids:
        raise InputError("there are no transcripts to train on; the input is empty")
    rows = join.rows()
    labelled = (rows >= 0) & ~np.isnan(labels.values[rows]).all(axis=1)
    usable = labelled & (features.records["status"] == "ok")
    if unusable := int((labelled & ~usable).sum()):
        log.warning("left out %s with too little sequence", counted(unusable, "labelled transcript"))
    if not usable.any():
        raise InputError(
            "no transcript has both a known label and enough sequence; check the labels and the transcripts",
            labels.source,
        )
    features, rows = features.take(usable), rows[usable]
    # Isoforms that took their label from one row, their gene's, are kin too.
    families = [features.records["gene"], rows] + (
        [np.array(labels.genes, object)[rows]] if labels.genes else []
    )
    groups = related_groups(features.records["sketch"].tolist(), [names.tolist() for names in families])
    bundled = None if outputs[0] is None else np.concatenate(outputs, axis=1)[:, usable]
    return TrainingSet(features, labels, labels.values[rows], groups, bundled)
