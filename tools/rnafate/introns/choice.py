"""Choose the model for a genome: the human one, one adapted to it, or none."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from rnafate.genomics.genome import Genome
from rnafate.genomics.intron import REAL, Introns
from rnafate.introns.evidence.gather import Evidence
from rnafate.introns.model import ALL_MODES, ANY_SPECIES, IntronModel, fold_tables, load_intron_model
from rnafate.introns.modes import Origin
from rnafate.introns.samples import Samples
from rnafate.introns.scorer import Scorer
from rnafate.learn.linear import Linear
from rnafate.learn.predictor import Predictor
from rnafate.sequence.bases import reverse_complement
from rnafate.wording import counted

log = logging.getLogger(__name__)

# Alu elements are a tenth of a primate's genome, and no other's has these two stretches of them.
ALU_WORDS = (b"CTGTAATCCCAGCACTTTGG", b"GGAGGCTGAGGCAGGAGAAT")
PIECE_BASES, MOST_PIECES, ENOUGH_BASES, PIECES_WITH_ALU = 10_000, 4_000, 2_000_000, 4
LEAST_AUROC = 0.85  # of real against chance sites. The species tried reach 0.91 to 0.98, and SIRV 0.63.
LEAST_GAIN = 0.1  # the share of the human model's wrongly ranked sites that adapting must mend
SHORT, MOST_SHORT = 65, 0.1  # nt, and the share of shorter introns; in human it is under 0.01
LEAST_ACCEPTED = 0.85  # of GT-AG introns that are too few to adapt to, for the human model to be trusted

# Set by hand. A canonical intron passes with six reads, unless a junction close by has more.
READS_ONLY = {"noncanonical": -5.0, "read_support": 0.7, "better_neighbour": -1.0}
READS_ONLY_LOG_ODDS = 1.0

MESSAGES = {
    Origin.HUMAN: "using the human model",
    Origin.UNCHECKED: "the human model may not fit this genome, and there are too few introns to adapt it, "
    "so nothing will be corrected or removed; give a reference with --annotation",
    Origin.REFERENCE: "using a model adapted to the reference annotation's introns",
    Origin.INPUT: "using a model adapted to the input's own introns",
    Origin.READS: "no model fits these splice sites, so only the motif and the reads decide the score",
    Origin.NONE: "no model fits these splice sites, which look like any other GT and AG (as in synthetic "
    "spike-ins), so nothing is scored, corrected or removed; give --junctions to score them by read "
    "support",
    Origin.TRAINED: "using the model that was given",
}


def _pieces(genome: Genome) -> Iterator[bytes]:
    """From all over the genome, in an order that lets a search stop early."""
    contigs, ends = list(genome.lengths), np.cumsum(list(genome.lengths.values()))
    starts = np.arange(0, ends[-1] if contigs else 0, PIECE_BASES)
    for at in np.random.default_rng(0).choice(starts, min(MOST_PIECES, len(starts)), replace=False).tolist():
        contig = contigs[number := int(np.searchsorted(ends, at, "right"))]
        start = at - int(ends[number]) + genome.lengths[contig]
        yield genome.fetch(contig, start, start + PIECE_BASES).upper()


def is_primate(genome: Genome) -> bool:
    words, with_alu, bases = (*ALU_WORDS, *map(reverse_complement, ALU_WORDS)), 0, 0
    for piece in _pieces(genome):
        with_alu += any(word in piece for word in words)
        bases += len(piece) - piece.count(b"N")
        if with_alu == PIECES_WITH_ALU or bases >= ENOUGH_BASES:
            break
    return with_alu == PIECES_WITH_ALU


def _reads_only() -> Predictor:
    weights = np.array(list(READS_ONLY.values()), np.float32)
    term = Linear(np.full_like(weights, -10), 0 * weights, np.full_like(weights, 10), weights[None])
    one = np.ones(1)
    return Predictor(tuple(READS_ONLY), (REAL,), (term,), READS_ONLY_LOG_ODDS * one, one, 0 * one, one / 2)


def settled(
    human: IntronModel, origin: Origin, predictor: Predictor | None = None, **changes: Any
) -> IntronModel:
    """A model that is used as it is. `changes` are to the human model's file."""
    stored = human.stored
    settings = {**stored.settings, **changes.pop("settings", {}), "origin": origin.value}
    predictors = {ALL_MODES: predictor or stored.predictors[ALL_MODES]}
    return load_intron_model(replace(stored, predictors=predictors, settings=settings, **changes), human.mode)


def _accepts_most(human: IntronModel, introns: Introns, evidence: Evidence) -> bool:
    scorer = Scorer(human, Evidence(evidence.offsets))
    accepted = scorer.accepts(scorer.probabilities(scorer.features(scorer.prepare(introns))))
    return bool(len(accepted) and accepted.mean() >= LEAST_ACCEPTED)


def choose_model(
    human: IntronModel, samples: Samples, evidence: Evidence, threads: int | None
) -> IntronModel:
    """A model that a user trained or saved is returned as it is."""
    if ANY_SPECIES not in human.stored.predictors:
        return human
    if is_primate(evidence.offsets.genome):
        return settled(human, Origin.HUMAN)
    from rnafate.introns.training.adapt import adapt, usual_introns

    sources = {Origin.INPUT: (samples.introns, samples.holders)}
    if reference := evidence.reference:
        sources = {Origin.REFERENCE: (reference.introns, np.ones(len(reference.introns)))} | sources
    for origin, (introns, holders) in sources.items():
        usual = usual_introns(introns, holders, evidence.offsets)
        if not (found := adapt(human.sequences[0], usual, introns, evidence.offsets, threads)):
            continue
        log.info(
            "on the splice sites of %s, the AUROC is %.3f with the human model and %.3f once it is adapted",
            *(counted(found.introns, "intron"), found.auroc_before, found.auroc),
        )
        if max(found.auroc, found.auroc_before) < LEAST_AUROC:
            return settled(human, Origin.NONE, _reads_only(), metrics={})
        no_gain = 1 - found.auroc > (1 - LEAST_GAIN) * (1 - found.auroc_before)
        if no_gain and np.mean(usual.end - usual.start < SHORT) <= MOST_SHORT:
            return settled(human, Origin.HUMAN)
        return settled(
            human,
            origin,
            human.stored.predictors[ANY_SPECIES],
            tables=fold_tables(found.sequences),
            settings={"folds": len(found.sequences)},
            metrics={"splice sites": {REAL: {"positives": found.introns, "auroc": found.auroc}}},
        )
    return settled(human, Origin.HUMAN if _accepts_most(human, usual, evidence) else Origin.UNCHECKED)
