"""For rejected introns: a likelier junction close by, and the chief reason."""

import numpy as np

from rnafate.arrays import Floats, Integers, Texts
from rnafate.genomics.intron import Introns
from rnafate.introns.features.sequence import NEARBY, FeatureColumns
from rnafate.introns.features.windows import ACCEPTOR, DONOR, Windows, around, flipped
from rnafate.introns.scorer import Scorer

LEAST_CORE = -3.0  # a proposal with a weaker site is hardly ever accepted, and scoring it takes time
LONG_DIRECT_REPEAT = 8  # SQANTI3's length for a template switch
SIMILAR_FLANKS = 0.7
HIGH_COPY = 0.3
SHORT = 60

EVIDENCE_REASONS = {
    "read_support": "little read support",
    "better_neighbour": "better-supported neighbour",
    "donor_repeat": "in a repeat",
    "acceptor_repeat": "in a repeat",
    "annotated_site_nearby": "near an annotated site",
    "antisense_exon": "antisense exon",
    **{
        f"{site}_{track}": "not conserved"
        for site in ("donor", "acceptor")
        for track in ("phylop", "phastcons")
    },
    "donor_maxentscan": "weak donor",
    "acceptor_maxentscan": "weak acceptor",
}


def _moved(introns: Introns, moves: Integers, strand: Texts | None = None) -> Introns:
    strands = introns.strand if strand is None else strand
    return Introns.of(introns.contig, introns.start + moves[:, 0], introns.end + moves[:, 1], strands)


def _strongest_sites(scorer: Scorer, introns: Introns, windows: Windows, turn: bool) -> Introns:
    """The best GT and AG close by, on the same strand or the other; unmoved where they are too weak."""
    near, sites = around(windows, -3 * NEARBY, 3 * NEARBY), scorer.model.sequence
    near, minus = (flipped(near) if turn else near), (introns.strand == "-") ^ turn
    donor, donor_move = sites.donor.strongest(near[:, DONOR], -NEARBY, NEARBY)
    acceptor, acceptor_move = sites.acceptor.strongest(near[:, ACCEPTOR], -NEARBY, NEARBY)
    moves, plausible = np.column_stack([donor_move, acceptor_move]), np.minimum(donor, acceptor) >= LEAST_CORE
    moves = np.where(minus[:, None], -moves[:, ::-1], moves) * plausible[:, None]
    return _moved(introns, moves, np.where(plausible, np.where(minus, "-", "+"), introns.strand))


def _proposals(scorer: Scorer, introns: Introns, windows: Windows) -> list[Introns]:
    """Each list has one junction for each intron: the intron itself where there is nothing to propose."""
    evidence = scorer.evidence
    proposals = [_strongest_sites(scorer, introns, windows, turn) for turn in (False, True)]
    start, end, _ = evidence.offsets.place(introns.contig, introns.start, introns.end)
    if evidence.support:
        own, best, moves = evidence.support.look_up(start, end, introns.strand)
        proposals.append(
            _moved(introns, moves * (best > own)[:, None], np.where(best > own, ".", introns.strand))
        )
    if evidence.reference:
        moves = evidence.reference.moves(start, end, introns.strand)
        proposals.append(_moved(introns, moves * (abs(moves) <= NEARBY)))
    return proposals


def alternatives(scorer: Scorer, introns: Introns, windows: Windows) -> tuple[Texts, Texts]:
    """The coordinates and the strand of the best accepted junction within NEARBY of both ends, or None."""
    names, strands = np.full((2, len(introns)), None, object)
    best = np.zeros(len(introns))
    for proposal in _proposals(scorer, introns, windows):
        differs = (
            (proposal.start != introns.start)
            | (proposal.end != introns.end)
            | (proposal.strand != introns.strand)
        )
        rows = np.flatnonzero(differs & (proposal.start < proposal.end))
        batch = scorer.prepare(proposal[rows])
        rows, score = rows[batch.rows], scorer.probabilities(scorer.features(batch))
        wins = scorer.accepts(score) & (score > best[rows])
        winners = batch.usable[wins]
        best[rows[wins]], names[rows[wins]], strands[rows[wins]] = (
            score[wins],
            winners.coordinates(),
            winners.strand,
        )
    return names, strands


def _evidence_reasons(scorer: Scorer, features: FeatureColumns) -> Texts:
    """The piece of evidence without which each intron would score highest, if without all it would pass."""
    predictor, matrix = scorer.model.predictor, scorer.matrix(features)
    given = [name for name in predictor.features if name in EVIDENCE_REASONS and name in features]

    def without(names: list[str]) -> Floats:
        blanked = np.where(np.isin(predictor.features, names), np.float32(np.nan), matrix)
        return predictor.predict(blanked)[:, 0]

    reasons = np.full(len(matrix), None, object)
    if given:
        decisive = scorer.accepts(without(given))
        matrix = matrix[decisive]
        worst = np.argmax([without([name]) for name in given], axis=0)
        reasons[decisive] = np.array([EVIDENCE_REASONS[name] for name in given], object)[worst]
    return reasons


def reasons(scorer: Scorer, introns: Introns, features: FeatureColumns, alternative_strands: Texts) -> Texts:
    """The first that applies, from the most specific to the least."""
    donor, acceptor = features["donor_strength"], features["acceptor_strength"]
    has_alternative, evidence = alternative_strands.astype(bool), _evidence_reasons(scorer, features)
    high_copy = np.maximum(features["donor_high_copy"], features["acceptor_high_copy"])
    rules = [
        (has_alternative & (alternative_strands != introns.strand) & (introns.strand != "."), "wrong strand"),
        (has_alternative, "shifted splice site"),
        (features["noncanonical"], "non-canonical motif"),
        (evidence.astype(bool), evidence),
        (features["flank_similarity"] >= SIMILAR_FLANKS, "similar flanks"),
        (features["direct_repeat"] >= LONG_DIRECT_REPEAT, "direct repeat"),
        (high_copy >= HIGH_COPY, "in a repeat"),
        (features["length"] < SHORT, "very short"),
        (np.maximum(donor, acceptor) < 0, "weak splice sites"),
        (features["gc_ag"] | features["at_ac"], "rare motif"),
        (donor < acceptor, "weak donor"),
    ]
    chosen = np.full(len(introns), "weak acceptor", object)
    for applies, reason in reversed(rules):
        chosen = np.where(applies, np.asarray(reason, object), chosen)
    return chosen
