"""Open an input: a file or standard input, compressed or not, whatever its name."""

import io
import os
import re
import shutil
import sys
import tempfile
from codecs import BOM_UTF8, utf_8_decode
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from xopen import xopen

from rnafate.errors import InputError

FilePath = str | os.PathLike[str]

HEAD_BYTES = 1 << 16
BGZF_BLOCK_BYTES = 1 << 16  # at most
BGZF_EMPTY_BYTES = 28
_BGZF_HEADER = re.compile(rb"\x1f\x8b\x08\x04.{6}\x06\0BC\x02\0(..)", re.DOTALL)  # ends in its size less 1
_DAMAGED = "the compressed data are cut short or damaged; download or copy the file again"


def as_text(data: bytes, name: str, first_line: int = 1, whole: bool = True) -> str:
    """`data` starts at `first_line` of the input `name`. Unless `whole`, it may end within a character."""
    try:
        return utf_8_decode(data, "strict", whole)[0]
    except UnicodeDecodeError as error:
        cause = "is not UTF-8 text; save it as UTF-8 (in Excel, as CSV UTF-8 or as a workbook)"
        raise InputError(cause, name, first_line + data.count(b"\n", 0, error.start)) from error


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

    def head_text(self) -> str:
        if b"\0" in self.head:
            raise InputError("is a binary file or UTF-16; give plain text (UTF-8), gzipped or not", self.name)
        return as_text(self.head, self.name, whole=False)


Reopen = Callable[[], AbstractContextManager[Source]]


class _Raw(io.RawIOBase):
    """Gives `head` again and then the rest, since a pipe cannot be rewound, and refuses what is cut short."""

    def __init__(self, head: bytes, rest: Any, name: str) -> None:
        self._head, self._rest, self._name, self._tail = io.BytesIO(head), rest, name, b""

    def readable(self) -> bool:
        return True

    def readall(self) -> bytes:
        return b"".join(iter(lambda: self.read(1 << 22), b""))  # by default it would take 8 kB at a time

    def readinto(self, buffer: Any) -> int:
        try:
            count: int = self._head.readinto(buffer) or self._rest.readinto(buffer)
        except Exception as error:  # each decompressor has errors of its own
            if isinstance(error, InputError | MemoryError) or getattr(error, "errno", None):
                raise
            raise InputError(_DAMAGED, self._name) from error
        self._tail = self._tail[count - BGZF_BLOCK_BYTES :] if count < BGZF_BLOCK_BYTES else b""
        self._tail += memoryview(buffer)[:count][-BGZF_BLOCK_BYTES:]
        if not count and _ends_in_data_block(self._tail):
            raise InputError(_DAMAGED, self._name)
        return count


def _ends_in_data_block(tail: bytes) -> bool:
    """bgzip and BAM close with an empty block. Cut between two others, they are still sound gzip."""
    blocks = ((at.start(), int.from_bytes(at[1], "little") + 1) for at in _BGZF_HEADER.finditer(tail))
    return any(start + size == len(tail) and size > BGZF_EMPTY_BYTES for start, size in blocks)


def is_file(path: FilePath) -> bool:
    """False for a pipe, which can be read only once."""
    return path != "-" and Path(path).is_file()


@contextmanager
def open_source(path: FilePath, name: str = "") -> Iterator[Source]:
    """Open `path`, or standard input for `-`. The input is read once, so pipes work."""
    with ExitStack() as stack:
        name = name or ("standard input" if path == "-" else os.fspath(path))
        if path == "-" and sys.stdin is None:
            raise InputError("is closed; name a file to read", name)
        try:
            stream: BinaryIO = sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))
        except OSError as error:
            raise InputError(f"cannot be read ({error.strerror}); check the path", name) from error
        # Without a name to go by, xopen tells the compression from the content.
        stream = stack.enter_context(xopen(io.BufferedReader(_Raw(b"", stream, name)), "rb", threads=0))
        head = bytearray(HEAD_BYTES)
        del head[_Raw(b"", stream, name).readinto(head) :]
        text = bytes(head).removeprefix(BOM_UTF8)
        yield Source(name, text, io.BufferedReader(_Raw(text, stream, name), 1 << 20))


@contextmanager
def rereadable(path: FilePath) -> Iterator[Reopen]:
    """A function that opens `path` as often as it is called. A pipe is first copied to a file."""
    if is_file(path):
        yield lambda: open_source(path)
        return
    with open_source(path) as source, tempfile.NamedTemporaryFile(prefix="rnafate-") as copy:
        shutil.copyfileobj(source.stream, copy)
        copy.flush()
        yield lambda: open_source(copy.name, source.name)
