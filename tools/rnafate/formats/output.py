"""Write results so that each is complete or absent, and an earlier one survives a failed run."""

import errno
import gzip
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from rnafate.errors import InputError
from rnafate.formats.streams import FilePath


@contextmanager
def _writing(output: FilePath) -> Iterator[None]:
    """A full disk's own message does not say which file."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT) or error.filename:
            raise
        cause = f"cannot be written ({error.strerror}); free some space there and in TMPDIR"
        raise InputError(cause, output) from error


@contextmanager
def _staging(folder: Path, output: FilePath) -> Iterator[Path]:
    """A scratch folder inside `folder`, from which a rename is atomic."""
    try:
        scratch = tempfile.TemporaryDirectory(prefix=".rnafate-", dir=folder)
    except OSError as error:
        raise InputError(f"cannot be written ({error.strerror}); choose another place", output) from error
    with scratch as name, _writing(output):
        yield Path(name)


@contextmanager
def open_output(path: FilePath | None) -> Iterator[BinaryIO]:
    """A stream to `path`, gzipped if that ends in `.gz`; standard output for None or `-`."""
    if path is None or path == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if Path(path).is_dir():
        raise InputError("is a folder; name a file to write", path)
    if Path(path).exists() and not Path(path).is_file():  # a pipe or a device cannot be replaced
        with _writing(path), Path(path).open("wb") as stream:
            yield stream
        return
    target = Path(path).resolve()
    with _staging(target.parent, path) as scratch:
        staged = scratch / "output"
        with staged.open("wb") as stream:
            if os.fspath(path).endswith(".gz"):
                with gzip.GzipFile("", "wb", compresslevel=3, fileobj=stream, mtime=0) as compressed:
                    yield cast(BinaryIO, compressed)
            else:
                yield stream
        if target.exists():
            shutil.copymode(target, staged)
        staged.replace(target)


@contextmanager
def output_folder(path: FilePath, owned: tuple[str, ...] = ()) -> Iterator[Path]:
    """A scratch folder whose files move into `path` once all are written.

    Files in `path` that match a glob pattern in `owned` are an earlier run's and go, so that two runs
    never mix. All else in `path` stays.
    """
    target = Path(path).resolve()
    if target.exists() and not target.is_dir():
        raise InputError("is a file; name a folder to write into", path)
    with _staging(next(folder for folder in (target, *target.parents) if folder.exists()), path) as scratch:
        yield scratch
        written = [file.relative_to(scratch) for file in scratch.rglob("*") if file.is_file()]
        earlier = {file.relative_to(target) for pattern in owned for file in target.glob(pattern)}
        target.mkdir(parents=True, exist_ok=True)
        for name in written:
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).replace(target / name)
        for name in earlier.difference(written):
            (target / name).unlink()
