"""Which RNAs the bundled model does not apply to."""

import numpy as np

from rnafate.arrays import Floats, Mask, Texts
from rnafate.formats.tables.features import FeatureBatch
from rnafate.genomics.contigs import contig_key
from rnafate.learn.predictor import Predictor
from rnafate.localization.features.composition import SMOOTHING, kmer_descriptions
from rnafate.sequence.tail import tail_start

CHECKS = ("antisense", "unlike_real_rna", "mitochondrial")  # the labels of the model that judges this
SHORTEST = 200  # known bases; no RNA that the model learned from is much shorter
SHORTEST_NONCODING = 350  # small nuclear and nucleolar RNAs stay below this
FEWEST_KMERS = 45  # an RNA's 5-mers, each counted by how common it is; a real one has hundreds


def _effective_kmers(batch: FeatureBatch) -> Floats:
    """How many equally common 5-mers would repeat as often as the RNA's do."""
    first, total = batch.names.index("rna:AAAAA"), batch.records["length"][:, None].astype(np.float32)
    names = kmer_descriptions("rna", (5,))
    in_order = batch.names[first : first + len(names)] == list(names)
    shares = batch.matrix[
        :, slice(first, first + len(names)) if in_order else list(map(batch.names.index, names))
    ]
    counts = shares * (total + SMOOTHING[5]) - SMOOTHING[5] / len(names)
    return np.asarray(np.square(counts.sum(axis=1)) / np.maximum(np.square(counts).sum(axis=1), 1), float)


def judge(batch: FeatureBatch, checks: Predictor) -> tuple[Texts, Mask]:
    """Each record's caution or None, and whether it comes from the mitochondrial genome.

    A chromosome's name says which those are. Without one, the base composition shows it.
    """
    probabilities = checks.predict_by_name(batch.matrix, batch.names)
    antisense, unlike, mitochondrial = (probabilities >= checks.thresholds).T
    known, unstranded = batch.records["length"].copy(), np.zeros(len(batch), bool)
    mitochondrial = mitochondrial & (known >= SHORTEST)
    for row, transcript in enumerate(() if batch.transcripts is None else batch.transcripts):
        body = transcript.sequence[: tail_start(transcript.sequence)]
        known[row] = len(body) - body.count(b"N") if b"N" in body else len(body)
        if structure := transcript.structure:
            contig, unstranded[row] = contig_key(structure.contig), structure.strand == "."
            if contig.isdigit() or contig in ("X", "Y", "MT"):
                mitochondrial[row] = contig == "MT"
    rules = {
        "too_short": known < np.where(batch.records["rna_type"] == "mrna", SHORTEST, SHORTEST_NONCODING),
        "low_complexity": _effective_kmers(batch) < FEWEST_KMERS,
        "strand_unknown": unstranded,
        "antisense": antisense,
        "unlike_real_rna": unlike,
    }
    scored = batch.records["status"] == "ok"
    mitochondrial &= scored
    cautions = np.select(list(rules.values()), list(rules), "").astype(object)
    cautions[(cautions == "") | ~scored | mitochondrial] = None
    return cautions, mitochondrial
