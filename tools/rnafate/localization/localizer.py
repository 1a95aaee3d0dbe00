"""A localization model in use: which of its predictors serves which transcript."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from rnafate.arrays import Floats, Mask
from rnafate.bundled import LOCALIZATION_MODELS
from rnafate.errors import InputError
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.features import FeatureBatch
from rnafate.learn.model_file import Model, as_model, load_model
from rnafate.learn.predictor import Assignment
from rnafate.localization.recipes import recipe_named

KIND = "localization"
SEQUENCE, EXONS = "sequence", "exons"  # a model's predictors: for bare sequence, and for known structure
EXON_MARK = "exons_count"  # the feature that is NaN unless the structure is known

AnyModel: TypeAlias = FilePath | Model | None


def has_exons(batch: FeatureBatch) -> Mask:
    if EXON_MARK not in batch.names:
        return np.zeros(len(batch), np.bool_)
    return ~np.isnan(batch.matrix[:, batch.names.index(EXON_MARK)])


@dataclass(frozen=True, eq=False)
class Localizer:
    models: Sequence[tuple[Model, str | None]]  # each with the one RNA type that it serves, or None for both

    @classmethod
    def load(cls, model: AnyModel = None) -> "Localizer":
        """A user's model serves every RNA. Without one, the bundled models serve together."""
        if model is None:
            return cls([(load_model(path), kind) for path, kind in LOCALIZATION_MODELS.items()])
        loaded, source = as_model(model, KIND)
        recipe_named(loaded.recipe)
        if SEQUENCE not in loaded.predictors or len({part.labels for part in loaded.predictors.values()}) > 1:
            raise InputError("the model is damaged (its parts do not agree); copy or train it again", source)
        return cls([(loaded, None)])

    @property
    def recipe(self) -> str:
        return self.models[0][0].recipe

    @cached_property
    def labels(self) -> list[str]:
        return list(
            dict.fromkeys(label for model, _ in self.models for label in model.predictors[SEQUENCE].labels)
        )

    def assignments(self, batch: FeatureBatch, labels: Sequence[str]) -> Iterator[Assignment]:
        """Each record whose status is `ok` gets each of `labels` from exactly one of these."""
        scored, structured = batch.records["status"] == "ok", has_exons(batch)
        for model, rna_type in self.models:
            served = scored & (batch.records["rna_type"] == rna_type) if rna_type else scored
            with_exons = served & structured & (EXONS in model.predictors)
            for name, chosen in ((SEQUENCE, served & ~with_exons), (EXONS, with_exons)):
                if chosen.any() and set(labels) & set(model.predictors[name].labels):
                    yield Assignment(model.predictors[name], np.flatnonzero(chosen), batch.names, labels)

    def predict(self, batch: FeatureBatch) -> tuple[Floats, Floats]:
        """Probabilities and 0/1 calls: records x labels, NaN for a record that cannot be scored."""
        probabilities, calls = np.full((2, len(batch), len(self.labels)), np.nan)
        for assigned in self.assignments(batch, self.labels):
            cells = assigned.rows[:, None], assigned.labels
            probabilities[cells] = assigned.predictor.predict(assigned.matrix(batch.matrix))[
                :, assigned.outputs
            ]
            calls[cells] = probabilities[cells] >= assigned.predictor.thresholds[assigned.outputs]
        return probabilities, calls
