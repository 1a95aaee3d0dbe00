"""The table of `featurize`, as TSV or Parquet: a few columns about each record, then its features."""

import csv
import io
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from rnafate.errors import InputError
from rnafate.formats.output import open_output
from rnafate.formats.source import FilePath, Source
from rnafate.formats.tsv import Columns, tsv_rows

RECORD_COLUMNS = ("id", "status", "rna_type", "length", "gene", "recipe", "sketch")
FORMAT_KEY, FORMAT_VERSION = b"rnafate.feature_table", 1  # in a Parquet file's metadata
PARQUET_MAGIC = b"PAR1"
ROWS_AT_ONCE = 1024
ROW_GROUP_CELLS = 1 << 24  # each row group adds an entry per column to a footer that is held in memory


@dataclass(frozen=True, eq=False)
class Features:
    """A batch of records. One whose `status` is not `ok` has NaN for every feature."""

    records: Mapping[str, NDArray[Any]]  # by RECORD_COLUMNS; text and None, but `length` is whole numbers
    names: Sequence[str]
    matrix: NDArray[np.float32]

    def __len__(self) -> int:
        return len(self.matrix)

    def take(self, rows: NDArray[Any]) -> "Features":
        return Features(
            {name: cells[rows] for name, cells in self.records.items()}, self.names, self.matrix[rows]
        )

    def columns(self) -> Columns:
        return {**self.records, **dict(zip(self.names, self.matrix.T, strict=True))}

    @classmethod
    def join(cls, batches: Sequence["Features"]) -> "Features":
        records = {
            name: np.concatenate([batch.records[name] for batch in batches]) for name in RECORD_COLUMNS
        }
        return cls(records, batches[0].names, np.concatenate([batch.matrix for batch in batches]))


def tsv_text(batch: Features) -> tuple[bytes, bytes]:
    """The header and the rows, with each number in the fewest digits that read back exactly."""
    import pyarrow as pa
    import pyarrow.compute as pc

    cells = pc.fill_null(pa.array(batch.matrix.ravel(), from_pandas=True).cast(pa.string()), "NA")
    numbers = pc.binary_join(
        pa.ListArray.from_arrays(np.arange(len(batch) + 1) * len(batch.names), cells), "\t"
    )
    records = tsv_rows(batch.records).splitlines()
    rows = zip(records, numbers.cast(pa.binary()).to_pylist(), strict=True)
    return tsv_rows({name: [name] for name in (*RECORD_COLUMNS, *batch.names)}), b"".join(
        b"%b\t%b\n" % row for row in rows
    )


def write_tsv_table(texts: Iterable[tuple[bytes, bytes]], path: FilePath | None) -> None:
    """`texts` come from `tsv_text`, which is slow enough to be worth the caller's threads."""
    with open_output(path) as stream:
        for number, (header, rows) in enumerate(texts):
            stream.writelines([rows] if number else [header, rows])


def _types(names: Iterable[str]) -> dict[str, Any]:
    import pyarrow as pa

    return (
        dict.fromkeys(RECORD_COLUMNS, pa.string())
        | {"length": pa.int64()}
        | dict.fromkeys(names, pa.float32())
    )


def write_parquet_table(batches: Iterator[Features], path: FilePath | None) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    first = next(batches)
    schema = pa.schema(_types(first.names), metadata={FORMAT_KEY: str(FORMAT_VERSION)})
    options = {"use_dictionary": False, "write_statistics": False, "compression": "zstd"}
    with open_output(path) as stream, pq.ParquetWriter(stream, schema, **options) as writer:
        held: list[Any] = []
        for batch in chain([first], batches, [None]):
            if batch is not None:
                columns = zip([*batch.records.values(), *batch.matrix.T.copy()], schema.types, strict=True)
                held.append(
                    pa.record_batch(
                        [pa.array(cells, kind, from_pandas=True) for cells, kind in columns], schema
                    )
                )
            if held and (batch is None or sum(map(len, held)) * len(schema) >= ROW_GROUP_CELLS):
                writer.write_table(pa.Table.from_batches(held))
                held.clear()


def is_feature_table(source: Source) -> bool:
    return source.head.startswith(PARQUET_MAGIC) or source.head.lstrip(b'"').startswith((b"id\t", b'id"\t'))


def features_from_arrow(table: Any, source: str) -> Features:
    """From an Arrow table or record batch."""
    import pyarrow as pa

    if lacking := [name for name in RECORD_COLUMNS if name not in table.schema.names]:
        raise InputError(f"is not a table written by featurize: it has no column {lacking[0]!r}", source)
    if len(set(table.schema.names)) < table.num_columns:
        raise InputError("has two columns of one name; rename one", source)
    names = [name for name in table.schema.names if name not in RECORD_COLUMNS]
    try:
        cells = {name: np.asarray(table[name].cast(kind, safe=False)) for name, kind in _types(names).items()}
    except pa.ArrowException as error:
        raise InputError(f"a feature is not a number ({error})", source) from error
    records = {name: cells.pop(name) for name in RECORD_COLUMNS}
    for name in ("gene", "rna_type", "sketch"):
        records[name] = np.where(records[name] == "NA", np.array(None), records[name])
    matrix = np.array(list(cells.values()), np.float32).reshape(len(names), len(table)).T
    if np.isinf(matrix).any():
        raise InputError("a feature is infinite; use NA for a missing value", source)
    return Features(records, names, matrix)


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


def _tsv_batches(stream: BinaryIO) -> Iterator[Any]:
    import pyarrow.csv

    header = stream.readline()
    names = next(csv.reader([header.decode(errors="replace")], delimiter="\t"))
    types = _types(name for name in names if name not in RECORD_COLUMNS)
    while True:
        lines = stream.readlines(1 << 24)
        yield pyarrow.csv.read_csv(
            io.BytesIO(b"".join([header.rstrip(b"\r\n"), b"\n", *lines])),
            pyarrow.csv.ReadOptions(use_threads=False, block_size=1 << 25),
            pyarrow.csv.ParseOptions(delimiter="\t"),
            pyarrow.csv.ConvertOptions(column_types=types),
        )
        if not lines:
            return


def read_feature_table(source: Source) -> Iterator[Features]:
    """At least one batch, which may have no rows."""
    import pyarrow as pa

    parquet = source.head.startswith(PARQUET_MAGIC)
    try:
        for table in _parquet_batches(source.stream, source.name) if parquet else _tsv_batches(source.stream):
            yield features_from_arrow(table, source.name)
    except (pa.ArrowException, csv.Error, UnicodeDecodeError) as error:
        cause = f"the feature table is damaged ({str(error)[:160]}); run featurize again"
        raise InputError(cause, source.name) from error
