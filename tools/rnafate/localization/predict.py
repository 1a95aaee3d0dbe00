"""Predict where each RNA goes."""

import logging
from collections import Counter
from collections.abc import Iterator
from typing import Unpack

import numpy as np

from rnafate.arrays import DataFrame
from rnafate.batches import passed_over
from rnafate.formats.tables.features import FeatureBatch
from rnafate.formats.tables.tsv import Column, Columns, to_frame
from rnafate.localization.inputs import Reading, TranscriptInput, Transcripts, reads_transcripts
from rnafate.localization.localizer import AnyModel, Localizer

log = logging.getLogger(__name__)

NUCLEAR = "nuclear"


def _table(batch: FeatureBatch, localizer: Localizer) -> Columns:
    probabilities, calls = localizer.predict(batch)
    table: dict[str, Column] = {name: batch.records[name] for name in ("id", "status", "rna_type", "length")}
    for label, column in zip(localizer.labels, probabilities.T, strict=True):
        table[f"p_{label}"] = column
        if label == NUCLEAR:
            table["light_score"] = 2 * column - 1
    table |= {f"call_{label}": column for label, column in zip(localizer.labels, calls.T, strict=True)}
    places = np.flatnonzero([label != NUCLEAR for label in localizer.labels])
    if len(places) > 1:
        likeliest = np.array(localizer.labels, object)[places[probabilities[:, places].argmax(axis=1)]]
        table["top_compartment"] = np.where(batch.records["status"] == "ok", likeliest, np.array(None))
    return table


def prediction_batches(given: TranscriptInput, model: AnyModel, threads: int | None) -> Iterator[Columns]:
    localizer = Localizer.load(model)
    types, statuses = Counter[str](), Counter[str]()
    for table in given.map_features(lambda batch: _table(batch, localizer), localizer.recipe, threads):
        types.update(table["rna_type"])
        statuses.update(table["status"])
        yield table
    unscored = passed_over(statuses, "scored")
    log.info("scored %d mRNAs and %d noncoding RNAs%s", types["mrna"], types["noncoding"], unscored)


@reads_transcripts
def predict(
    transcripts: Transcripts,
    *,
    model: AnyModel = None,
    threads: int | None = None,
    **reading: Unpack[Reading],
) -> DataFrame:
    """One row per transcript, in input order, with a probability and a call for each label.

    transcripts: FASTA, an annotation, a table from `featurize`, or a pandas table with `id` and `sequence`.
    model: from `train`, as a path or loaded; by default the bundled human models.
    threads: by default, the CPUs that the job was granted.
    """
    given = TranscriptInput(transcripts, **reading)
    return to_frame(prediction_batches(given, model, threads))
