"""The bundled model in use."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Mask, Texts
from rnafate.errors import InputError
from rnafate.formats.tables.features import FeatureBatch
from rnafate.learn.model_file import Model
from rnafate.learn.network.convolution import Networks
from rnafate.learn.predictor import Predictor
from rnafate.localization.bundled.cautions import CHECKS, judge
from rnafate.localization.bundled.headline import (
    ASSAYS,
    AT,
    CALLED,
    OUTPUTS,
    Reconciled,
    locations,
    top_compartments,
)
from rnafate.localization.bundled.tokens import embedding, network_input
from rnafate.localization.localizer import SEQUENCE, Localizer, gene_columns, label_columns
from rnafate.localization.recipes import recipe_named

log = logging.getLogger(__name__)

CHECKER = "checks"  # the predictor of CHECKS, beside the one named SEQUENCE
SIDE = "side"  # the predictor of SIDE_LABELS, which give the main one its SIDE_FEATURES
SIDE_LABELS = ("retained_intron", "looks_noncoding", "nuclear_if_noncoding", "lncrna_class", "mrna_class")
SIDE_FEATURES = {
    "retained_intron": "signs of a retained intron",
    "noncoding_nuclear": "likeness to nuclear lncRNAs",
    "rnalight_class": "likeness to RNAlight's nuclear RNAs",
}
# For these outputs, noncoding_nuclear stands in for the networks as far as an RNA looks noncoding.
YIELDING = np.array([name.startswith(("nuclear", "encode_")) and name != "nuclear_pore" for name in OUTPUTS])
NETWORK_FEATURES = [f"network_{name}" for name in OUTPUTS]
MITOCHONDRIAL = dict.fromkeys(CALLED, 0.0) | {"mito_matrix": 1.0}


def side_features(side: Floats) -> Floats:
    """From SIDE_LABELS to SIDE_FEATURES, along the last axis."""
    retained, noncoding, nuclear, as_lncrna, as_mrna = np.moveaxis(side, -1, 0)
    return np.stack(
        [retained, noncoding * nuclear, noncoding * as_lncrna + (1 - noncoding) * as_mrna], axis=-1
    )


def networks_share(side: Floats) -> Floats:
    """How much the networks count for each of OUTPUTS."""
    return np.asarray(1 - side[..., [SIDE_LABELS.index("looks_noncoding")]] * YIELDING)


class BundledLocalizer(Localizer):
    """Trees and a perceptron read the recipe's features, and the networks' outputs join those."""

    def __init__(self, model: Model, source: object) -> None:
        self.model, self.recipe, self.labels, self.classes = model, model.recipe, list(CALLED), list(CALLED)
        read = dict.fromkeys(NETWORK_FEATURES, "sequence patterns found by the neural networks")
        self.descriptions = recipe_named(model.recipe).descriptions | SIDE_FEATURES | read
        try:
            if (model.predictors[SEQUENCE].labels, model.predictors[CHECKER].labels) != (OUTPUTS, CHECKS):
                raise ValueError("its labels are not this version's")
            tables, self.side = model.tables, model.predictors[SIDE]
            self.networks = Networks.from_arrays(tables, embedding(tables["motifs"], tables["codons"]))
            self._predictor = Reconciled(
                **vars(model.predictors[SEQUENCE]), membrane_curve=tables["membrane_curve"]
            )
            slope, shift = tables["without_networks"]
            self._without_networks, self._ratio_margins = (
                replace(self._predictor, slope=slope, shift=shift),
                tables["margins"],
            )
        except (KeyError, ValueError) as error:
            raise InputError(f"the model is damaged ({error}); install rnafate again", source) from error
        self._warned = False

    def completed(self, batch: FeatureBatch) -> FeatureBatch:
        if NETWORK_FEATURES[0] in batch.names:
            return batch
        outputs = np.full((len(batch), len(OUTPUTS)), np.nan, np.float32)
        if batch.transcripts is not None and len(rows := batch.scored):
            outputs[rows] = self.networks.predict(network_input(batch.transcripts[rows].tolist()))
        elif len(batch.scored) and not self._warned:
            self._warned = True
            log.warning(
                "the table has no sequences, so the model's neural networks are left out and it is a "
                "little less accurate; run featurize again to use them"
            )
        side = self.side.predict_by_name(batch.matrix, batch.names)
        matrix = np.hstack(
            [batch.matrix, side_features(side), outputs * networks_share(side)], dtype=np.float32
        )
        return replace(batch, names=[*batch.names, *SIDE_FEATURES, *NETWORK_FEATURES], matrix=matrix)

    def _predictors(self, batch: FeatureBatch) -> Iterator[tuple[Predictor, Mask]]:
        unread = np.isnan(batch.column(NETWORK_FEATURES[0]))
        yield from ((self._predictor, ~unread), (self._without_networks, unread))

    def cautions(self, batch: FeatureBatch) -> Texts:
        cautions, mitochondrial = judge(batch, self.model.predictors[CHECKER])
        cautions[mitochondrial] = "mitochondrial"
        return cautions

    def columns(self, batch: FeatureBatch, assays: bool = False) -> dict[str, NDArray[Any]]:
        values, calls = self.predict(batch, OUTPUTS)
        cautions, mitochondrial = judge(batch, self.model.predictors[CHECKER])
        location = locations(values)
        top = top_compartments(values, location)
        values[mitochondrial] = calls[mitochondrial] = [MITOCHONDRIAL.get(name, np.nan) for name in OUTPUTS]
        location[mitochondrial], top[mitochondrial] = "mitochondrion", "mito_matrix"
        uncalled = cautions.astype(bool) | (batch.records["status"] != "ok")
        calls[uncalled], location[uncalled], top[uncalled] = np.nan, None, None

        # The error is greater for an RNA with no long ORF.
        ratio, (knots, below, above) = values[:, AT["nuclear_ratio"]], self._ratio_margins
        low, high = (
            ratio + np.interp(batch.column("orf_log_length"), knots, side) for side in (below, above)
        )
        return {
            **label_columns(batch, CALLED, values[:, : len(CALLED)], calls[:, : len(CALLED)]),
            "top_compartment": top,
            **gene_columns(batch),
            "location": location,
            "caution": cautions,
            "nuclear_ratio": ratio,
            "nuclear_ratio_low": low,
            "nuclear_ratio_high": high,
            **{name: values[:, AT[name]] for name in ("membrane_ratio", *ASSAYS * assays)},
        }
