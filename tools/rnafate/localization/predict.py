"""Predict where each RNA goes."""

import logging
from collections import Counter
from collections.abc import Iterator
from typing import Unpack

from rnafate.arrays import DataFrame, Floats
from rnafate.batches import passed_over
from rnafate.errors import UsageError
from rnafate.formats.tables.tsv import Columns, to_frame
from rnafate.localization.bundled.transfer import load_localizer
from rnafate.localization.genes import by_gene, orf_sizes
from rnafate.localization.inputs import Reading, TranscriptInput, Transcripts, reads_transcripts
from rnafate.localization.localizer import AnyModel, Localizer
from rnafate.wording import counted

log = logging.getLogger(__name__)


def _summarized(
    given: TranscriptInput, localizer: Localizer, assays: bool, threads: int | None
) -> Iterator[tuple[Columns, Floats]]:
    tallies = {name: Counter[str]() for name in ("rna_type", "status", "location", "caution")}
    for table, sizes in given.map_features(
        lambda batch: (localizer.columns(batch, assays), orf_sizes(batch)), localizer.recipe, threads
    ):
        for name, tally in tallies.items():
            tally.update(filter(None, table.get(name, ())))
        yield table, sizes
    types, unscored = tallies["rna_type"], passed_over(tallies["status"], "scored")
    log.info(
        "scored %s and %s%s",
        counted(types["mrna"], "mRNA"),
        counted(types["noncoding"], "noncoding RNA"),
        unscored,
    )
    if tallies["location"] or tallies["caution"]:
        places = ", ".join(f"{count:,} {place}" for place, count in tallies["location"].most_common())
        log.info("locations: %s%s", places or "none", passed_over(tallies["caution"], "placed"))


def prediction_batches(
    given: TranscriptInput, model: AnyModel, assays: bool, by: str, threads: int | None
) -> Iterator[Columns]:
    if by not in ("transcript", "gene"):
        raise UsageError(f"the rows should be by transcript or by gene, not by {by!r}")
    batches = _summarized(given, load_localizer(model), assays, threads)
    yield from [by_gene(batches)] if by == "gene" else (table for table, _ in batches)


@reads_transcripts
def predict(
    transcripts: Transcripts,
    *,
    model: AnyModel = None,
    assays: bool = False,
    by: str = "transcript",
    threads: int | None = None,
    **reading: Unpack[Reading],
) -> DataFrame:
    """One row per transcript, in input order, with where it goes and how likely that is.

    transcripts: FASTA, an annotation, a table from `featurize`, or a pandas table with `id` and `sequence`.
    model: from `train`, as a path or loaded; by default the bundled human model.
    assays: add the bundled model's estimate of each single measurement.
    by: "transcript", or "gene" for each gene's main isoform and how far its isoforms differ.
    threads: by default, the CPUs that the job was granted.
    """
    given = TranscriptInput(transcripts, **reading)
    return to_frame(prediction_batches(given, model, assays, by, threads))
