"""A localization model in use: which of its predictors serves which transcript."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Indexes, Matrix
from rnafate.bundled import LOCALIZATION_MODELS
from rnafate.errors import InputError
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.features import Features
from rnafate.learn.model_file import Model, load_model
from rnafate.learn.predictor import Predictor
from rnafate.localization.recipes import recipe_named

KIND = "localization"
SEQUENCE, EXONS = "sequence", "exons"  # a model's parts: for bare sequence, and for RNAs of known structure
EXON_MARK = "exons_count"  # the feature that is NaN unless the structure is known

AnyModel: TypeAlias = FilePath | Model | None


def has_exons(batch: Features) -> NDArray[np.bool_]:
    if EXON_MARK not in batch.names:
        return np.zeros(len(batch), np.bool_)
    return ~np.isnan(batch.matrix[:, batch.names.index(EXON_MARK)])


@dataclass(frozen=True, eq=False)
class Assignment:
    """The records of a batch that one predictor scores."""

    predictor: Predictor
    rows: Indexes
    columns: Indexes  # of the batch's features, in the predictor's order
    labels: Indexes  # where the predictor's labels are among the localizer's

    def matrix(self, batch: Features) -> Matrix:
        return batch.matrix[self.rows].take(self.columns, axis=1)


@dataclass(frozen=True, eq=False)
class Localizer:
    models: Sequence[tuple[Model, str | None]]  # each with the one RNA type that it serves, or None for both

    @classmethod
    def load(cls, model: AnyModel = None) -> "Localizer":
        """A user's model serves every RNA. Without one, the bundled models serve together."""
        if model is None:
            return cls([(load_model(path), kind) for path, kind in LOCALIZATION_MODELS.items()])
        loaded, source = (model, None) if isinstance(model, Model) else (load_model(model, KIND), model)
        recipe_named(loaded.recipe)
        if SEQUENCE not in loaded.parts or len({part.labels for part in loaded.parts.values()}) > 1:
            raise InputError("the model is damaged (its parts do not agree); copy or train it again", source)
        return cls([(loaded, None)])

    @property
    def recipe(self) -> str:
        return self.models[0][0].recipe

    @cached_property
    def labels(self) -> list[str]:
        return list(
            dict.fromkeys(label for model, _ in self.models for label in model.parts[SEQUENCE].labels)
        )

    def assignments(self, batch: Features) -> Iterator[Assignment]:
        """Each record whose status is `ok` gets each label from exactly one of these."""
        scored, structured = batch.records["status"] == "ok", has_exons(batch)
        for model, rna_type in self.models:
            served = scored & (batch.records["rna_type"] == rna_type) if rna_type else scored
            with_exons = served & structured & (EXONS in model.parts)
            for part, chosen in ((SEQUENCE, served & ~with_exons), (EXONS, with_exons)):
                if chosen.any():
                    predictor = model.parts[part]
                    labels = np.array([self.labels.index(label) for label in predictor.labels], np.intp)
                    yield Assignment(
                        predictor, np.flatnonzero(chosen), predictor.columns(batch.names), labels
                    )

    def predict(self, batch: Features) -> tuple[Floats, Floats]:
        """Probabilities and 0/1 calls: records x labels, NaN for a record that cannot be scored."""
        probabilities, calls = np.full((2, len(batch), len(self.labels)), np.nan)
        for assigned in self.assignments(batch):
            cells = np.ix_(assigned.rows, assigned.labels)
            probabilities[cells] = assigned.predictor.probabilities(assigned.matrix(batch))
            calls[cells] = probabilities[cells] >= assigned.predictor.thresholds
        return probabilities, calls
