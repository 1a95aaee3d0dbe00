"""A localization model in use: which of its predictors serves which transcript, and its table."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Mask, Texts
from rnafate.errors import InputError, UsageError
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.features import FeatureBatch
from rnafate.learn.model_file import Model
from rnafate.learn.predictor import Assignment, Predictor
from rnafate.localization.recipes import recipe_named
from rnafate.localization.relatives import Relatives, sketches_of

KIND = "localization"
NUCLEAR = "nuclear"
SEQUENCE, EXONS = "sequence", "exons"  # a model's predictors: for bare sequence, and for known structure
TRAINED_ON = "trained_on"  # the table of the training RNAs' sketches
EXON_MARK = "exons_count"  # the feature that is NaN unless the structure is known

AnyModel: TypeAlias = FilePath | Model | None


def has_exons(batch: FeatureBatch) -> Mask:
    if EXON_MARK not in batch.names:
        return np.zeros(len(batch), np.bool_)
    return ~np.isnan(batch.matrix[:, batch.names.index(EXON_MARK)])


def label_columns(
    batch: FeatureBatch, labels: Sequence[str], probabilities: Floats, calls: Floats
) -> dict[str, NDArray[Any]]:
    table = {name: batch.records[name] for name in ("id", "status", "rna_type", "length")}
    for label, column in zip(labels, probabilities.T, strict=True):
        table[f"p_{label}"] = column
        if label == NUCLEAR:
            table["light_score"] = 2 * column - 1
    return table | {f"call_{label}": column for label, column in zip(labels, calls.T, strict=True)}


def gene_columns(batch: FeatureBatch) -> dict[str, NDArray[Any]]:
    return {"gene_id": batch.records["gene"], "gene_name": batch.records["gene_name"]}


class Localizer:
    """A model from `train`. It has a predictor for bare sequence, and perhaps one for known exons."""

    def __init__(self, model: Model, source: object) -> None:
        self.model, self.recipe = model, model.recipe
        self.descriptions = recipe_named(model.recipe).descriptions
        if SEQUENCE not in model.predictors or len({one.labels for one in model.predictors.values()}) > 1:
            raise InputError("the model is damaged (its parts do not agree); copy or train it again", source)
        self.labels, measured = list(model.predictors[SEQUENCE].labels), model.predictors[SEQUENCE].measured
        self.classes = [label for label in self.labels if label not in measured]
        try:
            self._headers = {label: str(model.settings["headers"][label]) for label in measured}
            self._margins = {
                (name, label): np.array(model.settings["margins"][name][label], float).reshape(2)
                for name in model.predictors.keys() & {SEQUENCE, EXONS}
                for label in measured
            }
            self._trained_on = Relatives(model.tables[TRAINED_ON]) if TRAINED_ON in model.tables else None
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"the model is damaged ({error}); copy or train it again", source) from error

    def uses_exons(self, batch: FeatureBatch) -> Mask:
        return has_exons(batch) & (EXONS in self.model.predictors)

    def completed(self, batch: FeatureBatch) -> FeatureBatch:
        """The recipe's features, with whatever the model itself adds to them."""
        return batch

    def cautions(self, batch: FeatureBatch) -> Texts:
        """Why a record's probabilities are not to be followed, or None."""
        return np.full(len(batch), None)

    def _predictors(self, batch: FeatureBatch) -> Iterator[tuple[Predictor, Mask]]:
        with_exons = self.uses_exons(batch)
        for name, chosen in (SEQUENCE, ~with_exons), (EXONS, with_exons):
            if chosen.any():
                yield self.model.predictors[name], chosen

    def assignments(self, batch: FeatureBatch, labels: Sequence[str]) -> Iterator[Assignment]:
        """Each record of a `completed` batch whose status is `ok` gets `labels` from exactly one of these."""
        for predictor, chosen in self._predictors(batch):
            if len(rows := np.flatnonzero(chosen & (batch.records["status"] == "ok"))):
                yield Assignment(predictor, rows, batch.names, labels)

    def predict(self, batch: FeatureBatch, labels: Sequence[str] = ()) -> tuple[Floats, Floats]:
        """Predictions and 0/1 calls: records x labels (by default all), NaN where not scored."""
        batch, labels = self.completed(batch), labels or self.labels
        predicted, calls = np.full((2, len(batch), len(labels)), np.nan)
        for one in self.assignments(batch, labels):
            cells = one.rows[:, None], one.labels
            predicted[cells] = one.predictor.predict(one.matrix(batch.matrix))[:, one.outputs]
            calls[cells] = predicted[cells] >= one.predictor.thresholds[one.outputs]
        return predicted, calls

    def columns(self, batch: FeatureBatch, assays: bool = False) -> dict[str, NDArray[Any]]:
        """The table of `predict`."""
        if assays:
            raise UsageError(
                "--assays works only with the bundled model, since a model from train has only its own "
                "labels; leave out --assays or --model"
            )
        (predicted, calls), is_class = self.predict(batch), np.isin(self.labels, self.classes)
        probabilities = predicted[:, is_class]
        table = label_columns(batch, self.classes, probabilities, calls[:, is_class])
        places = np.flatnonzero([label != NUCLEAR for label in self.classes])
        if len(places) > 1:
            likeliest = np.array(self.classes, object)[places[probabilities[:, places].argmax(axis=1)]]
            table["top_compartment"] = np.where(batch.records["status"] == "ok", likeliest, np.array(None))
        table |= gene_columns(batch)
        for label, header in self._headers.items():
            table[header] = predicted[:, self.labels.index(label)]
            bare = self._margins[SEQUENCE, label]
            margins = np.where(self.uses_exons(batch)[:, None], self._margins.get((EXONS, label), bare), bare)
            table[f"{header}_low"], table[f"{header}_high"] = table[header] + margins.T
        if self._trained_on:
            table["in_training"] = (self._trained_on.closest(sketches_of(batch)) >= 0).astype(np.int64)
        return table
