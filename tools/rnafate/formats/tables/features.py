"""The table of `featurize`, as TSV or Parquet: a few columns about each record, then its features."""

import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Indexes, Matrix
from rnafate.batches import map_batches
from rnafate.errors import InputError
from rnafate.formats.fasta import is_fasta
from rnafate.formats.output import open_output
from rnafate.formats.streams import FilePath, Source
from rnafate.formats.tables.columns import MISSING, NUMBER, parse_numbers, spelling, without_missing
from rnafate.formats.tables.ids import first_repeat
from rnafate.formats.tables.read import TableBlock, read_blocks
from rnafate.formats.tables.sequence_columns import SEQUENCE_COLUMNS, sequence_columns, stored_transcripts
from rnafate.formats.tables.tsv import tsv_header, tsv_rows
from rnafate.formats.tables.workbook import is_workbook
from rnafate.sequence.kmers import KMER_FEATURE
from rnafate.wording import counted

RECORD_COLUMNS = ("id", "status", "rna_type", "length", "gene", "recipe", "sketch")
TEXT_COLUMNS = (*RECORD_COLUMNS, *SEQUENCE_COLUMNS)
FORMAT_KEY, FORMAT_VERSION = b"rnafate.feature_table", 1  # in a Parquet file's metadata
PARQUET_MAGIC = b"PAR1"
ROWS_AT_ONCE = 1024
BLOCK_BYTES = 1 << 23
SAMPLE_ROWS = 8
ROW_GROUP_CELLS = 1 << 24  # each row group adds an entry per column to a footer that is held in memory

_SKETCH = re.compile(r"[0-9a-fA-F]{256}")
# What R, readr and pandas call row numbers. A model must not learn from the order of the rows.
_ROW_NUMBERS = re.compile(r"row_name|X(\.\d+)?|\.\.\.\d+|Unnamed: [\d.]+|index|level_0|__index_level_\d+__")


@dataclass(frozen=True, eq=False)
class FeatureBatch:
    """Transcripts or introns with their features. One whose `status` is not `ok` has NaN for them all."""

    records: Mapping[str, NDArray[Any]]  # id, status, and gene, gene_name, and for transcripts RECORD_COLUMNS
    names: Sequence[str]
    matrix: Matrix
    transcripts: NDArray[np.object_] | None = None  # after `with_cds`; None unless the input held sequences

    def __len__(self) -> int:
        return len(self.matrix)

    @property
    def scored(self) -> Indexes:
        return np.flatnonzero(self.records["status"] == "ok")

    def text_columns(self) -> tuple[dict[str, NDArray[Any]], dict[str, NDArray[Any]]]:
        """Those that a table has before the features, and after them."""
        last = {} if self.transcripts is None else sequence_columns(self.transcripts.tolist())
        return {name: self.records[name] for name in RECORD_COLUMNS}, last

    def column(self, name: str) -> Matrix:
        return self.matrix[:, self.names.index(name)]

    def take(self, rows: NDArray[Any] | slice) -> "FeatureBatch":
        records = {name: cells[rows] for name, cells in self.records.items()}
        transcripts = None if self.transcripts is None else self.transcripts[rows]
        return FeatureBatch(records, self.names, self.matrix[rows], transcripts)

    @classmethod
    def join(cls, batches: Sequence["FeatureBatch"]) -> "FeatureBatch":
        """Without the transcripts."""
        records = {
            name: np.concatenate([one.records[name] for one in batches]) for name in batches[0].records
        }
        return cls(records, batches[0].names, np.concatenate([one.matrix for one in batches]))


def tsv_text(batch: FeatureBatch) -> tuple[bytes, bytes]:
    """The header and the rows, with each number in the fewest digits that read back exactly."""
    import pyarrow as pa
    import pyarrow.compute as pc

    cells = pc.fill_null(pa.array(batch.matrix.ravel(), from_pandas=True).cast(pa.string()), "NA")
    numbers = pc.binary_join(
        pa.ListArray.from_arrays(np.arange(len(batch) + 1) * len(batch.names), cells), "\t"
    )
    first, last = batch.text_columns()
    parts = [tsv_rows(first).splitlines(), numbers.cast(pa.binary()).to_pylist()]
    rows = zip(*parts, *[tsv_rows(last).splitlines()] * bool(last), strict=True)
    return tsv_header([*first, *batch.names, *last]), b"".join(b"\t".join(row) + b"\n" for row in rows)


def _types(batch: FeatureBatch) -> dict[str, Any]:
    import pyarrow as pa

    return (
        dict.fromkeys(RECORD_COLUMNS, pa.string())
        | {"length": pa.int64()}
        | dict.fromkeys(batch.names, pa.float32())
        | dict.fromkeys(batch.text_columns()[1], pa.string())
    )


def write_parquet_table(batches: Iterator[FeatureBatch], path: FilePath | None) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    first = next(batches)
    schema = pa.schema(_types(first), metadata={FORMAT_KEY: str(FORMAT_VERSION)})
    options = {"use_dictionary": False, "write_statistics": False, "compression": "zstd"}
    with open_output(path) as stream, pq.ParquetWriter(stream, schema, **options) as writer:
        held: list[Any] = []
        for batch in chain([first], batches, [None]):
            if batch is not None:
                before, after = batch.text_columns()
                columns = zip(
                    [*before.values(), *batch.matrix.T.copy(), *after.values()], schema.types, strict=True
                )
                held.append(
                    pa.record_batch(
                        [pa.array(cells, kind, from_pandas=True) for cells, kind in columns], schema
                    )
                )
            if held and (batch is None or sum(map(len, held)) * len(schema) >= ROW_GROUP_CELLS):
                writer.write_table(pa.Table.from_batches(held))
                held.clear()


TRANSCRIPT_FORMATS = "their sequences as FASTA, or an annotation (GTF, GFF3 or BED12) with --genome"


def is_feature_table(source: Source) -> bool:
    """True also of other tables that start with `id`, so that the error says that they are tables."""
    if (
        source.head.startswith(PARQUET_MAGIC)
        or is_workbook(source.head)
        or re.match(rb'"?id"?[\t,;]', source.head)
    ):
        return True
    lines = [] if is_fasta(source) else source.head.lower().splitlines()[:20]
    return any(
        b"sketch" in line and {b"recipe", b"sketch"} <= set(re.split(rb'[\s,;"]+', line))
        for line in lines
        if not line.startswith(b"#")
    )


def _own_names(saved: Sequence[str], source: str) -> list[str]:
    """What featurize called each column; empty for one that holds only row numbers."""
    names = [spelling(name) if spelling(name) in TEXT_COLUMNS else name for name in saved]
    if "id" not in names and names[:1] == ["row_name"]:
        names[0] = "id"
    # R's read.csv puts a dot for the colon in a k-mer's name.
    names = [kmer if KMER_FEATURE.fullmatch(kmer := name.replace(".", ":")) else name for name in names]
    names = ["" if _ROW_NUMBERS.fullmatch(name) else name for name in names]
    if not {"recipe", "sketch"} & set(names):
        raise InputError(f"is a table, but transcripts are needed; give {TRANSCRIPT_FORMATS}", source)
    if lacking := [name for name in RECORD_COLUMNS if name not in names]:
        raise InputError(f"is not a table written by featurize: it has no column {lacking[0]!r}", source)
    if repeat := first_repeat(filter(None, names)):
        raise InputError(f"has two columns named {repeat!r}; rename one", source)
    return names


def _records(columns: Mapping[str, Any], source: str) -> dict[str, NDArray[Any]]:
    """A wrong cell here would leave a record unscored, or in the wrong fold, with nothing to show it."""
    import pyarrow as pa

    def texts(name: str) -> NDArray[np.object_]:
        cells = [(cell or "").strip() for cell in columns[name].cast(pa.string()).to_pylist()]
        missing = ("",) if name == "id" else MISSING
        return np.array([None if cell in missing else cell for cell in cells], object)

    def require(name: str, holds: Iterable[object], expected: str) -> None:
        for row, sound in enumerate(holds):
            if not sound:
                record = repr(records["id"][row]) if records["id"][row] else "a row"
                cell = (records[name][row] or "NA")[:30]
                cause = f"the {name} of {record} should be {expected}, not {cell!r}"
                raise InputError(f"{cause}; correct it or run featurize again", source)

    records = {name: texts(name) for name in TEXT_COLUMNS if name in columns}
    for name in ("status", "rna_type"):
        records[name] = np.array([cell and cell.lower() for cell in records[name]], object)
    require("id", records["id"], "a name")
    require("status", (re.fullmatch(r"[a-z_]+", cell or "") for cell in records["status"]), "ok or a reason")
    typed = np.isin(records["rna_type"], ["mrna", "noncoding"])
    require("rna_type", typed | (records["status"] != "ok"), "mrna or noncoding")
    require("recipe", records["recipe"], "a recipe's name")
    require("sketch", (_SKETCH.fullmatch(cell or "") for cell in records["sketch"]), "256 hexadecimal digits")
    # R writes 100000 as 1e+05, and pandas as 100000.0.
    whole = (
        re.fullmatch(r"\d{1,9}([.,]0*)?|\d(\.\d+)?e\+0\d", cell or "", re.I) for cell in records["length"]
    )
    require("length", whole, "a whole number")
    lengths = [round(float(cell.replace(",", "."))) for cell in records["length"]]
    return (
        {"gene_name": np.full(len(lengths), None, object)} | records | {"length": np.array(lengths, np.int64)}
    )


def features_from_arrow(table: Any, source: str) -> FeatureBatch:
    """From an Arrow table or record batch. Columns of text that a user added are passed over."""
    import pyarrow as pa

    columns = dict(zip(_own_names(table.schema.names, source), table.columns, strict=True))
    columns.pop("", None)
    features = {}
    for name, column in columns.items():
        if name not in TEXT_COLUMNS:
            with suppress(pa.ArrowException):
                features[name] = np.asarray(column.cast(pa.float32(), safe=False))
            if name not in features and any(
                re.fullmatch(NUMBER, str(cell).strip()) for cell in column.drop_null().to_pylist()
            ):
                raise InputError(f"{name} holds both numbers and text; use NA for a missing value", source)
    return _checked(columns, list(features), np.array(list(features.values()), np.float32), source)


def _checked(columns: Mapping[str, Any], names: list[str], values: Matrix, source: str) -> FeatureBatch:
    """`values` holds one feature after another."""
    matrix = values.reshape(len(names), len(columns["id"])).T
    if np.isinf(matrix).any():
        name = names[np.isinf(matrix).any(axis=0).argmax()]
        raise InputError(f"a value of {name} is infinite; use NA for a missing value", source)
    records = _records(columns, source)
    transcripts = stored_transcripts(records, source) if set(SEQUENCE_COLUMNS) <= set(columns) else None
    return FeatureBatch(
        {name: records[name] for name in (*RECORD_COLUMNS, "gene_name")}, names, matrix, transcripts
    )


def _parquet_batches(stream: BinaryIO, name: str) -> Iterator[Any]:
    import pyarrow.parquet as pq

    with tempfile.TemporaryFile() as copy:  # Parquet is read from its end, which a pipe or gzip cannot do
        shutil.copyfileobj(stream, copy)
        file = pq.ParquetFile(copy, pre_buffer=False)
        if int((file.schema_arrow.metadata or {}).get(FORMAT_KEY, 0)) > FORMAT_VERSION:
            raise InputError("was written by a newer rnafate; upgrade rnafate", name)
        if not file.metadata.num_rows:
            yield file.schema_arrow.empty_table()
        for group in range(file.num_row_groups):
            yield from file.iter_batches(ROWS_AT_ONCE, [group], use_threads=False)


def _from_text(block: TableBlock, source: str) -> FeatureBatch:
    """A column whose first rows hold words and no number is a user's note, and is passed over."""
    import pyarrow.compute as pc

    names, lines, rows = _own_names(block.header.names, source), block.lines, len(block.lines)
    if block.unended and rows and block.cells[-1].as_py() != "NA":  # rnafate, R and pandas end it
        cause = "has no line end, so it may be cut short or damaged; add one if the row is whole"
        raise InputError(cause, source, lines[-1])
    if (short := block.widths < len(names)).any():
        cause = f"has {counted(block.widths[short][0], 'cell')}, but the header has {len(names)}"
        raise InputError(f"{cause}; is the file cut short or damaged?", source, lines[short][0])
    top = block.cells.take(
        (np.arange(len(names))[:, None] * rows + np.arange(min(rows, SAMPLE_ROWS))).ravel()
    )
    numbers = np.reshape(pc.match_substring_regex(top, f"^{NUMBER}$"), (len(names), -1))
    absent = np.reshape(without_missing(top).is_null(), numbers.shape)
    numeric = (numbers.any(axis=1) | absent.all(axis=1)) & ~np.isin(names, ["", *TEXT_COLUMNS])
    features = np.array(names)[numeric].tolist()
    values = parse_numbers(
        block.cells.filter(numeric.repeat(rows)),
        block.header.delimiter == ";",
        lambda at, cause: InputError(f"{features[at // rows]} {cause}", source, lines[at % rows]),
        np.float32,
    )
    return _checked(
        {name: block.column(names.index(name)) for name in TEXT_COLUMNS if name in names},
        features,
        values,
        source,
    )


def read_feature_table(source: Source, threads: int | None = 1) -> Iterator[FeatureBatch]:
    """At least one batch, which may have no rows."""
    import pyarrow as pa

    if not source.head.startswith(PARQUET_MAGIC):
        blocks = read_blocks(source, RECORD_COLUMNS, BLOCK_BYTES)
        yield from map_batches(lambda parse: _from_text(parse(), source.name), blocks, threads)
        return
    try:
        for table in _parquet_batches(source.stream, source.name):
            yield features_from_arrow(table, source.name)
    except (pa.ArrowException, OSError, ValueError) as error:
        if isinstance(error, InputError) or getattr(error, "errno", None):  # or the system's, as a full disk
            raise
        raise InputError("the feature table is damaged; run featurize again", source.name) from error
