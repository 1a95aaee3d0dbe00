"""Score every intron of the input, and then judge the doubtful ones in their transcripts."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Indexes, Mask
from rnafate.batches import map_batches, progress
from rnafate.formats.genome import open_genome
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.read import TableInput
from rnafate.genomics.offsets import GenomeOffsets
from rnafate.introns.choice import MESSAGES, choose_model
from rnafate.introns.diagnosis import reasons
from rnafate.introns.evidence.gather import EVIDENCE_NAMES, EvidenceFiles, open_evidence
from rnafate.introns.evidence.junctions import JunctionCounts
from rnafate.introns.features.sequence import FeatureColumns
from rnafate.introns.model import IntronModel
from rnafate.introns.modes import Origin
from rnafate.introns.repair.hypotheses import Investigator, Junctions
from rnafate.introns.repair.judge import Case
from rnafate.introns.samples import Samples, load_samples
from rnafate.introns.scorer import BATCH_ROWS, Scorer, neutral_log_odds

log = logging.getLogger(__name__)

BATCHES_JOINED = 8  # many small results, kept to the end, would fragment the threads' memory

Found = dict[str, NDArray[Any]]
Assessed = tuple[Found, Junctions, Junctions]  # columns, doubtful introns and their alternatives


@contextmanager
def open_scorer(
    sources: Sequence[TableInput],
    genome: FilePath,
    files: EvidenceFiles,
    model: IntronModel,
    adapt: bool = True,
    threads: int | None = None,
) -> Iterator[tuple[Scorer, Samples]]:
    """The introns of `sources`, and a scorer for them and for the junctions close to them."""
    from threadpoolctl import threadpool_limits

    with open_genome(genome) as opened:
        offsets = GenomeOffsets(opened)
        samples = load_samples(sources, opened)
        # The batches have a thread each, so the matrix products need no more.
        with open_evidence(files, samples.introns, offsets) as evidence, threadpool_limits(1, "blas"):
            if (samples.counts > 1).any():
                counted = replace(samples.introns, support=samples.counts)
                evidence = replace(evidence, samples=JunctionCounts.within(counted, offsets))
            scorer = Scorer(choose_model(model, samples, evidence, threads) if adapt else model, evidence)
            cautious = scorer.origin in (Origin.UNCHECKED, Origin.READS, Origin.NONE)
            log.log(logging.WARNING if cautious else logging.INFO, MESSAGES[scorer.origin])
            if unused := [f"--{kind}" for kind in files.kinds() if kind not in model.evidence_kinds()]:
                log.warning(
                    "the model was not trained on %s, so that evidence does not change the score; use "
                    "--features to see it",
                    " or ".join(unused),
                )
            yield scorer, samples


def spread(values: NDArray[Any], rows: Indexes, size: int) -> NDArray[Any]:
    """A column of `size` rows that is missing but at `rows`."""
    column = np.full(size, None, object) if values.dtype == object else np.full(size, np.nan)
    column[rows] = values
    return column


def _assess(investigator: Investigator, first: int) -> Assessed:
    scorer, introns = investigator.scorer, investigator.samples.introns[first : first + BATCH_ROWS]
    batch, size, evidence = scorer.prepare(introns), len(introns), scorer.evidence
    rows, features = batch.rows, scorer.features(batch)
    score, known = scorer.probabilities(features), np.full(size, np.nan)
    rejected = ~scorer.accepts(score)
    if evidence.reference:
        start, end, inside = evidence.offsets.place(introns.contig, introns.start, introns.end)
        known[inside] = evidence.reference.known(start[inside], end[inside], batch.introns.strand[inside])

    def of(some: Mask) -> FeatureColumns:
        return {name: values[some] for name, values in features.items()}

    informed = not EVIDENCE_NAMES.isdisjoint(features)
    found = {
        "score": spread(score, rows, size),
        "strand": batch.introns.strand,
        "motif": batch.motif,
        "known": known,
        "status": batch.status,
        "call": spread(np.array(["real", "artifact"], object)[rejected * 1], rows, size),
        "reason": spread(reasons(scorer, of(rejected)), rows[rejected], size),
        "log_odds": spread(scorer.log_odds(features) if informed else neutral_log_odds(score), rows, size),
    }
    # An annotated site close by is no ground for doubt in itself, since that is where real minor sites are.
    fair = scorer.probabilities(of(rejected), without=["annotated_site_nearby"])
    found["with_evidence"] = spread(neutral_log_odds(fair), rows[rejected], size)
    doubtful = rejected & (known[rows] != 1) & (scorer.origin is not Origin.UNCHECKED)
    doubtful[rejected] &= ~scorer.accepts(fair)
    return found, *investigator.investigate(
        first + rows[doubtful], batch.usable[doubtful], batch.windows[doubtful], of(doubtful)
    )


def _joined(parts: list[Assessed]) -> Assessed:
    found, doubtful, alternatives = zip(*parts, strict=True)
    columns = {name: np.concatenate([one[name] for one in found]) for name in found[0]}
    return columns, Junctions.concatenate(doubtful), Junctions.concatenate(alternatives)


def assess(scorer: Scorer, samples: Samples, threads: int | None) -> tuple[Found, Case]:
    """The columns that each intron has by itself, and all that its action depends on."""
    size, groups = len(samples.introns), []
    parts = map_batches(
        partial(_assess, Investigator(scorer, samples)), range(0, max(size, 1), BATCH_ROWS), threads
    )
    with progress("introns", size) as advance:
        while group := list(islice(parts, BATCHES_JOINED)):
            groups.append(_joined(group))
            advance(len(groups[-1][0]["score"]))
    found, doubtful, alternatives = _joined(groups)
    introns = replace(samples.introns, strand=found["strand"])
    log_odds = found.pop("log_odds"), found.pop("with_evidence")
    return found, Case(
        introns,
        samples.chains,
        *log_odds,
        found["known"] == 1,
        doubtful,
        alternatives,
        scorer.origin is Origin.READS,
    )
