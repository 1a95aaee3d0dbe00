"""Introns, as columns. Coordinates are 0-based and half-open: `start` is the intron's first base."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rnafate.arrays import Floats, Indexes, Integers, Mask, Texts

MAX_INTRON_LENGTH = 10_000_000
SHORTEST_INTRON = 15  # that any spliceosome is known to remove, in the ciliate Stentor
MAX_DIGITS = 12  # of a coordinate
ENDS_RULE = (
    "start and end should be whole numbers of 0 or more, with the start before the end and the length "
    f"within the limit of {MAX_INTRON_LENGTH:,} nt"
)
REAL = "real"  # the one label of an intron model
VERDICTS = {"real": 1.0, "artifact": 0.0, "artefact": 0.0}  # what an intron is called
KEEP, CORRECT, REMOVE = ACTIONS = "keep", "correct", "remove"  # what is best done with it


def has_sound_ends(start: NDArray[Any], end: NDArray[Any]) -> Mask:
    """Whether each intron keeps to ENDS_RULE. Coordinates may be floats, and NaN does not."""
    with np.errstate(invalid="ignore"):
        whole = (np.floor(start) == start) & (np.floor(end) == end) & (start >= 0) & (end < 10**MAX_DIGITS)
        return np.asarray(whole & (start < end) & (end - start <= MAX_INTRON_LENGTH))


@dataclass(frozen=True, eq=False)
class Introns:
    """Any number of introns. `introns[rows]` takes a slice, a mask or an array of row numbers."""

    contig: Texts  # as the input names it
    start: Integers
    end: Integers
    strand: NDArray[np.str_]  # "+", "-", or "." if unknown
    name: Texts | None = None
    support: Floats | None = None  # reads; NaN where a row does not say
    transcript_ids: Texts | None = None  # joined by commas
    gene_ids: Texts | None = None  # joined by commas; None in a row that has none

    @classmethod
    def of(
        cls, contig: ArrayLike, start: ArrayLike, end: ArrayLike, strand: ArrayLike, **more: Any
    ) -> "Introns":
        """From lists or arrays of any type."""
        optional: dict[str, Any] = {
            name: np.asarray(column, float if name == "support" else object)
            for name, column in more.items()
            if column is not None
        }
        spans = np.asarray(start, np.int64), np.asarray(end, np.int64)
        return cls(np.asarray(contig, object), *spans, np.asarray(strand, "U1"), **optional)

    @classmethod
    def concatenate(cls, parts: Sequence["Introns"]) -> "Introns":
        """Keeps the optional columns that all parts have."""
        if not parts:
            return cls.of([], [], [], [])
        columns = [part._columns() for part in parts]
        shared = [name for name in columns[0] if all(name in other for other in columns)]
        return cls(**{name: np.concatenate([part[name] for part in columns]) for name in shared})

    def _columns(self) -> dict[str, Any]:
        columns = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: column for name, column in columns.items() if column is not None}

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, rows: slice | NDArray[Any]) -> "Introns":
        return Introns(**{name: column[rows] for name, column in self._columns().items()})

    def batches(self, size: int) -> Iterator["Introns"]:
        """At least one, which may be empty."""
        return (self[start : start + size] for start in range(0, max(len(self), 1), size))

    def contig_codes(self) -> tuple[list[str], NDArray[np.int32]]:
        """The contigs in sorted order, and each row's place among them."""
        contigs = self.contig.tolist()
        codes = {name: code for code, name in enumerate(sorted(set(contigs)))}
        return list(codes), np.fromiter(map(codes.__getitem__, contigs), np.int32, len(contigs))

    def by_contig(self) -> Iterator[tuple[str, Indexes]]:
        """Each contig with its row numbers, in order of `start`."""
        names, codes = self.contig_codes()
        order = np.lexsort((self.start, codes))
        yield from zip(names, np.split(order, np.cumsum(np.bincount(codes)))[:-1], strict=True)

    def coordinates(self) -> list[str]:
        """As a genome browser shows them, 1-based and inclusive: `chr19:1001-2000:+`."""
        columns = self.contig.tolist(), (self.start + 1).tolist(), self.end.tolist(), self.strand.tolist()
        return [
            f"{contig}:{start}-{end}:{strand}" for contig, start, end, strand in zip(*columns, strict=True)
        ]

    def shown_names(self) -> list[str]:
        """Each intron's own name, or its coordinates where it has none."""
        places = self.coordinates()
        if self.name is None:
            return places
        return [place if name == "." else name for name, place in zip(self.name, places, strict=True)]


def moved(introns: Introns, moves: Integers) -> Introns:
    """Each with its donor and its acceptor moved downstream by the two columns of `moves`."""
    ends = np.where((introns.strand == "-")[:, None], -moves[:, ::-1], moves)
    return Introns(introns.contig, introns.start + ends[:, 0], introns.end + ends[:, 1], introns.strand)


def opposite(strands: NDArray[np.str_]) -> NDArray[np.str_]:
    return np.where(strands == "+", "-", np.where(strands == "-", "+", strands))
