"""Mask one stretch of an RNA: a segment, or a sliding window."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from rnafate.errors import InputError
from rnafate.genomics.transcript import Transcript
from rnafate.interpret.ablate.baseline import Change, Outcome
from rnafate.localization.segments import SEGMENTS, segment_spans

MAX_WINDOW_BASES = 5_000_000_000  # every window has its whole RNA featurized
STRONGEST = ["id", "label", "start", "end", "segment", "before", "after", "delta", "z", "call_changes"]


def masked(transcript: Transcript, start: int, end: int) -> Transcript:
    sequence = transcript.sequence
    return replace(transcript, sequence=sequence[:start] + b"N" * (end - start) + sequence[end:])


def segment_changes(transcripts: Sequence[Transcript]) -> Iterator[Change]:
    for row, transcript in enumerate(transcripts):
        spans = segment_spans(transcript)
        for segment in SEGMENTS:
            start, end = spans[segment]
            if spans["cds"][0] == spans["cds"][1]:
                yield Change(row, segment, "no_cds")
            elif start == end:
                yield Change(row, segment, "no_segment")
            else:
                yield Change(row, segment, masked(transcript, start, end), {"start": start, "end": end})


def _segment_at(transcript: Transcript, position: int) -> str:
    start, end = segment_spans(transcript)["cds"]
    return "rna" if start == end else SEGMENTS[(position >= start) + (position >= end)]


def window_changes(transcripts: Sequence[Transcript], width: int, step: int) -> Iterator[Change]:
    """The last window ends at the 3' end, so that every base is masked."""
    if sum(len(one.sequence) ** 2 // step for one in transcripts) > MAX_WINDOW_BASES:
        raise InputError(
            f"these windows need over {MAX_WINDOW_BASES:,} bases to be predicted; "
            "choose RNAs with --id, or a larger --step"
        )
    for row, transcript in enumerate(transcripts):
        last = max(len(transcript.sequence) - width, 0)
        for start in (*range(0, last, step), last):
            end = min(start + width, len(transcript.sequence))
            details = {"start": start, "end": end, "segment": _segment_at(transcript, (start + end) // 2)}
            yield Change(row, "window", masked(transcript, start, end), details)


def strongest_windows(outcome: Outcome, labels: Sequence[str]) -> pd.DataFrame:
    """For each RNA and label, the window whose loss moves the probability furthest against the call."""
    rows, records = [], outcome.records
    scored = np.flatnonzero(records["status"] == "ok")
    places = records[["id", "start", "end", "segment"]].to_dict("records")
    for windows in np.split(scored, np.flatnonzero(np.diff(outcome.rows[scored])) + 1) if len(scored) else ():
        for column, label in enumerate(labels):
            before, called = outcome.before[windows[0], column], outcome.called_before[windows[0], column]
            deltas = outcome.after[windows, column] - before
            best = deltas.argmin() if called else deltas.argmax()
            at, spread = windows[best], deltas.std()
            rows.append(
                places[at]
                | {
                    "label": label,
                    "before": before,
                    "after": before + deltas[best],
                    "delta": deltas[best],
                    "z": (deltas[best] - deltas.mean()) / spread if spread else np.nan,
                    "call_changes": int(outcome.called_after[at, column] != called),
                }
            )
    return pd.DataFrame(rows, columns=STRONGEST)
