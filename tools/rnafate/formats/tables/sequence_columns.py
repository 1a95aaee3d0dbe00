"""The columns that end a table of features and hold the RNA itself, which the bundled network reads."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Texts
from rnafate.errors import InputError
from rnafate.genomics.transcript import Structure, Transcript
from rnafate.sequence.bases import clean_sequence

SEQUENCE_COLUMNS = ("gene_name", "orf", "exons", "sequence")
_ORF = re.compile(r"at (\d{1,9})-(\d{1,9})")  # the word keeps a spreadsheet from taking it for a date
_EXONS = re.compile(r"(.+):([-+.]):((?:\d{1,12}-\d{1,12}\+)*\d{1,12}-\d{1,12})")


def _exons(structure: Structure) -> str:
    return f"{structure.contig}:{structure.strand}:" + "+".join(
        f"{start}-{end}" for start, end in structure.exons
    )


def sequence_columns(transcripts: Sequence[Transcript]) -> dict[str, Texts]:
    cells = [
        (
            one.gene_name,
            one.cds and f"at {one.cds[0]}-{one.cds[1]}",
            one.structure and _exons(one.structure),
            one.sequence.decode() or None,
        )
        for one in transcripts
    ]
    return dict(
        zip(SEQUENCE_COLUMNS, np.array(cells, object).reshape(-1, len(SEQUENCE_COLUMNS)).T, strict=True)
    )


def stored_transcripts(records: Mapping[str, NDArray[Any]], source: str) -> NDArray[np.object_]:
    """The transcripts as they were when their features were computed."""
    transcripts = []
    names = ("id", "length", "rna_type", "gene", *SEQUENCE_COLUMNS)
    for name, length, rna_type, gene, symbol, orf, exons, letters in zip(
        *(records[one].tolist() for one in names), strict=True
    ):
        sequence, frame, place = (
            clean_sequence((letters or "").encode()),
            _ORF.fullmatch(orf or ""),
            _EXONS.fullmatch(exons or ""),
        )
        edges = list(map(int, re.findall(r"\d+", place[3]))) if place else []
        if len(sequence) != length:
            cause = f"the sequence of {name!r} has {len(sequence):,} nt, not {length:,}"
            raise InputError(f"{cause}, as if a spreadsheet cut it short; run featurize again", source)
        cds = (int(frame[1]), int(frame[2])) if frame else (1, 0)
        if not cds[0] <= cds[1] <= length or (exons and not place) or edges != sorted(set(edges)):
            raise InputError(f"the column orf or exons is damaged for {name!r}; run featurize again", source)
        structure = place and Structure(
            name, place[1], place[2], tuple(zip(edges[::2], edges[1::2], strict=True))
        )
        transcripts.append(
            Transcript(name, sequence, cds, rna_type == "mrna", structure, gene, gene_name=symbol)
        )
    return np.fromiter(transcripts, object)
