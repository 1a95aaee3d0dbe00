"""Read motif databases: a file, an archive or a folder of matrices, or a table of IUPAC words."""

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
from rnafate.formats.motifs.matrices import ATTRACT_MATRIX, read_matrices
from rnafate.formats.motifs.motif import MAX_WIDTH, Motif
from rnafate.formats.streams import HEAD_BYTES, FilePath, Source, open_source
from rnafate.formats.tables.columns import find_column, require_column, table_error
from rnafate.formats.tables.read import read_table
from rnafate.formats.tables.workbook import is_workbook
from rnafate.sequence.iupac import IUPAC, matrix_of

log = logging.getLogger(__name__)

MAX_BYTES = 1 << 28  # of one file, unpacked; all of CISBP-RNA's matrices are a hundredth of this

# The files of a download that hold matrices or name their proteins; CISBP-RNA's score tables are huge.
_WANTED = re.compile(
    r"(?!\.|[EZ]scores|README).*\.(txt|meme|jaspar|pfm|transfac|motifs?)(\.gz)?", re.IGNORECASE
)
_FORMATS = (
    "MEME, CISBP-RNA, ATtRACT, JASPAR, TRANSFAC or HOMER motifs, "
    "or a table with a column of IUPAC words named consensus"
)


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
        "ATtRACT_db.txt*" if ATTRACT_MATRIX.match(data) else "pwm.txt*" if any(_binders(data, name)) else None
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
    parsed = [read_matrices(*file) for file in files]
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
            log.info("%s holds the proteins of %d species; use --species to choose one", path, len(organisms))
    elif species is not None:
        raise InputError("does not say which species its motifs are from; leave out --species", path)
    merged: dict[str, Motif] = {}
    for motif in motifs:
        first = merged.setdefault(motif.id, motif)
        if not np.array_equal(first.matrix, motif.matrix):
            raise InputError(f"has two different motifs named {motif.id}; rename one", path)
        merged[motif.id] = replace(first, proteins=tuple(dict.fromkeys(first.proteins + motif.proteins)))
    return list(merged.values())
