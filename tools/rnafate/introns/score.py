"""Score introns: one calibrated probability, one call and one action each."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, BinaryIO

import numpy as np

from rnafate.arrays import DataFrame, as_list
from rnafate.batches import map_batches
from rnafate.formats.genome import GenomeFile
from rnafate.formats.junctions.read import distinct, typed_introns
from rnafate.formats.output import refuse_to_overwrite
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.features import FeatureBatch
from rnafate.formats.tables.read import TableInput
from rnafate.formats.tables.tsv import Columns, to_frame, tsv_rows
from rnafate.genomics.intron import CORRECT, KEEP, REMOVE, Introns
from rnafate.introns.assessment import Found, assess, open_scorer, spread
from rnafate.introns.evidence.gather import NO_EVIDENCE, EvidenceFiles
from rnafate.introns.model import load_intron_model
from rnafate.introns.repair.judge import Verdicts, judge
from rnafate.introns.samples import Samples
from rnafate.introns.scorer import BATCH_ROWS, OK, Scorer
from rnafate.learn import model_file
from rnafate.learn.model_file import Model
from rnafate.wording import counted

log = logging.getLogger(__name__)

WHOLE_NUMBERS = ("length", "reads", "neighbour_reads", "donor_distance", "acceptor_distance")


def _identity(introns: Introns) -> dict[str, Any]:
    return {
        "chrom": introns.contig,
        "start": introns.start,
        "end": introns.end,
        "name": np.array(introns.shown_names(), object),
    }


def _feature_columns(scorer: Scorer, introns: Introns) -> Found:
    """Whole numbers are written in full."""
    batch, columns = scorer.prepare(introns), {}
    for name, values in scorer.features(batch, everything=True).items():
        rows = batch.rows
        if name in WHOLE_NUMBERS and not (values % 1 > 0).any():
            present = ~np.isnan(values)
            values, rows = values[present].astype(np.int64).astype(object), rows[present]
        columns[name] = spread(values, rows, len(introns))
    return columns


def _summarize(found: Found, verdicts: Verdicts) -> None:
    calls, actions, statuses = (
        Counter[str](one.tolist()) for one in (found["call"], verdicts.action, found["status"])
    )
    log.info(
        "of %s, called %s real and %s artifact; %s to correct and %s to remove",
        counted(calls.total(), "intron"),
        *(f"{count:,}" for count in (calls["real"], calls["artifact"], actions[CORRECT], actions[REMOVE])),
    )
    if unscored := ", ".join(
        f"{counted(count, 'intron')} ({status})" for status, count in statuses.items() if status != OK
    ):
        log.warning("could not score %s; see the status column", unscored)


def score_batches(scorer: Scorer, samples: Samples, features: bool, threads: int | None) -> Iterator[Columns]:
    found, case = assess(scorer, samples, threads)
    verdicts = judge(case, scorer.model.judgement or load_intron_model().judgement)
    found["reason"][verdicts.action == CORRECT] = "shifted splice site"
    found["reason"][verdicts.flipped & (verdicts.action != KEEP)] = "wrong strand"
    found["alternative"] = verdicts.alternative
    later = {
        "action": verdicts.action,
        "confidence": verdicts.confidence,
        "samples": samples.counts.astype(int),
    }
    _summarize(found, verdicts)

    def batch(first: int) -> Columns:
        introns = case.introns[rows := slice(first, first + BATCH_ROWS)]
        return {
            **_identity(introns),
            **{name: column[rows] for name, column in found.items()},
            **(_feature_columns(scorer, introns) if features else {}),
            **{name: column[rows] for name, column in later.items()},
            "model": [scorer.origin.value] * len(introns),
        }

    return map_batches(batch, range(0, max(len(case.introns), 1), BATCH_ROWS), threads if features else 1)


def score_introns(
    introns: TableInput | Sequence[TableInput],
    genome: FilePath,
    evidence: EvidenceFiles = NO_EVIDENCE,
    *,
    mode: str = "standard",
    model: FilePath | Model | None = None,
    adapt: bool = True,
    save_model: FilePath | None = None,
    features: bool = False,
    allow_noncanonical: bool = False,
    threads: int | None = None,
) -> DataFrame:
    """One row for each intron, in BED coordinates: `score` is the probability that it is real.

    introns: any file that `extract_introns` reads, a coordinate such as "chr19:1001-2000:+" (1-based), or a
        pandas table with the columns chrom, start, end and optionally strand and name;
        or a list of such samples.
    genome, evidence: its FASTA, and the `EvidenceFiles`.
    mode: how strict `call` is: "high-recall", "standard" or "high-precision".
    model: from `train_intron_model` or `save_model`, as a path or loaded; by default the bundled human one.
    adapt, save_model: adapt the human model where it does not fit the genome; a file for the model used.
    features: add a column for each feature.
    allow_noncanonical: go on even if the splice motifs say that the coordinates are of another genome.
    threads: by default, the CPUs that the job was granted.
    """
    loaded, genome = load_intron_model(model, mode), GenomeFile(genome, allow_noncanonical)
    refuse_to_overwrite([*as_list(introns), genome, model, *evidence.paths()], [save_model])
    with open_scorer(as_list(introns), genome, evidence, loaded, adapt, threads) as (scorer, samples):
        table = to_frame(score_batches(scorer, samples, features, threads))
    if save_model is not None:
        model_file.save_model(scorer.model.stored, save_model)
    return table


def feature_batches(scorer: Scorer, introns: Introns, threads: int | None = None) -> Iterator[FeatureBatch]:
    """For explaining scores: `scorer.model.predictor.predict(matrix)` is the whole score."""

    def describe(some: Introns) -> FeatureBatch:
        batch, names = scorer.prepare(some), scorer.model.predictor.features
        columns = _identity(batch.introns) | {"strand": batch.introns.strand, "status": batch.status}
        nameless = np.full(len(some), None, object)
        columns |= {"gene": nameless if some.gene_ids is None else some.gene_ids, "gene_name": nameless}
        matrix = np.full((len(some), len(names)), np.nan, np.float32)
        matrix[batch.rows] = scorer.matrix(scorer.features(batch))
        return FeatureBatch({"id": columns.pop("name"), **columns}, names, matrix)

    return map_batches(describe, introns.batches(BATCH_ROWS), threads)


def also_as_track(batches: Iterable[Columns], stream: BinaryIO) -> Iterator[Columns]:
    """Pass the batches on, and write each intron under its call, with its score on BED's scale to 1000."""
    for columns in batches:
        track = {name: columns[name] for name in ("chrom", "start", "end", "call")}
        score = np.nan_to_num(1000 * np.asarray(columns["score"], float)).round().astype(int)
        stream.write(tsv_rows({**track, "score": score, "strand": columns["strand"]}))
        yield columns


def also_as_junctions(batches: Iterable[Columns], stream: BinaryIO) -> Iterator[Columns]:
    """Pass the batches on, and then write the accepted junctions as minimap2's --junc-bed takes them.

    They are those that are real or known, and the alternatives of those that are to be corrected.
    """
    parts = []
    for columns in batches:
        introns = Introns.of(*(columns[name] for name in ("chrom", "start", "end", "strand")))
        accepted = (np.asarray(columns["call"]) == "real") | (np.asarray(columns["known"]) == 1)
        parts += [
            introns[accepted & (introns.strand != ".")],
            typed_introns(filter(None, columns["alternative"])),
        ]
        yield columns
    for some in distinct(Introns.concatenate(parts)).batches(BATCH_ROWS):
        stream.write(tsv_rows({**_identity(some), "score": [0] * len(some), "strand": some.strand}))
