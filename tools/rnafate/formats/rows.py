"""Read tab-separated genomic text a block at a time, touching only the fields that are asked for."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Indexes, Integers, Mask, Texts, changes
from rnafate.errors import InputError
from rnafate.formats.streams import HEAD_BYTES, Source, as_text
from rnafate.genomics.intron import MAX_DIGITS

BLOCK_BYTES = 1 << 21
MAX_LINE_BYTES = 1 << 26  # a Snaptron row lists every sample
MAX_WINDOW = 256


# R quotes text unless told not to, and files joined with cat keep each one's byte-order mark.
_AROUND = ' \r"\ufeff'
_POWERS = 10.0 ** np.arange(MAX_DIGITS + 1)
_PADDING = b" " * MAX_WINDOW  # so that a window at the end of a block stays inside it
_NOT_DATA = re.compile(rb"\s*(?:#|$)|(?:track|browser)\s(?!\d+\s+\d+\s)")
_ODD_START = np.isin(np.arange(256), list(b"#\t >tb"))  # t and b, for track and browser lines
_SPACES = re.compile(rb"(?<=\S) +(?=\S)")
_SEQUENCES = re.compile(rb"^(?:##FASTA|>)", re.MULTILINE)


def is_long(source: Source) -> bool:
    """Whether the input may go on beyond its head."""
    return len(source.head) >= HEAD_BYTES - len(BOM_UTF8)


def head_rows(source: Source) -> list[list[str]]:
    """The fields of the first data lines, to tell the format by."""
    lines = source.head_text().split("\n")
    if b"\r" in source.head.rstrip() and b"\n" not in source.head:
        raise InputError(
            "lines end in a bare carriage return; save the file with Unix line ends", source.name
        )
    texts = [line for line in lines if not _NOT_DATA.match(line.encode())]
    if is_long(source) and len(texts) > 2:
        texts.pop()  # it may be cut short
    return [
        [field.strip(_AROUND) for field in text.rstrip().split("\t" if "\t" in text else None)]
        for text in texts
    ]


def _masks(lengths: Integers, width: int) -> NDArray[np.uint8]:
    """Rows of `width` bytes, each of which keeps the first so many."""
    return np.tril(np.full((width + 1, width), 255, np.uint8), -1).take(lengths, axis=0)


@dataclass(frozen=True)
class Rows:
    """The data lines of one block. Field `c` of a row lies between `edges[c]` and `edges[c + 1]`."""

    source: str
    text: bytes
    lines: Integers  # each row's line number
    edges: Integers

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: slice | NDArray[Any]) -> "Rows":
        return replace(
            self, lines=self.lines[rows], edges=self.edges.take(np.arange(len(self))[rows], axis=1)
        )

    def require(self, holds: Mask, cause: str) -> None:
        if not holds.all():
            raise InputError(cause, self.source, int(self.lines[holds.argmin()]))

    def span(self, column: int) -> tuple[Integers, Integers]:
        """Where the field lies in `text`; empty in a row that lacks it."""
        end = self.edges[column + 1]
        return np.minimum(self.edges[column] + 1, end), end

    def window(self, start: Integers, width: int) -> NDArray[np.uint8]:
        """`width` bytes of `text` from each start."""
        windows = np.ndarray(len(self.text) - width + 1, f"V{width}", self.text, strides=(1,))
        return windows[start].view(np.uint8).reshape(-1, width)

    def texts(self, column: int) -> list[str]:
        text, (start, end) = self.text, self.span(column)
        spans = zip(start.tolist(), end.tolist(), strict=True)
        return [text[low:high].decode().strip() for low, high in spans]

    def cells(self, column: int) -> list[str]:
        """As `texts`, without quotes around them."""
        return [text.strip(_AROUND) for text in self.texts(column)]

    def categories(self, column: int) -> tuple[Texts, Indexes]:
        """For a field with few values: those values, and each row's place among them."""
        start, end = self.span(column)
        width = -(-int((end - start).max(initial=1)) // 8) * 8
        if width > MAX_WINDOW:
            return np.unique(np.array(self.cells(column), object), return_inverse=True)
        letters = self.window(start, width) & _masks(end - start, width)
        words = letters.view("u8" if width == 8 else f"S{width}")[:, 0]
        values = np.unique(words[changes(words)])
        names = [value.decode().strip(_AROUND) for value in values.view(f"S{width}").tolist()]
        return np.array(names, object), np.searchsorted(values, words)

    def contigs(self, column: int = 0) -> Texts:
        names, codes = self.categories(column)
        self.require((names != "")[codes], f"the contig (column {column + 1}) is missing")
        return names[codes]

    def integers(self, column: int, what: str) -> Integers:
        start, end = self.span(column)
        plain = (end > start) & (end - start <= MAX_DIGITS)
        lengths = (end - start) * plain
        width = int(lengths.max(initial=1))
        digits = (self.window(start, width) - np.uint8(ord("0"))) & _masks(lengths, width)
        if digits.max(initial=0) > 9:
            plain &= digits.max(axis=1) <= 9
        # Exact, since twelve digits fit a float. A short number was read with zeros after it.
        values: Integers = (
            np.einsum("ij,j", digits, _POWERS[width - 1 :: -1]) / _POWERS[width - lengths]
        ).astype(np.int64)
        for row, cell in zip(np.flatnonzero(~plain), self[~plain].cells(column), strict=True):
            # R writes 100000 as 1e+05, and pandas as 100000.0.
            number = float(cell) if re.fullmatch(r"\d+(\.\d*)?([eE]\+?\d+)?", cell) else -1.0
            if not (0 <= number < 10**MAX_DIGITS and number.is_integer()):
                cause = (
                    f"the {what} (column {column + 1}) should be a whole number of 0 or more, not "
                    f"{cell[:30]!r}"
                )
                raise InputError(cause, self.source, int(self.lines[row]))
            values[row] = number
        return values

    def strands(self, column: int) -> NDArray[np.str_]:
        names, codes = self.categories(column)
        valid = np.array([name in ("+", "-", ".", "*", "?", "", "NA") for name in names], bool)
        self.require(valid[codes], f"the strand (column {column + 1}) should be +, - or a dot")
        return np.array([name if name in ("+", "-") else "." for name in names], "U1")[codes]


def _blocks(source: Source) -> Iterator[bytes]:
    while block := source.stream.read(BLOCK_BYTES):
        rest = source.stream.readline(MAX_LINE_BYTES)
        if len(rest) == MAX_LINE_BYTES:
            raise InputError(
                f"a line is longer than the limit of {MAX_LINE_BYTES >> 20} MB; check that this is the "
                "right file",
                source.name,
            )
        yield b"".join([block, rest, b"" if (rest or block).endswith(b"\n") else b"\n", _PADDING])


def read_rows(source: Source, kind: str, needed: int, wanted: int = 0, skip: int = 0) -> Iterator[Rows]:
    """Blocks of rows of at least `needed` fields, of which `wanted` can be read if that is more.

    Comments, blank and track lines, the first `skip` rows and a trailing FASTA section are left out.
    """
    wanted, first_line = max(needed, wanted), 1
    for text in _blocks(source):
        if not text.isascii():
            as_text(text, source.name, first_line)
        if b"\t" not in text and needed < 9:  # typed by hand
            text = _SPACES.sub(b"\t", text)
        letters = np.frombuffer(text, np.uint8)
        marks = np.flatnonzero(letters <= ord("\n"))
        marks = marks[letters[marks] >= ord("\t")]
        last = np.flatnonzero(letters[marks] == ord("\n"))
        first, starts = np.append(0, last[:-1] + 1), np.append(0, marks[last[:-1]] + 1)
        data, ended = np.ones(len(last), bool), False
        doubtful = (last - first + 1 < needed) | _ODD_START[letters[starts]]
        for row in np.flatnonzero(doubtful).tolist():
            line = text[starts[row] : marks[last[row]]]
            if ended := bool(_SEQUENCES.match(line)):
                data[row:] = False
                break
            data[row] = not _NOT_DATA.match(line)
        for row in np.flatnonzero(data)[:skip]:
            data[row], skip = False, skip - 1
        first, last = first[data], last[data]
        ends = marks[np.minimum(first + np.arange(wanted)[:, None], last)]
        rows = Rows(source.name, text, first_line + np.flatnonzero(data), np.vstack([starts[data] - 1, ends]))
        rows.require(
            last - first + 1 >= needed,
            f"this line has fewer than the {needed} tab-separated columns of {kind}; is the file cut short?",
        )
        if len(rows):
            yield rows
        if ended:
            return
        first_line += len(data)
