"""Decide whether an RNA is coding, and cut it into 5' UTR, CDS and 3' UTR."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from rnafate.arrays import Span
from rnafate.bundled import CODING_MODEL
from rnafate.errors import UsageError
from rnafate.genomics.transcript import Transcript
from rnafate.learn.model_file import load_model
from rnafate.learn.predictor import Predictor
from rnafate.localization.features.block import Block
from rnafate.localization.features.composition import lengths
from rnafate.localization.features.protein import Proteins, codon_use
from rnafate.sequence.batch import SequenceBatch
from rnafate.sequence.orfs import longest_orfs
from rnafate.sequence.tail import tail_start

SEGMENTS = ("utr5", "cds", "utr3")
STOPS = (b"TAA", b"TAG", b"TGA")
STATED_CODING = {"auto": None, "mrna": True, "noncoding": False}


def coding_features(sequences: Sequence[bytes], orfs: Sequence[Span]) -> Block:
    """What the bundled model `coding` judges by: the size of the longest ORF, and its codons."""
    blocks = [lengths(orfs, SequenceBatch(sequences)), *codon_use(Proteins(sequences, orfs))]
    descriptions = {name: words for block in blocks for name, words in block.descriptions.items()}
    return Block(descriptions, np.concatenate([block.values for block in blocks], axis=1, dtype=np.float32))


@cache
def _coding_predictor() -> Predictor:
    return load_model(CODING_MODEL, "coding").predictors["sequence"]


def _look_coding(sequences: Sequence[bytes], orfs: Sequence[Span]) -> list[bool]:
    if not sequences:
        return []
    features, predictor = coding_features(sequences, orfs), _coding_predictor()
    probabilities = predictor.predict_by_name(features.values, list(features.descriptions))
    return list((probabilities[:, 0] >= predictor.thresholds[0]).tolist())


def stated_coding(rna_type: str) -> bool | None:
    if rna_type not in STATED_CODING:
        raise UsageError(f"the RNA type should be one of {', '.join(STATED_CODING)}, not {rna_type!r}")
    return STATED_CODING[rna_type]


def with_cds(transcripts: Sequence[Transcript], rna_type: str = "auto") -> list[Transcript]:
    """The transcripts with `coding` decided, and with the longest ORF as `cds` where none was stated.

    A noncoding RNA gets its ORF too, for the default recipe; `segment_spans` passes over it. Call
    this before masking parts of a transcript, so that the mask does not move the frame.
    """
    frames, stated = reading_frames(transcripts), stated_coding(rna_type)
    coding = [transcript.coding if stated is None else stated for transcript in transcripts]
    open_rows = [row for row, known in enumerate(coding) if known is None]
    judged = _look_coding(
        [transcripts[row].sequence for row in open_rows], [frames[row] for row in open_rows]
    )
    for row, verdict in zip(open_rows, judged, strict=True):
        coding[row] = verdict
    return [
        transcript
        if (transcript.cds, transcript.coding) == (frame, known)
        else replace(transcript, cds=frame, coding=known)
        for transcript, frame, known in zip(transcripts, frames, coding, strict=True)
    ]


def segment_spans(transcript: Transcript) -> dict[str, Span]:
    """Where each of KMER_REGIONS lies after `with_cds`. A noncoding RNA is all 3' UTR."""
    length = len(transcript.sequence)
    start, end = transcript.cds if transcript.coding and transcript.cds else (0, 0)
    return {
        "rna": (0, length),
        "utr5": (0, start),
        "cds": (start, end),
        "utr3": (end, length),
        "first400": (0, min(length, 400)),
    }


def without_tail(transcript: Transcript, orf_end: int) -> bytes:
    """A stop codon may end in the tail, and stays."""
    return transcript.sequence[: max(tail_start(transcript.sequence), orf_end)]


def reading_frames(transcripts: Sequence[Transcript]) -> list[Span]:
    """Each transcript's CDS or, lacking one, its longest ORF, which does not run on into a poly(A) tail."""
    bare = [(one.sequence, tail_start(one.sequence)) for one in transcripts if not one.cds]
    found = iter(
        (start, min(end, body - (body - start) % 3) if sequence[end - 3 : end] not in STOPS else end)
        for (sequence, body), (start, end) in zip(
            bare, longest_orfs([one[: at + 2] for one, at in bare]), strict=True
        )
    )
    return [transcript.cds or next(found) for transcript in transcripts]
