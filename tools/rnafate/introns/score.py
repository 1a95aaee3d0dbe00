"""Score introns: one calibrated probability and one call each."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import DataFrame, Indexes
from rnafate.batches import map_batches, progress
from rnafate.formats.genome import GenomeFile
from rnafate.formats.junctions.read import load_introns
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.features import FeatureBatch
from rnafate.formats.tables.read import TableInput
from rnafate.formats.tables.tsv import Columns, to_frame, tsv_rows
from rnafate.genomics.intron import Introns
from rnafate.introns.diagnosis import alternatives, reasons
from rnafate.introns.evidence.gather import EvidenceFiles
from rnafate.introns.model import IntronModel, load_intron_model
from rnafate.introns.scorer import OK, Batch, Scorer, open_scorer
from rnafate.learn.model_file import Model

log = logging.getLogger(__name__)

BATCH_ROWS = 4096
WHOLE_NUMBERS = ("length", "reads", "neighbour_reads", "donor_distance", "acceptor_distance")
NO_EVIDENCE = EvidenceFiles()


def _identity(batch: Batch) -> dict[str, Any]:
    introns = batch.introns
    return {
        "chrom": introns.contig,
        "start": introns.start,
        "end": introns.end,
        "name": np.array(introns.shown_names(), object),
    }


def _spread(values: NDArray[Any], rows: Indexes, size: int, whole: bool = False) -> NDArray[Any]:
    """A column of `size` rows that is missing but at `rows`. Whole numbers are written in full."""
    if whole and not (values % 1 > 0).any():
        present = ~np.isnan(values)
        values, rows = values[present].astype(np.int64).astype(object), rows[present]
    column = np.full(size, None, object) if values.dtype == object else np.full(size, np.nan)
    column[rows] = values
    return column


def _score_batch(scorer: Scorer, with_features: bool, introns: Introns) -> Columns:
    batch, size = scorer.prepare(introns), len(introns)
    rows, features = batch.rows, scorer.features(batch, with_features)
    score = scorer.probabilities(features)
    accepted = scorer.accepts(score)
    rejected = batch.usable[~accepted]
    alternative, strands = alternatives(scorer, rejected, batch.windows[~accepted])
    as_shown = batch.introns[rows[~accepted]]  # where the strand is unknown, `rejected` holds a guess
    reason = reasons(
        scorer, as_shown, {name: values[~accepted] for name, values in features.items()}, strands
    )
    known = np.full(size, np.nan)
    if reference := scorer.evidence.reference:
        start, end, inside = scorer.evidence.offsets.place(introns.contig, introns.start, introns.end)
        known[inside] = reference.known(start[inside], end[inside], batch.introns.strand[inside])
    columns = _identity(batch) | {
        "score": _spread(score, rows, size),
        "strand": batch.introns.strand,
        "motif": batch.motif,
        "known": known,
        "status": batch.status,
        "call": _spread(np.where(accepted, "real", "artifact").astype(object), rows, size),
        "reason": _spread(reason, rows[~accepted], size),
        "alternative": _spread(alternative, rows[~accepted], size),
    }
    if with_features:
        columns |= {
            name: _spread(values, rows, size, name in WHOLE_NUMBERS) for name, values in features.items()
        }
    return columns


def score_batches(
    source: TableInput,
    genome: FilePath,
    evidence: EvidenceFiles,
    model: IntronModel,
    features: bool,
    threads: int | None,
) -> Iterator[Columns]:
    introns, name = load_introns(source)
    statuses: Counter[str] = Counter()
    calls: Counter[str | None] = Counter()
    with (
        open_scorer(introns, name, genome, evidence, model) as scorer,
        progress("introns", len(introns)) as advance,
    ):
        for columns in map_batches(
            partial(_score_batch, scorer, features), introns.batches(BATCH_ROWS), threads
        ):
            statuses.update(columns["status"])
            calls.update(columns["call"])
            advance(len(columns["call"]))
            yield columns
    log.info("%d introns: %d real, %d artifact", len(introns), calls["real"], calls["artifact"])
    if unscored := ", ".join(f"{count} {status}" for status, count in statuses.items() if status != OK):
        log.warning("not scored: %s (see the status column)", unscored)


def score_introns(
    introns: TableInput,
    genome: FilePath,
    evidence: EvidenceFiles = NO_EVIDENCE,
    *,
    mode: str = "standard",
    model: FilePath | Model | None = None,
    features: bool = False,
    allow_noncanonical: bool = False,
    threads: int | None = None,
) -> DataFrame:
    """One row for each intron, in BED coordinates: `score` is the probability that it is real.

    introns: any file that `extract_introns` reads, a coordinate such as "chr19:1001-2000:+" (1-based), or a
        pandas table with the columns chrom, start, end and optionally strand and name.
    genome, evidence: its FASTA, and the `EvidenceFiles`.
    mode: how strict `call` is: "high-recall", "standard" or "high-precision".
    model: from `train_intron_model`, as a path or loaded; by default the bundled human one.
    features: add a column for each feature.
    allow_noncanonical: go on even if the splice motifs say that the coordinates are of another genome.
    threads: by default, the CPUs that the job was granted.
    """
    loaded, genome = load_intron_model(model, mode), GenomeFile(genome, allow_noncanonical)
    return to_frame(score_batches(introns, genome, evidence, loaded, features, threads)).infer_objects()


def feature_batches(
    source: TableInput,
    genome: FilePath,
    evidence: EvidenceFiles,
    model: IntronModel,
    threads: int | None = None,
) -> Iterator[FeatureBatch]:
    """For explaining scores: `model.predictor.predict(matrix)` is the whole score."""
    introns, name = load_introns(source)
    with open_scorer(introns, name, genome, evidence, model) as scorer:

        def describe(some: Introns) -> FeatureBatch:
            batch, names = scorer.prepare(some), model.predictor.features
            columns = _identity(batch) | {"strand": batch.introns.strand, "status": batch.status}
            nameless = np.full(len(some), None, object)
            columns |= {"gene": nameless if some.gene_ids is None else some.gene_ids, "gene_name": nameless}
            matrix = np.full((len(some), len(names)), np.nan, np.float32)
            matrix[batch.rows] = scorer.matrix(scorer.features(batch))
            return FeatureBatch({"id": columns.pop("name"), **columns}, names, matrix)

        yield from map_batches(describe, introns.batches(BATCH_ROWS), threads)


def also_as_track(batches: Iterable[Columns], stream: BinaryIO) -> Iterator[Columns]:
    """Pass the batches on, and write each intron under its call, with its score on BED's scale to 1000."""
    for columns in batches:
        track = {name: columns[name] for name in ("chrom", "start", "end", "call")}
        score = np.nan_to_num(1000 * np.asarray(columns["score"], float)).round().astype(int)
        stream.write(tsv_rows({**track, "score": score, "strand": columns["strand"]}))
        yield columns
