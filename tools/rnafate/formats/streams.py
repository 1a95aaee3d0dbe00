"""Open an input: a file or standard input, gzipped or not, whatever its name."""

import gzip
import io
import os
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, cast

from isal import igzip, isal_zlib

from rnafate.errors import InputError

FilePath = str | os.PathLike[str]

HEAD_BYTES = 1 << 16
GZIP_MAGIC = b"\x1f\x8b"


@dataclass(frozen=True)
class Source:
    """An open input, decompressed and without a byte-order mark."""

    name: str  # for messages
    head: bytes  # its first 64 kB, to tell the format by; `stream` still holds them
    stream: BinaryIO

    @classmethod
    def of(cls, name: str, data: bytes) -> "Source":
        """An input that is already in memory."""
        return cls(name, data[:HEAD_BYTES], io.BytesIO(data))


class _Replay(io.RawIOBase):
    """A stream that gives `head` again and then the rest, since a pipe cannot be rewound."""

    def __init__(self, head: bytes, rest: BinaryIO, name: str) -> None:
        self._head, self._rest, self._name = io.BytesIO(head), rest, name

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return self._head.readinto(buffer) or cast(io.BufferedReader, self._rest).readinto(buffer)
        except (EOFError, gzip.BadGzipFile, isal_zlib.IsalError) as error:  # type: ignore[misc]
            cause = "the gzip data are cut short or damaged; download or copy the file again"
            raise InputError(cause, self._name) from error


def _buffered(head: bytes, rest: BinaryIO, name: str) -> BinaryIO:
    return io.BufferedReader(_Replay(head, rest, name), 1 << 20)


@contextmanager
def open_source(path: FilePath) -> Iterator[Source]:
    """Open `path`, or standard input for `-`. The input is read once, so pipes work."""
    with ExitStack() as stack:
        name = "standard input" if path == "-" else os.fspath(path)
        try:
            stream: BinaryIO = sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))
        except OSError as error:
            raise InputError(f"cannot be read ({error.strerror}); check the path", name) from error
        head = stream.read(HEAD_BYTES)
        if head.startswith(GZIP_MAGIC):
            stream = _buffered(b"", igzip.open(_buffered(head, stream, name)), name)  # type: ignore[no-untyped-call]
            head = stream.read(HEAD_BYTES)
        head = head.removeprefix(BOM_UTF8)
        yield Source(name, head, _buffered(head, stream, name))
