"""Weigh each doubtful intron against what else it could be, in the light of its transcripts.

Each hypothesis has log-odds against the intron being real, which are a weighted sum of the terms below.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Indexes, Mask, Texts
from rnafate.genomics.intron import CORRECT, KEEP, REMOVE, Introns
from rnafate.introns.repair.alternatives import best_of_each
from rnafate.introns.repair.hypotheses import Junctions
from rnafate.introns.repair.prior import prior_factor
from rnafate.introns.samples import Chains

Term = tuple[str, NDArray[Any]]
Terms = dict[str, NDArray[Any]]

MOST_VOTE, MOST_VOTES = 8, 12  # log-odds for a strand: from one intron, and from a transcript's others
MOST_HOLDERS = 50
# Set by hand. They choose among the alternatives, and never make an intron likelier to be wrong.
ANNOTATED_BONUS, READS_BONUS = 2.0, 1.0  # the latter for each e-fold


@dataclass(frozen=True, eq=False)
class Case:
    """All introns of the input, the doubtful ones among them, and the alternatives of those."""

    introns: Introns  # on the strand that the input or the motif gives, if any
    chains: Chains
    log_odds: Floats  # of each, from the sequence alone; NaN if it was not scored
    with_evidence: Floats  # the same with the evidence; NaN unless it is doubtful
    known: Mask  # whether the reference holds it
    doubtful: Junctions
    alternatives: Junctions
    weigh_all_reads: bool  # where there is nothing else to go by

    @cached_property
    def owner(self) -> Indexes:
        """Each alternative's place among the doubtful."""
        return np.searchsorted(self.doubtful.row, self.alternatives.row)

    @cached_property
    def flips(self) -> Mask:
        stated = self.introns.strand[self.alternatives.row]
        return np.asarray((stated != ".") & (stated != self.alternatives.places.strand))


@dataclass(frozen=True, eq=False)
class Verdicts:
    """One for each intron of the input."""

    action: Texts
    confidence: Floats  # that the action is right
    alternative: Texts
    flipped: Mask


def _strand_votes(case: Case) -> Floats:
    """For each alternative: what the other introns say for its strand, in the transcript most against it."""
    size, own, others = len(case.introns), case.doubtful, case.alternatives
    best = np.full((2, size), -float(MOST_VOTE))
    best[(case.introns.strand == "-") * 1, np.arange(size)] = np.fmax(case.log_odds, -MOST_VOTE)
    best[:, own.row] = -MOST_VOTE
    for some in own, others:
        usable = ~some.by_reads_only
        np.maximum.at(
            best, ((some.places.strand == "-")[usable] * 1, some.row[usable]), some.log_odds[usable]
        )
    for_plus = case.chains.sum_of_others(np.clip(best[0] - best[1], -MOST_VOTE, MOST_VOTE))
    votes = np.array([-case.chains.highest(sign * for_plus, size) for sign in (-1, 1)])
    return np.asarray(votes[(others.places.strand == "-") * 1, others.row].clip(-MOST_VOTES, MOST_VOTES))


def _frame_terms(junctions: Junctions) -> Terms:
    return {
        "open_frame": np.maximum(junctions.frame.sum(axis=1, dtype=np.float32) - 200, 0) / 100,
        "open_both_sides": np.maximum(junctions.frame.min(axis=1) - 60, 0) / np.float32(100),
    }


def _own_terms(case: Case) -> Terms:
    """Of each doubtful intron."""
    own, chains, size = case.doubtful, case.chains, len(case.introns)
    others = chains.sum_of_others(np.ones(size))
    company = chains.sum_of_others(np.nan_to_num(case.log_odds).clip(-4, 4)) / np.maximum(others, 1)
    return {
        "constant": np.ones(len(own.row), bool),
        "own_score": case.with_evidence[own.row].clip(-10, None).astype(np.float32),
        "own_rare_motif": own.motif == 1,
        "own_noncanonical": own.motif == 2,
        "own_holders": np.log(np.maximum(own.holders, own.sure_reads).clip(1, MOST_HOLDERS)),
        "company": chains.highest(company, size)[own.row].astype(np.float32),
    }


def terms_of(case: Case) -> tuple[Iterator[Term], Iterator[Term]]:
    """Those of each alternative, and those of each doubtful intron's being no intron at all."""
    own, others, owner = case.doubtful, case.alternatives, case.owner
    shared, frame, votes = _own_terms(case), _frame_terms(own), _strand_votes(case)
    moves = np.array(
        [others.places.start - own.places.start[owner], others.places.end - own.places.end[owner]], np.int16
    )
    holders = np.max(
        [
            others.holders,
            others.known,
            others.deep_reads > own.deep_reads[owner],
            others.reads * case.weigh_all_reads,
        ],
        axis=0,
    )
    both = {name: values[owner] for name, values in shared.items()} | {
        "score": others.log_odds.clip(-10, 4),
        "stronger_sites": (others.sites - own.sites[owner]).clip(-15, 15),
        "rare_motif": others.motif > 0,
        "distance": np.log1p(abs(moves).max(axis=0)),
        "attested": holders > 0,
        "holders": np.log(holders.clip(1, MOST_HOLDERS)),
    }
    shift = both | {
        "both_ends": moves.all(axis=0),
        "slides": moves[0] == moves[1],
        "whole_codons": (moves[0] - moves[1]) % 3 == 0,
        "attested_tandem": (holders > 0) & (own.motif[owner] == 0),
        **{name: values - frame[name][owner] for name, values in _frame_terms(others).items()},
    }
    flip = both | {"unmoved": ~moves.any(axis=0), "votes_for": np.maximum(votes, 0)}
    kinds = ("shift", shift, ~case.flips), ("flip", flip, case.flips)
    terms = (
        (f"{kind}.{name}", values * applies) for kind, some, applies in kinds for name, values in some.items()
    )
    false = ((f"false.{name}", values) for name, values in (shared | frame).items())
    return chain(terms, [("votes_against", np.minimum(votes, 0))]), false


def _whole_flips(case: Case, flipped: Mask) -> Mask:
    """Whether each intron is in a transcript whose introns all flip, or in none."""
    holdouts = case.chains.sum_of_others((~flipped).astype(float))
    return np.asarray(case.chains.highest(-holdouts, len(flipped)) == 0)


def _odds_against(case: Case, odds: Floats, false_odds: Floats) -> Floats:
    """Of each doubtful intron's being wrong in any way."""
    counted = case.weigh_all_reads | ~case.alternatives.by_reads_only
    return false_odds + np.bincount(case.owner, odds * counted, len(false_odds))


def _verdicts(case: Case, odds: Floats, false_odds: Floats) -> Verdicts:
    others, owner, rows, size = case.alternatives, case.owner, case.doubtful.row, len(case.introns)
    against = _odds_against(case, odds, false_odds)
    wrong = against / (1 + against)
    odds = odds * np.exp(ANNOTATED_BONUS * others.known + READS_BONUS * np.log1p(others.reads))
    right = odds * (wrong / (false_odds + np.bincount(owner, odds, len(rows))))[owner]
    best = best_of_each(owner, right)
    best = best[right[best] > 0.5]
    flipped = np.isin(np.arange(size), others.row[best[case.flips[best]]])
    best = best[~case.flips[best] | _whole_flips(case, flipped)[others.row[best]]]

    action, confidence = np.full(size, KEEP, object), np.full(size, np.nan)
    action[rows[wrong > 0.5]], confidence[rows] = REMOVE, np.maximum(wrong, 1 - wrong)
    alternative, corrected = np.full(size, None, object), others.row[best]
    action[corrected], confidence[corrected] = CORRECT, right[best]
    alternative[corrected] = others.places[best].coordinates()
    return Verdicts(action, confidence, alternative, flipped)


def _prior_factor(case: Case, odds: Floats, false_odds: Floats) -> float:
    """From the canonical introns that no reference vouches for. The others are seldom in doubt."""
    if case.weigh_all_reads:
        return 1.0
    against, canonical = _odds_against(case, odds, false_odds), case.doubtful.motif < 2
    judged = np.count_nonzero(~np.isnan(case.log_odds) & ~case.known) - np.count_nonzero(~canonical)
    return prior_factor(against[canonical], int(judged))


def judge(case: Case, weights: Mapping[str, float]) -> Verdicts:
    """An intron is corrected or removed only where that is likelier right than wrong."""
    odds, false_odds = (
        np.exp(sum(weights[name] * values for name, values in terms)) for terms in terms_of(case)
    )
    factor = _prior_factor(case, odds, false_odds)
    odds, false_odds = odds * factor, false_odds * factor
    # No intron may be moved onto one that goes itself.
    first = _verdicts(case, odds, false_odds)
    going = case.doubtful.key[first.action[case.doubtful.row] != KEEP]
    return _verdicts(case, odds * ~np.isin(case.alternatives.key, going), false_odds)
