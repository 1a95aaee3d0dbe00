"""A model, a genome and the evidence, open together: from introns to features and probabilities."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np

from rnafate.arrays import Floats, Indexes, Mask, Matrix, Texts
from rnafate.formats.genome import open_genome
from rnafate.formats.streams import FilePath
from rnafate.genomics.genome import BEYOND_CONTIG, CONTIG_MISSING
from rnafate.genomics.intron import Introns
from rnafate.genomics.offsets import ABSENT, GenomeOffsets
from rnafate.genomics.splice_motifs import check_assembly
from rnafate.introns.evidence.gather import Evidence, EvidenceFiles, open_evidence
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

log = logging.getLogger(__name__)

OK, UNKNOWN_BASES = "ok", "unknown_bases"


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
            strength = self.model.sequence.core_strength
            turn = np.where(decided, is_canonical(minus), strength(minus) > strength(plus))
            windows[unknown[turn]], scored[unknown] = minus[turn], np.where(turn, "-", "+")
            rows = np.flatnonzero(inside)[unknown[decided]]
            shown[rows], motif[rows] = scored[unknown[decided]], motifs(windows[unknown[decided]])
        readable = has_known_motif(windows)
        status[np.flatnonzero(inside)[~readable]] = UNKNOWN_BASES
        usable = replace(placed, strand=scored)[readable]
        return Batch(replace(introns, strand=shown), status, motif, usable, windows[readable])

    def features(self, batch: Batch, everything: bool = False) -> FeatureColumns:
        """Of the usable rows. Slow features that the model does not use come only with `everything`."""
        introns = batch.usable
        features = sequence_features(self.model.sequence, batch.windows, introns.end - introns.start)
        if everything or set(COMPOSITION) & set(self.model.predictor.features):
            features |= composition_features(introns, self.evidence.offsets.genome)
        evidence = self.evidence if everything else self.evidence.only(self.model.evidence_kinds())
        return features | evidence.features(introns, batch.windows)

    def matrix(self, features: FeatureColumns) -> Matrix:
        """What `model.predictor` sees."""
        return feature_matrix(features, self.model.predictor.features)

    def probabilities(self, features: FeatureColumns) -> Floats:
        return self.model.predictor.predict(self.matrix(features))[:, 0]

    def accepts(self, probabilities: Floats) -> Mask:
        return np.asarray(probabilities >= self.model.predictor.thresholds[0])


@contextmanager
def open_scorer(
    introns: Introns, source: object, genome: FilePath, files: EvidenceFiles, model: IntronModel
) -> Iterator[Scorer]:
    """A scorer for `introns`, which came from `source`, and for the junctions close to them."""
    with open_genome(genome) as opened:
        check_assembly(introns, opened, source)
        with open_evidence(files, introns, GenomeOffsets(opened)) as evidence:
            if unused := [f"--{kind}" for kind in files.kinds() if kind not in model.evidence_kinds()]:
                log.warning(
                    "the model was not trained on %s: it shows with --features but does not move the score",
                    " or ".join(unused),
                )
            yield Scorer(model, evidence)
