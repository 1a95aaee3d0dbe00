"""Let a user's model draw on the bundled one, whose outputs become some of its features."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from rnafate.arrays import Mask, Matrix
from rnafate.bundled import HELD_OUT_OUTPUTS, LOCALIZATION_MODEL
from rnafate.formats.tables.features import FeatureBatch
from rnafate.learn.model_file import Model, as_model, load_model
from rnafate.localization.bundled.headline import OUTPUTS
from rnafate.localization.bundled.model import CHECKER, BundledLocalizer
from rnafate.localization.features.exons import DESCRIPTIONS as EXON_FEATURES
from rnafate.localization.localizer import KIND, AnyModel, Localizer, has_exons
from rnafate.localization.relatives import Relatives, sketches_of

COPIED = "bundled."  # before the names of the bundled model's predictors and tables, in a user's model
BUNDLED_FEATURES = {
    f"bundled_{name}": f"the bundled model's estimate of {name.replace('_', ' ')}" for name in OUTPUTS
}


def bundled_outputs(bundled: BundledLocalizer, batch: FeatureBatch, with_exons: Mask) -> Matrix:
    """Records x OUTPUTS, as log-odds or numbers. It sees exon structure only where `with_exons`."""
    hidden, transcripts = ~with_exons[:, None] & np.isin(batch.names, list(EXON_FEATURES)), batch.transcripts
    if transcripts is not None:
        shown = zip(transcripts, with_exons, strict=True)
        transcripts = np.fromiter(
            (one if known else replace(one, structure=None) for one, known in shown), object
        )
    batch = bundled.completed(
        replace(batch, matrix=np.where(hidden, np.nan, batch.matrix), transcripts=transcripts)
    )
    outputs = np.full((len(batch), len(OUTPUTS)), np.nan, np.float32)
    for one in bundled.assignments(batch, OUTPUTS):
        outputs[one.rows] = (
            one.predictor.slope * one.predictor.raw(one.matrix(batch.matrix)) + one.predictor.shift
        )
    return outputs


def with_copy(model: Model, bundled: Model) -> Model:
    """With its own copy of the bundled model, so that a later release cannot change its results."""
    return replace(
        model,
        predictors={**model.predictors, **{COPIED + name: one for name, one in bundled.predictors.items()}},
        tables={**model.tables, **{COPIED + name: one for name, one in bundled.tables.items()}},
    )


class TransferLocalizer(Localizer):
    """A model from `train` that holds a copy of the bundled one."""

    def __init__(self, model: Model, source: object) -> None:
        def copied(parts: Mapping[str, Any]) -> dict[str, Any]:
            return {name.removeprefix(COPIED): one for name, one in parts.items() if name.startswith(COPIED)}

        own = {name: one for name, one in model.predictors.items() if not name.startswith(COPIED)}
        super().__init__(replace(model, predictors=own), source)
        copy = Model(model.kind, "default", copied(model.predictors), tables=copied(model.tables))
        self._bundled, self.descriptions = (
            BundledLocalizer(copy, source),
            self.descriptions | BUNDLED_FEATURES,
        )

    def completed(self, batch: FeatureBatch) -> FeatureBatch:
        if next(iter(BUNDLED_FEATURES)) in batch.names:
            return batch
        outputs = bundled_outputs(self._bundled, batch, self.uses_exons(batch))
        return replace(
            batch, names=[*batch.names, *BUNDLED_FEATURES], matrix=np.hstack([batch.matrix, outputs])
        )


class StartingModel:
    """The bundled model's outputs for training RNAs, as if it had seen none of them.

    It knows its own genes too well. So a relative of one gets what was predicted for that gene when its
    chromosome was left out.
    """

    def __init__(self) -> None:
        self.model, held_out = load_model(LOCALIZATION_MODEL), load_model(HELD_OUT_OUTPUTS).tables
        self._localizer, self._seen = (
            BundledLocalizer(self.model, LOCALIZATION_MODEL),
            Relatives(held_out["sketches"]),
        )
        self._held_out: Matrix = held_out["center"] + held_out["step"] * held_out["levels"]

    def outputs(self, batch: FeatureBatch) -> Matrix:
        """(From sequence alone, with whatever exons are known) x records x OUTPUTS."""
        seen, annotated = self._seen.closest(sketches_of(batch)), has_exons(batch)
        outputs = self._held_out[:, seen]
        for with_exons, rows in enumerate((seen < 0, (seen < 0) & annotated)):
            outputs[with_exons, rows] = bundled_outputs(
                self._localizer, batch.take(rows), np.full(rows.sum(), with_exons > 0)
            )
        outputs[1, ~annotated] = outputs[0, ~annotated]
        return outputs


def load_localizer(model: AnyModel = None) -> Localizer:
    """A model from `train`, or by default the bundled one."""
    loaded, source = as_model(model or LOCALIZATION_MODEL, KIND)
    if COPIED + CHECKER in loaded.predictors:
        return TransferLocalizer(loaded, source)
    return (BundledLocalizer if CHECKER in loaded.predictors else Localizer)(loaded, source)
