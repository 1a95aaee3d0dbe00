"""Write or return the features of transcripts."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rnafate.formats.feature_table import Features, tsv_text, write_parquet_table, write_tsv_table
from rnafate.formats.source import FilePath
from rnafate.formats.tsv import to_frame
from rnafate.localization.inputs import TranscriptInput, Transcripts
from rnafate.localization.recipes import extended

if TYPE_CHECKING:
    import pandas as pd


def write_features(
    given: TranscriptInput, recipe: str, path: FilePath | None, file_format: str | None, threads: int | None
) -> None:
    """Without a format: Parquet if the name ends in `.parquet`, else TSV."""
    if (file_format or os.fspath(path or "").rpartition(".")[2].lower()) == "parquet":
        write_parquet_table(given.map_features(lambda batch: batch, recipe, threads, sketched=True), path)
    else:
        write_tsv_table(given.map_features(tsv_text, recipe, threads, sketched=True), path)


def featurize(
    transcripts: Transcripts,
    *,
    recipe: str = "default",
    extras: Sequence[str] = (),
    annotation: FilePath | None = None,
    genome: FilePath | None = None,
    rna_type: str = "auto",
    allow_noncanonical: bool = False,
    threads: int | None = None,
) -> "pd.DataFrame":
    """One row per transcript: the columns that describe the record, then one per feature."""
    given = TranscriptInput(transcripts, annotation, genome, rna_type, allow_noncanonical)
    batches = given.map_features(lambda batch: batch, extended(recipe, extras), threads, sketched=True)
    return to_frame([Features.join(list(batches)).columns()])
