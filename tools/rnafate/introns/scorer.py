"""A model, a genome and the evidence, open together: from introns to features and probabilities."""

import logging
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from rnafate.arrays import Floats, Indexes, Mask, Matrix, Texts
from rnafate.genomics.genome import BEYOND_CONTIG, CONTIG_MISSING
from rnafate.genomics.intron import Introns
from rnafate.genomics.offsets import ABSENT
from rnafate.introns.evidence.gather import EVIDENCE_NAMES, Evidence
from rnafate.introns.features.sequence import (
    COMPOSITION,
    FeatureColumns,
    composition_features,
    sequence_features,
)
from rnafate.introns.features.windows import (
    Windows,
    fetch_windows,
    flipped,
    has_known_motif,
    is_canonical,
    motifs,
)
from rnafate.introns.model import IntronModel, feature_matrix
from rnafate.introns.modes import REAL_SHARE, Origin
from rnafate.learn.predictor import logit

log = logging.getLogger(__name__)

BATCH_ROWS = 2048
OK, UNKNOWN_BASES, NO_MODEL = "ok", "unknown_bases", "no_model_fits"
SPIKE_IN = "SIRV"  # how the contigs of Lexogen's synthetic spike-ins are named, beside a real genome's


def neutral_log_odds(scores: Floats) -> Floats:
    """What the scores say, less the prior of REAL_SHARE."""
    return np.asarray(logit(scores, 1e-6) - np.log(REAL_SHARE / (1 - REAL_SHARE)))


@dataclass(frozen=True, eq=False)
class Batch:
    """Introns with their sequence. `usable` and `windows` hold only the rows whose status is ok."""

    introns: Introns  # as given, but with unknown strands taken from a canonical motif
    status: Texts
    motif: Texts  # on the plus strand where the strand stays unknown
    usable: Introns  # each on the strand on which it is scored
    windows: Windows

    @property
    def rows(self) -> Indexes:
        return np.flatnonzero(self.status == OK)


@dataclass(frozen=True, eq=False)
class Scorer:
    """Several threads may use it at once."""

    model: IntronModel
    evidence: Evidence

    @property
    def origin(self) -> Origin:
        """Where no model of the sequence fits, reads can still be used."""
        return (
            Origin.READS if self.model.origin is Origin.NONE and self.evidence.support else self.model.origin
        )

    def _unfit(self, introns: Introns) -> Mask:
        if self.origin in (Origin.READS, Origin.TRAINED, Origin.NONE):
            return np.full(len(introns), self.origin is Origin.NONE)
        names, codes = introns.contig_codes()
        return np.array([name.startswith(SPIKE_IN) for name in names], bool)[codes]

    def prepare(self, introns: Introns) -> Batch:
        offsets, status = self.evidence.offsets, np.full(len(introns), OK, object)
        inside = offsets.place(introns.contig, introns.start, introns.end)[2]
        status[~inside] = BEYOND_CONTIG
        status[offsets.numbers(introns.contig) == ABSENT] = CONTIG_MISSING
        placed = introns[inside]
        windows, shown, scored = (
            fetch_windows(placed, offsets.genome),
            introns.strand.copy(),
            placed.strand.copy(),
        )
        motif = np.full(len(introns), None, object)
        motif[inside] = motifs(windows)
        if len(unknown := np.flatnonzero(placed.strand == ".")):
            plus, minus = windows[unknown], flipped(windows[unknown])
            decided = is_canonical(plus) | is_canonical(minus)
            turn = is_canonical(minus)
            for model, rows in self.model.by_fold(placed[unknown]):
                turn[rows] |= ~decided[rows] & (
                    model.core_strength(minus[rows]) > model.core_strength(plus[rows])
                )
            windows[unknown[turn]], scored[unknown] = minus[turn], np.where(turn, "-", "+")
            told = np.flatnonzero(inside)[unknown[decided]]
            shown[told], motif[told] = scored[unknown[decided]], motifs(windows[unknown[decided]])
        readable = has_known_motif(windows)
        status[np.flatnonzero(inside)[~readable]] = UNKNOWN_BASES
        if (unfit := readable & self._unfit(placed)).any():
            status[np.flatnonzero(inside)[unfit]], readable = NO_MODEL, readable & ~unfit
        usable = replace(placed, strand=scored)[readable]
        return Batch(replace(introns, strand=shown), status, motif, usable, windows[readable])

    def features(self, batch: Batch, everything: bool = False) -> FeatureColumns:
        """Of the usable rows. Slow features that the model does not use come only with `everything`."""
        introns = batch.usable
        features: FeatureColumns = {}
        for model, rows in self.model.by_fold(introns):
            found = sequence_features(model, batch.windows[rows], (introns.end - introns.start)[rows])
            for name, values in found.items():
                features.setdefault(name, np.empty(len(introns), values.dtype))[rows] = values
        if everything or set(COMPOSITION) & set(self.model.predictor.features):
            features |= composition_features(introns, self.evidence.offsets.genome)
        evidence = self.evidence if everything else self.evidence.only(self.model.evidence_kinds())
        return features | evidence.features(introns, batch.windows)

    def matrix(self, features: FeatureColumns) -> Matrix:
        """What `model.predictor` sees."""
        return feature_matrix(features, self.model.predictor.features)

    def probabilities(self, features: FeatureColumns, without: Collection[str] = ()) -> Floats:
        rest = {name: values for name, values in features.items() if name not in without}
        return self.model.predictor.predict(self.matrix(rest))[:, 0]

    def log_odds(self, features: FeatureColumns) -> Floats:
        """From the sequence alone. Zero is as typical of artifacts as of real introns."""
        return neutral_log_odds(self.probabilities(features, without=EVIDENCE_NAMES))

    def accepts(self, probabilities: Floats) -> Mask:
        return np.asarray(probabilities >= self.model.predictor.thresholds[0])
