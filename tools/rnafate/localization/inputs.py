"""TRANSCRIPTS, in any of its forms, as batches of transcripts or of their features."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from inspect import cleandoc
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict, TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from rnafate.batches import map_batches, progress
from rnafate.errors import InputError, UsageError
from rnafate.formats.genome import GenomeFile
from rnafate.formats.streams import FilePath, Source, open_source
from rnafate.formats.tables.features import (
    FeatureBatch,
    features_from_arrow,
    is_feature_table,
    read_feature_table,
)
from rnafate.formats.transcripts import read_transcripts
from rnafate.genomics.transcript import Transcript
from rnafate.localization.recipes import Recipe, recipe_named
from rnafate.localization.relatives import sketch
from rnafate.localization.segments import stated_coding, with_cds

if TYPE_CHECKING:
    import pandas as pd

Transcripts: TypeAlias = "FilePath | pd.DataFrame"
Wanted = Callable[[str, str | None], bool]  # of a record's id and gene
Function = TypeVar("Function", bound=Callable[..., Any])
Record = TypeVar("Record")
Result = TypeVar("Result")

SHORTEST = 30  # known bases
BATCH_RECORDS = 1024
BATCH_BASES = 1_000_000
RNA_TYPES = {True: "mrna", False: "noncoding", None: None}


def status_of(transcript: Transcript) -> str:
    """`ok`, or why the transcript cannot be judged."""
    if transcript.status != "ok":
        return transcript.status
    sequence = transcript.sequence
    known = len(sequence) - sequence.count(b"N") if b"N" in sequence else len(sequence)
    return "ok" if known >= SHORTEST else "too_short" if known else "all_n" if sequence else "empty"


def batched_by(records: Iterable[Record], length: Callable[[Record], int]) -> Iterator[list[Record]]:
    """At least one batch, which may be empty. `length` gives a record's bases."""
    batch: list[Record] = []
    bases = 0
    for record in records:
        if len(batch) == BATCH_RECORDS or bases >= BATCH_BASES:
            yield batch
            batch, bases = [], 0
        batch.append(record)
        bases += length(record)
    yield batch


def batched(transcripts: Iterable[Transcript]) -> Iterator[list[Transcript]]:
    return batched_by(transcripts, lambda transcript: len(transcript.sequence))


def compute_features(
    transcripts: Sequence[Transcript], recipe: Recipe, sketched: bool = False
) -> FeatureBatch:
    """The features of transcripts that have been through `with_cds`."""
    status = np.array([status_of(transcript) for transcript in transcripts], object)
    matrix = recipe.matrix(transcripts)
    matrix[status != "ok"] = np.nan
    records = {
        "id": np.array([one.id for one in transcripts], object),
        "status": status,
        "rna_type": np.where(
            status == "ok", np.array([RNA_TYPES[one.coding] for one in transcripts], object), None
        ),  # type: ignore[call-overload]
        "length": np.array([len(one.sequence) for one in transcripts], np.int64),
        "gene": np.array([one.gene for one in transcripts], object),
        "gene_name": np.array([one.gene_name for one in transcripts], object),
        "recipe": np.full(len(transcripts), recipe.name, object),
        "sketch": np.array([sketch(one.sequence) if sketched else None for one in transcripts], object),
    }
    return FeatureBatch(records, list(recipe.descriptions), matrix, np.fromiter(transcripts, object))


def _as_fasta(table: "pd.DataFrame") -> Source:
    """So that a pandas table of sequences is checked and cleaned as a file is."""
    if not {"id", "sequence"} <= set(table.columns):
        raise InputError("a table of transcripts needs the columns id and sequence, or those of featurize")
    cds = table.reindex(columns=["cds_start", "cds_end"]).to_numpy(float, na_value=np.nan)
    records = []
    for name, sequence, (start, end) in zip(
        map(str, table["id"]), table["sequence"].fillna(""), cds, strict=True
    ):
        if name.split() != [name] or ">" in str(sequence):
            raise InputError(f"record {name!r}: an id must be one word, and a sequence must hold only bases")
        records.append(f">{name}{f' CDS={start + 1:.0f}-{end:.0f}' if start < end else ''}\n{sequence}\n")
    text = "".join(records).encode()
    return Source.of("the table of transcripts", text)


class Reading(TypedDict, total=False):
    """The keywords of every function that reads transcripts."""

    annotation: FilePath | None
    genome: FilePath | None
    rna_type: str
    allow_noncanonical: bool


def reads_transcripts(function: Function) -> Function:
    """Add what the keywords of `Reading` mean to the function's documentation."""
    function.__doc__ = f"{cleandoc(function.__doc__ or '')}\n{cleandoc(TranscriptInput.__doc__ or '')}"
    return function


@dataclass(frozen=True, eq=False)
class TranscriptInput:
    """annotation: GTF, GFF3 or BED12 with the exons and CDS of FASTA transcripts, matched by id.
    genome: the FASTA that the transcripts are spliced from, when they are given as an annotation.
    rna_type: "mrna" or "noncoding" for all, or "auto" to follow the input and else judge the sequence.
    allow_noncanonical: go on even if the splice motifs say that the annotation is of another genome.
    """

    transcripts: Transcripts
    annotation: FilePath | None = None
    genome: FilePath | None = None
    rna_type: str = "auto"
    allow_noncanonical: bool = False

    @contextmanager
    def _opened(self, threads: int | None = 1) -> Iterator[Source | Iterator[FeatureBatch]]:
        stated_coding(self.rna_type)
        if isinstance(self.transcripts, str | os.PathLike):
            with open_source(self.transcripts) as source:
                yield read_feature_table(source, threads) if is_feature_table(source) else source
        elif "recipe" in self.transcripts.columns:
            import pyarrow as pa

            table = pa.Table.from_pandas(self.transcripts, preserve_index=False)
            yield iter([features_from_arrow(table, "the table of features")])
        else:
            yield _as_fasta(self.transcripts)

    @property
    def genome_file(self) -> GenomeFile | None:
        return None if self.genome is None else GenomeFile(self.genome, self.allow_noncanonical)

    def batches_with_cds(self) -> Iterator[list[Transcript]]:
        """Batches of transcripts that have been through `with_cds`, for work that needs the sequences."""
        with self._opened() as source:
            if not isinstance(source, Source):
                raise InputError("a table of features holds no sequences; give the FASTA or the annotation")
            for batch in batched(read_transcripts(source, self.annotation, self.genome_file)):
                yield with_cds(batch, self.rna_type)

    def _adopted(self, batch: FeatureBatch, recipe: str | None) -> FeatureBatch:
        """A stored batch, checked against what was asked for."""
        if self.annotation or self.genome:
            raise UsageError("a table of features takes no --annotation or --genome; give those to featurize")
        stored = [recipe_named(str(name)) for name in dict.fromkeys(batch.records["recipe"])]
        for held in stored:
            if not held.includes(needed := recipe_named(recipe) if recipe else stored[0]):
                raise InputError(
                    f"the table holds features of the recipe {held.name!r}, but {needed.name!r} is needed; "
                    "run featurize with that recipe"
                )
        scored = batch.records["status"] == "ok"
        if self.rna_type == "auto" or (batch.records["rna_type"][scored] == self.rna_type).all():
            return batch
        if stored[0].base == "rnagps":
            raise UsageError("the rnagps features depend on --rna-type; give that option to featurize")
        return replace(
            batch,
            records={**batch.records, "rna_type": np.where(scored, self.rna_type, batch.records["rna_type"])},
        )

    def map_features(
        self,
        function: Callable[[FeatureBatch], Result],
        recipe: str | None,
        threads: int | None = None,
        *,
        sketched: bool = False,
        wanted: Wanted | None = None,
    ) -> Iterator[Result]:
        """`function` of each batch's features, in order, for the records whose id and gene are `wanted`.

        With no `recipe`, a stored table may be of any, and sequences get the default.
        """

        keep = wanted or (lambda *_: True)

        def work(batch: FeatureBatch | list[Transcript]) -> tuple[int, Result]:
            if isinstance(batch, list):
                batch = compute_features(
                    with_cds(batch, self.rna_type), recipe_named(recipe or "default"), sketched
                )
            return len(batch), function(batch)

        # The batches have the threads, so a matrix product gets none of its own.
        with (
            self._opened(threads) as source,
            threadpool_limits(1, "blas"),
            progress("transcripts") as advance,
        ):
            batches: Iterable[FeatureBatch | list[Transcript]]
            if isinstance(source, Source):
                batches = batched(
                    one
                    for one in read_transcripts(source, self.annotation, self.genome_file)
                    if keep(one.id, one.gene)
                )
            else:
                batches = (
                    self._adopted(batch, recipe).take(
                        np.flatnonzero(list(map(keep, batch.records["id"], batch.records["gene"])))
                    )
                    for batch in source
                )
            results: Iterator[tuple[int, Result]] = map_batches(work, batches, threads)  # type: ignore[arg-type]
            for count, result in results:
                advance(count)
                yield result
