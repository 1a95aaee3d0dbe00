"""Write or return the features of transcripts."""

import os
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Unpack

import numpy as np

from rnafate.arrays import DataFrame
from rnafate.formats.output import open_output
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.features import FeatureBatch, tsv_text, write_parquet_table
from rnafate.formats.tables.tsv import to_frame
from rnafate.localization.inputs import Reading, TranscriptInput, Transcripts, reads_transcripts
from rnafate.localization.localizer import EXON_MARK
from rnafate.localization.recipes import extended

TEXT_CELLS = 1 << 18  # numbers written at once, since each takes some 70 bytes on the way


def _as_stored(batch: FeatureBatch) -> FeatureBatch:
    """Only the default recipe serves the bundled model, so only its tables hold the RNAs."""
    return batch if EXON_MARK in batch.names else replace(batch, transcripts=None)


def _tsv_texts(batch: FeatureBatch) -> list[tuple[bytes, bytes]]:
    pieces = np.array_split(np.arange(len(batch)), 1 + batch.matrix.size // TEXT_CELLS)
    return [tsv_text(_as_stored(batch.take(rows))) for rows in pieces]


def write_features(
    given: TranscriptInput, recipe: str, path: FilePath | None, file_format: str | None, threads: int | None
) -> None:
    """Without a format: Parquet if the name ends in `.parquet`, else TSV."""
    if (file_format or os.fspath(path or "").rpartition(".")[2].lower()) == "parquet":
        write_parquet_table(given.map_features(_as_stored, recipe, threads, sketched=True), path)
    else:
        texts = given.map_features(_tsv_texts, recipe, threads, sketched=True)
        with open_output(path) as stream:
            for number, (header, rows) in enumerate(chain.from_iterable(texts)):
                stream.writelines([rows] if number else [header, rows])


@reads_transcripts
def featurize(
    transcripts: Transcripts,
    *,
    recipe: str = "default",
    extras: Sequence[str] = (),
    threads: int | None = None,
    **reading: Unpack[Reading],
) -> DataFrame:
    """One row per transcript: what describes the record, the features, and by default the RNA itself.

    transcripts: FASTA, an annotation, or a pandas table with `id` and `sequence`.
    recipe: "default", which is the most accurate, or the k-mers of "rnalight" or "rnagps".
    extras: further groups of features, from "composition", "rbp" and "structure".
    threads: by default, the CPUs that the job was granted.
    """
    import pandas as pd

    given = TranscriptInput(transcripts, **reading)
    records, cells = [], bytearray()  # which grows in place, so that the numbers are held only once
    for batch in given.map_features(_as_stored, extended(recipe, extras), threads, sketched=True):
        records.append(batch.text_columns())
        cells += batch.matrix.tobytes()
    matrix = np.frombuffer(cells, np.float32).reshape(-1, len(batch.names))
    table = pd.DataFrame(matrix, columns=list(batch.names), copy=False)
    first, last = (to_frame(parts) for parts in zip(*records, strict=True))
    return pd.concat([first, table, last], axis=1) if len(last.columns) else pd.concat([first, table], axis=1)
