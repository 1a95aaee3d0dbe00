"""Read motif databases: MEME, CISBP-RNA, ATtRACT, and tables of IUPAC words."""

import io
import logging
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import IO

import numpy as np

from rnafate.arrays import DataFrame
from rnafate.bundled import RBP_MOTIFS
from rnafate.errors import InputError
from rnafate.formats.motifs.motif import MAX_WIDTH, Motif
from rnafate.formats.streams import HEAD_BYTES, FilePath, Source, as_text, open_source
from rnafate.formats.tables.columns import find_column, require_column, table_error
from rnafate.formats.tables.read import read_table
from rnafate.formats.tables.workbook import is_workbook
from rnafate.sequence.iupac import IUPAC, matrix_of

log = logging.getLogger(__name__)

MAX_BYTES = 1 << 28  # of one file, unpacked; all of CISBP-RNA's matrices are a hundredth of this

_MEME = re.compile(rb"^\s*(MEME version|MOTIF\s)", re.MULTILINE)
_CISBP_MATRIX = re.compile(rb"^Pos\s+A\s+C\s+G\s+[UT]", re.MULTILINE)
_ATTRACT_MATRIX = re.compile(rb"\s*>\S+[ \t]+\d+\s+[\d.]")
# The files of a download that hold matrices or name their proteins; CISBP-RNA's score tables are huge.
_WANTED = re.compile(r"(?!\.|[EZ]scores|README).*\.(txt|meme)(\.gz)?", re.IGNORECASE)
_FORMATS = "MEME, CISBP-RNA or ATtRACT motifs, or a table with a column of IUPAC words named consensus"

_Line = tuple[int, list[str]]  # its number and its fields


def _lines(data: bytes, source: str) -> Iterator[_Line]:
    for number, line in enumerate(as_text(data, source).splitlines(), 1):
        if fields := line.split():
            yield number, fields


def _motif(name: str, rows: list[_Line], source: str, line: int, width: int | None = None) -> Motif:
    """`rows` hold counts or probabilities; `width` is the number of them that the file announced."""
    if width not in (None, len(rows)) or not 0 < len(rows) <= MAX_WIDTH:
        expected = f"1 to {MAX_WIDTH}" if width in (None, len(rows)) else width
        cause = f"motif {name} has {len(rows)} positions, not {expected}; is the file whole?"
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
    words = (at for at, (_, fields) in enumerate(lines) if not re.match(r"[-.\d]", fields[0]))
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
    if len(title) < 3 or re.fullmatch(r"(MEME|STREME|DREME)-\d+|width", title[2]):  # discovered, not known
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


def _matrices(data: bytes, source: str) -> list[Motif] | None:
    """None for a file of another kind."""
    head = data[:HEAD_BYTES]
    if _MEME.search(head):
        return list(_meme(data, source))
    if _ATTRACT_MATRIX.match(head):
        return list(_attract(data, source))
    return list(_cisbp(data, source)) if _CISBP_MATRIX.search(head) else None


def iupac_word(cell: str, table: DataFrame, row: int) -> str:
    """In upper case, with T for U."""
    word = cell.upper().replace("U", "T")
    if not 0 < len(word) <= MAX_WIDTH or set(word) - set(IUPAC):
        raise table_error(table, f"a consensus is 1 to {MAX_WIDTH} IUPAC letters, not {cell[:40]!r}", row)
    return word


def _words(data: bytes, source: str) -> list[Motif]:
    head = data[:HEAD_BYTES]
    if not is_workbook(head) and (b"\0" in head or not re.search(rb"(?i)consensus|motif", head)):
        raise InputError(f"holds no motifs; give {_FORMATS}", source)
    table = read_table(Source.of(source, data), ("consensus", "motif"))
    column = require_column(table, "consensus", "motif")
    names = table[find_column(table, "id", "motif") or column].fillna(table[column])
    binders = find_column(table, "protein", "rbp")
    proteins = table[binders].fillna("") if binders else [""] * len(table)
    rows = enumerate(zip(names, table[column].fillna(""), proteins, strict=True))
    return [
        Motif(name, matrix_of(iupac_word(cell, table, row)), tuple(re.findall(r"[^,\s]+", protein)))
        for row, (name, cell, protein) in rows
    ]


def _binders(data: bytes, source: str) -> Iterator[tuple[str, str, str]]:
    """(motif, protein, species) from CISBP-RNA's or ATtRACT's table of records; nothing from another file."""
    for names in ("Motif_ID", "RBP_Name", "RBP_Species"), ("Matrix_id", "Gene_name", "Organism"):
        if all(name.encode() in data[:HEAD_BYTES].partition(b"\n")[0] for name in names):
            table = read_table(Source.of(source, data), (*names, "Mutated"), others=False)
            table = table[table["Mutated"] != "yes"] if "Mutated" in table else table
            yield from table.reindex(columns=names).dropna().itertuples(index=False, name=None)


def _limited(stream: IO[bytes], name: str) -> bytes:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"is over {MAX_BYTES >> 20} MB; give {_FORMATS}", name)
    return data


def _read(path: FilePath) -> tuple[bytes, str]:
    with open_source(path) as source:
        return _limited(source.stream, source.name), source.name


def _members(data: bytes, name: str) -> Iterator[tuple[bytes, str]]:
    """The files of a zip or tar archive, read in memory."""
    try:
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as zipped:
                for member in sorted(zipped.namelist()):
                    if _WANTED.fullmatch(PurePosixPath(member).name):
                        yield _limited(zipped.open(member), name), f"{name}/{member}"
        else:
            with tarfile.open(fileobj=io.BytesIO(data)) as tar:
                for entry in sorted(tar, key=lambda entry: entry.name):
                    wanted = entry.isfile() and _WANTED.fullmatch(PurePosixPath(entry.name).name)
                    if wanted and (stream := tar.extractfile(entry)):
                        yield _limited(stream, name), f"{name}/{entry.name}"
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError) as error:
        raise InputError("the archive is cut short or damaged; download it again", name) from error


def _files(path: FilePath) -> Iterable[tuple[bytes, str]]:
    if Path(path).is_dir():
        found = sorted(Path(path).rglob("*"))
        return [_read(file) for file in found if file.is_file() and _WANTED.fullmatch(file.name)]
    data, name = _read(path)
    if (data.startswith(b"PK\3\4") and not is_workbook(data[:HEAD_BYTES])) or data[257:262] == b"ustar":
        return _members(data, name)
    # ATtRACT's matrices and the names of their proteins are two files, and users name either.
    other = (
        "ATtRACT_db.txt*"
        if _ATTRACT_MATRIX.match(data)
        else "pwm.txt*"
        if any(_binders(data, name))
        else None
    )
    return [(data, name), *map(_read, sorted(Path(path).parent.glob(other))[:1] if other else ())]


def _named(motifs: list[Motif], records: list[tuple[str, str, str]], species: str | None) -> list[Motif]:
    """The motifs with their proteins; given `species`, only those that one of its proteins binds."""
    binders: dict[str, list[str]] = {}
    for motif, protein, organism in records:
        if species is None or organism.lower() == species.lower().replace(" ", "_"):
            binders.setdefault(motif, []).append(protein)
    named = [replace(motif, proteins=tuple(binders.get(motif.id, ()))) for motif in motifs]
    return [motif for motif in named if motif.proteins or species is None]


def read_motifs(path: FilePath | None = None, species: str | None = None) -> list[Motif]:
    """The motifs of a file, an archive or a folder; by default the bundled ones of Ray et al. 2013.

    `species`, such as `Homo_sapiens`, picks records of CISBP-RNA and ATtRACT; other formats name none.
    A file of a known format may hold no motif.
    """
    path = RBP_MOTIFS if path is None else path
    files = list(_files(path))
    parsed = [_matrices(*file) for file in files]
    records = [record for file in files for record in _binders(*file)]
    if any(found is not None for found in parsed):
        motifs = [motif for found in parsed for motif in found or ()]
    elif len(files) == 1 and not records:
        motifs = _words(*files[0])
    else:
        cause = "names proteins but has no matrices" if records else "holds no motifs"
        raise InputError(f"{cause}; give the whole download, as an archive or a folder, or a MEME file", path)
    if records:
        motifs, organisms = _named(motifs, records, species), sorted({record[2] for record in records})
        if species is not None and not motifs:
            raise InputError(f"has no motif of {species}; its species are {', '.join(organisms[:20])}", path)
        if species is None and len(organisms) > 1:
            log.info("%s: proteins of %d species; --species picks one", path, len(organisms))
    elif species is not None:
        raise InputError("does not say which species its motifs are from; leave out --species", path)
    merged: dict[str, Motif] = {}
    for motif in motifs:
        first = merged.setdefault(motif.id, motif)
        if not np.array_equal(first.matrix, motif.matrix):
            raise InputError(f"has two different motifs named {motif.id}; rename one", path)
        merged[motif.id] = replace(first, proteins=tuple(dict.fromkeys(first.proteins + motif.proteins)))
    return list(merged.values())
