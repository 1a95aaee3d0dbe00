"""Read the matrices of one file of motifs: MEME, CISBP-RNA, ATtRACT, HOMER, JASPAR or TRANSFAC."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from rnafate.errors import InputError
from rnafate.formats.motifs.motif import MAX_WIDTH, Motif
from rnafate.formats.streams import HEAD_BYTES, as_text
from rnafate.wording import counted

_MEME = re.compile(rb"^\s*(MEME version|MOTIF\s)", re.MULTILINE)
_CISBP_MATRIX = re.compile(rb"^Pos\s+A\s+C\s+G\s+[UT]", re.MULTILINE)
ATTRACT_MATRIX = re.compile(rb"\s*>\S+[ \t]+\d+\s+[\d.]")
_HOMER_MATRIX = re.compile(rb"\s*>[A-Z]+(?:\t.*)?\r?\n[ \t]*(?:[\d.e-]+[ \t]+){3}[\d.e-]+\s*?(?:\n|$)")
# By Biopython's names for them.
_BIOPYTHON_FORMATS = {
    "jaspar": re.compile(rb"\s*(?:>.*\s+)?(?:A[ \t]*\[|[ \t]*[\d.]+(?:[ \t]+[\d.]+){3,}\s*\n)"),
    "transfac": re.compile(rb"(?s:.*?)^P[0O]\s+A\s+C\s+G\s+T", re.MULTILINE),
    "meme": re.compile(rb"\s*<\?xml(?s:.*?)<MEME "),
}

_Line = tuple[int, list[str]]  # its number and its fields


def _lines(data: bytes, source: str) -> Iterator[_Line]:
    for number, line in enumerate(as_text(data, source).splitlines(), 1):
        if fields := line.split():
            yield number, fields


def _motif(name: str, rows: list[_Line], source: str, line: int, width: int | None = None) -> Motif:
    """`rows` hold counts or probabilities; `width` is the number of them that the file announced."""
    if width not in (None, len(rows)) or not 0 < len(rows) <= MAX_WIDTH:
        expected = f"1 to {MAX_WIDTH}" if width in (None, len(rows)) else width
        cause = f"motif {name} has {counted(len(rows), 'position')}, not {expected}; is the file cut short?"
        raise InputError(cause, source, line)
    matrix = np.empty((len(rows), 4))
    for position, (number, fields) in zip(matrix, rows, strict=True):
        try:
            position[:] = [float(field) for field in fields] if len(fields) == 4 else np.nan
        except ValueError:
            position[:] = np.nan
        if not (position.min() >= 0 and 0 < position.sum() < np.inf):
            cause = f"expected the shares of A, C, G and U in motif {name}, not {' '.join(fields)[:60]!r}"
            raise InputError(cause, source, number)
    return Motif(name, matrix / matrix.sum(axis=1, keepdims=True))


def _blocks(data: bytes, source: str, opening: str) -> Iterator[list[_Line]]:
    """Each line whose first field matches `opening`, with the lines up to the next such."""
    lines = list(_lines(data, source))
    starts = [at for at, (_, fields) in enumerate(lines) if re.fullmatch(opening, fields[0])]
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        yield lines[start:end]


def _numbers(lines: list[_Line]) -> list[_Line]:
    """The lines before the first that starts with anything but a number."""
    words = (at for at, (_, fields) in enumerate(lines) if not re.match(r"-?\.?\d", fields[0]))
    return lines[: next(words, None)]


def _meme(data: bytes, source: str) -> Iterator[Motif]:
    alphabet = re.search(rb"^ALPHABET\s*=\s*(\w+)", data, re.MULTILINE)
    if alphabet and alphabet[1] not in (b"ACGT", b"ACGU"):
        raise InputError(f"has the alphabet {alphabet[1].decode()}; motifs must be RNA or DNA", source)
    for (line, title), *rest in _blocks(data, source, "MOTIF"):
        at = next((at for at, (_, fields) in enumerate(rest) if fields[0] == "letter-probability"), None)
        if at is None or len(title) < 2:
            raise InputError("expected a motif's name and then a letter-probability matrix", source, line)
        stated = {
            key: int(n) for key, n in re.findall(r"\b(w|nsites)\s*=\s*(\d{1,12})", " ".join(rest[at][1]))
        }
        motif = _motif(title[1], _numbers(rest[at + 1 :]), source, line, stated.get("w"))
        yield replace(motif, proteins=_meme_proteins(title), sites=stated.get("nsites"))


def _meme_proteins(title: list[str]) -> tuple[str, ...]:
    if len(title) < 3 or re.fullmatch(r"(MEME|STREME|DREME)(-\d+)?|width", title[2]):  # discovered, not known
        return ()
    # The MEME Suite's copy of CISBP-RNA writes inferred binders as (NAME)_(Species)_(RBD_0.95).
    return tuple(name.split(")_(")[0].lstrip("(") for name in title[2].split(",") if name)


def _cisbp(data: bytes, source: str) -> Iterator[Motif]:
    """One matrix named by its file, or several, each below its `RBP Name` and `Motif` lines."""
    name, protein = re.sub(r"\.txt(\.gz)?$", "", Path(source).name), ""
    for (line, fields), *rest in _blocks(data, source, "RBP|Motif|Pos"):
        if fields[:2] == ["RBP", "Name"]:
            protein = " ".join(fields[2:])
        elif fields[0] == "Motif":
            name = fields[-1]
        elif fields[0] == "Pos" and (rows := [(number, cells[1:]) for number, cells in _numbers(rest)]):
            yield replace(_motif(name, rows, source, line), proteins=(protein,) if protein else ())


def _attract(data: bytes, source: str) -> Iterator[Motif]:
    for (line, title), *rest in _blocks(data, source, ">.+"):
        yield _motif(title[0][1:], rest, source, line, int(title[-1][:12]) if title[-1].isdecimal() else None)


def _homer(data: bytes, source: str) -> Iterator[Motif]:
    """A known motif is named as `Pum2(RBP)/source/Homer`, and a discovered one `1-UGUA,BestGuess:...`."""
    for (line, title), *rest in _blocks(data, source, ">.+"):
        name = title[1].partition(",")[0] if len(title) > 1 else title[0][1:]
        protein = re.match(r"([^(/]+)\(.*/", name)
        yield replace(_motif(name, rest, source, line), proteins=(protein[1],) if protein else ())


def _with_biopython(data: bytes, source: str, form: str) -> Iterator[Motif]:
    from Bio import motifs

    text = re.sub(r"(?m)^U(?=\s*\[)", "T", as_text(data, source).strip().replace("\r", ""))
    bare = form == "jaspar" and not text.startswith((">", "A"))
    try:
        found = list(motifs.parse(io.StringIO(text), "pfm" if bare else form, strict=False))  # type: ignore[no-untyped-call]
        if form == "jaspar" and len(found) < text.count(">"):
            raise ValueError("a motif lacks some of its four rows")
        columns = [
            [one.counts["U" if base not in one.alphabet else base] for base in "ACGT"] for one in found
        ]
    except Exception as error:  # its parsers raise errors of many kinds
        raise InputError(f"is not valid {form.upper()} ({error}); download it again", source) from error
    for one, counts in zip(found, columns, strict=True):
        if form == "transfac":
            name, protein = one.get("AC") or one.get("ID"), one.get("NA") or (one.get("AC") and one.get("ID"))
        else:
            name, protein = (one.matrix_id, one.name) if form == "jaspar" else (one.name, None)
        rows = [(1, list(map(str, position))) for position in zip(*counts, strict=True)]
        motif = _motif(name or Path(source).stem, rows, source, 1)
        yield replace(motif, proteins=tuple(protein.split("::")) if protein and protein != name else ())


def read_matrices(data: bytes, source: str) -> list[Motif] | None:
    """None for a file of another kind."""
    head = data[:HEAD_BYTES]
    if _MEME.search(head) and not head.lstrip().startswith(b"<"):
        return list(_meme(data, source))
    if ATTRACT_MATRIX.match(head):
        return list(_attract(data, source))
    if _CISBP_MATRIX.search(head):
        return list(_cisbp(data, source))
    if _HOMER_MATRIX.match(head):
        return list(_homer(data, source))
    form = next((form for form, start in _BIOPYTHON_FORMATS.items() if start.match(head)), None)
    return None if form is None else list(_with_biopython(data, source, form))
