"""Fit the weights of `rnafate.introns.repair.judge`, on annotations into which mistakes were put."""

import tempfile
from collections import defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path

import mistakes
import numpy as np
from genomes import GENOMES
from scipy.optimize import minimize

from rnafate.formats.annotation.read import read_structures
from rnafate.formats.genome import open_genome
from rnafate.introns.assessment import assess, open_scorer
from rnafate.introns.evidence.gather import NO_EVIDENCE
from rnafate.introns.model import load_intron_model
from rnafate.introns.repair.judge import terms_of

# Set by hand: the share of spliced transcripts with each mistake. They are the judgement's prior.
MISTAKES = {
    partial(mistakes.moved_site, least=1, most=18): 0.3,
    mistakes.moved_intron: 0.02,
    mistakes.wrong_strand: 0.02,
    mistakes.false_intron: 0.03,
}
BESIDE_THE_TRUTH = 0.25  # so often the true transcript is in the assembly as well
RECURRING = 0.15  # so often another isoform with the same intron has the same mistake
NONCANONICAL_WEIGHT = 0.2  # most annotated introns with no canonical motif are the annotation's own errors
PENALTY = 2.0


def _place(transcript, span):
    return f"{transcript.contig}:{span[0] + 1}-{span[1]}:{transcript.strand}"


def assembly_with_mistakes(transcripts, genome, random):
    """The transcripts, and for each false intron the true one that it stands for, or None."""
    assembly, truth, made = [], {}, defaultdict(list)
    for one in transcripts:
        kind = random.choice([*MISTAKES, None], p=[*MISTAKES.values(), 1 - sum(MISTAKES.values())])
        wrong = kind and kind(one, genome, random)
        earlier = [made[_place(one, span)] for span in one.introns]
        if not wrong and any(earlier):
            spans = [
                some[0] if some and random.random() < RECURRING else span
                for some, span in zip(earlier, one.introns, strict=True)
            ]
            assembly.append(mistakes.with_introns(one, spans) or one)
            continue
        assembly += [one] if not wrong or random.random() < BESIDE_THE_TRUTH else []
        if wrong:
            assembly.append(replace(wrong, id=f"{one.id}.wrong"))
            truth |= {_place(wrong, span): None for span in wrong.introns}
        if wrong and kind is not mistakes.false_intron:
            for span, true in zip(wrong.introns, one.introns, strict=True):
                truth[_place(wrong, span)] = _place(one, true)
                made[_place(one, true)] += [span] * (span != true and wrong.strand == one.strand)
    real = {_place(one, span) for one in transcripts for span in one.introns}
    return assembly, {place: true for place, true in truth.items() if place not in real}


def judged_examples(job):
    """Names, terms, intron and truth of each hypothesis; and each doubtful intron's weight."""
    name, model = job
    fasta, annotation = GENOMES[name]
    with open_genome(fasta) as genome, tempfile.TemporaryDirectory() as folder:
        spliced = [one for one in read_structures(annotation) if one.introns]
        assembly, truth = assembly_with_mistakes(spliced, genome, np.random.default_rng(0))
        path = mistakes.write_bed12(assembly, Path(folder, "assembly.bed"))
        with open_scorer([path], fasta, NO_EVIDENCE, load_intron_model(model), threads=1) as opened:
            case = assess(*opened, threads=1)[1]
    own, owner, (others, false) = case.doubtful.places.coordinates(), case.owner, map(dict, terms_of(case))
    is_wrong = np.array([place in truth for place in own])
    hits = np.array(
        [
            truth.get(own[at]) == place
            for at, place in zip(owner, case.alternatives.places.coordinates(), strict=True)
        ]
    )
    matrix = np.zeros((len(owner) + len(own), len(others) + len(false)))
    matrix[: len(owner), : len(others)] = np.column_stack(list(others.values()))
    matrix[len(owner) :, len(others) :] = np.column_stack(list(false.values()))
    holds = np.append(hits, is_wrong & (np.bincount(owner, hits, len(own)) == 0))
    weights = np.where(~is_wrong & (case.doubtful.motif == 2), NONCANONICAL_WEIGHT, 1)
    return [*others, *false], matrix, np.append(owner, np.arange(len(own))), holds, weights


def fit_judgement(examples):
    """A conditional logit, in which the intron's being real has log-odds of zero."""
    names = examples[0][0]

    def loss(slopes):
        cost, gradient = PENALTY * slopes @ slopes / 2, PENALTY * slopes
        for _, matrix, owner, holds, weights in examples:
            odds = np.exp(log_odds := (matrix @ slopes).clip(-300, 300))
            total = 1 + np.bincount(owner, odds)
            cost += weights @ np.log(total) - log_odds[holds].sum()
            gradient += (odds * (weights / total)[owner] - holds) @ matrix
        return cost, gradient

    # What speaks for an intron must never count against it.
    bounds = [(None, 0 if name.endswith(("own_score", "own_holders")) else None) for name in names]
    slopes = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return dict(zip(names, slopes.round(4).tolist(), strict=True))
