"""Write results so that each is complete or absent, and no other file is lost."""

import errno
import hashlib
import logging
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from stat import S_ISDIR, S_ISREG
from typing import BinaryIO

from xopen import xopen

from rnafate.errors import InputError, UsageError
from rnafate.formats.streams import FilePath
from rnafate.wording import counted

log = logging.getLogger(__name__)

MAX_LINKS = 40


def _identity(path: FilePath | int) -> object:
    """The same for all names of a file, and for a descriptor of it. None for a pipe or a terminal."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return None if isinstance(path, int) else os.path.realpath(path)
    return (status.st_dev, status.st_ino) if S_ISREG(status.st_mode) or S_ISDIR(status.st_mode) else None


def _identities(inputs: Iterable[object]) -> set[object]:
    """Of those that are paths."""
    paths = [0 if path == "-" else path for path in inputs if isinstance(path, str | os.PathLike)]
    return set(map(_identity, paths)) - {None}


def refuse_to_overwrite(inputs: Iterable[object], outputs: Iterable[FilePath | None]) -> None:
    """Raise if an output is an input or another output. `-` is the file behind standard input or output."""
    taken = _identities(inputs)
    for path in filter(None, outputs):
        if (identity := _identity(1 if path == "-" else path)) in taken:
            name = "standard output" if path == "-" else path
            raise UsageError(f"{name} is also an input or another output; give the output its own name")
        taken |= {identity} - {None}


def _descriptor(path: Path) -> int | None:
    """The open descriptor that a name such as /dev/stdout or /dev/fd/3 stands for."""
    for _ in range(MAX_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _resolved(path: FilePath) -> Path:
    target = Path(os.path.realpath(path))
    if any(part.is_symlink() for part in (target, *target.parents)):
        raise InputError("is a link that leads back to itself; remove it, or choose another name", path)
    return target


@contextmanager
def _writing(output: FilePath) -> Iterator[None]:
    """A full disk's own message does not say which file."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or error.filename:
            raise
        advice = (
            "raise the limit on file size (ulimit -f)"
            if error.errno == errno.EFBIG
            else "free some space there and in the temporary folder (TMPDIR)"
        )
        cause = f"cannot be written ({error.strerror}); {advice}"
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
        if sys.stdout is None:
            raise InputError("standard output is closed; name a file with -o")
        with _writing("standard output"):
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        return
    if Path(path).is_dir() or os.fspath(path).endswith(("/", "/.")):
        raise InputError(f"names a folder; name a file to write, such as {Path(path, 'result')}", path)
    descriptor = _descriptor(Path(path))  # which may be appending to a file, as after >>
    if descriptor is not None or (Path(path).exists() and not Path(path).is_file()):
        with _writing(path), open(path if descriptor is None else os.dup(descriptor), "wb") as stream:  # noqa: PTH123
            yield stream
        return
    target = _resolved(path)
    with _staging(target.parent, path) as scratch:
        staged = scratch / "output"
        with staged.open("wb") as stream:
            if os.fspath(path).endswith(".gz"):
                with xopen(stream, "wb", compresslevel=2, threads=0, format="gz") as compressed:
                    yield compressed
            else:
                yield stream
        if target.exists():
            shutil.copymode(target, staged)
        staged.replace(target)


def _checksum(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _unchanged_since(manifest: Path) -> set[str]:
    """The files of an earlier run that are still as it wrote them. The manifest is in sha256sum's format."""
    folder, lines = manifest.parent, manifest.read_bytes().splitlines() if manifest.is_file() else []
    entries = [os.fsdecode(line).partition("  ") for line in lines]
    return {
        name
        for checksum, _, name in entries
        if ".." not in Path(name).parts and not Path(name).is_absolute()
        if (folder / name).is_file() and not (folder / name).is_symlink()
        if _checksum(folder / name) == checksum
    }


def _set_aside(folder: Path, names: list[str]) -> None:
    aside = next(path for number in count(1) if not os.path.lexists(path := folder / f"earlier-{number}"))
    for name in names:
        (aside / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).rename(aside / name)
    log.warning(
        "moved %s that a result would have replaced, such as %s, to %s",
        counted(len(names), "file"),
        names[0],
        aside,
    )


@contextmanager
def output_folder(path: FilePath, command: str, inputs: Iterable[object]) -> Iterator[Path]:
    """A scratch folder whose files move into `path` once all are written.

    What an earlier run of `command` wrote there goes, so that two runs never mix, unless it has been edited
    or is one of the `inputs`. Any other file that has a result's name is set aside, and all else stays.
    """
    target, protected = _resolved(path), _identities(inputs)
    if target.exists() and not target.is_dir():
        raise InputError("is a file; name a folder to write into", path)
    with _staging(next(folder for folder in (target, *target.parents) if folder.exists()), path) as scratch:
        yield scratch
        files = sorted(file for file in scratch.rglob("*") if file.is_file())
        written = {file.relative_to(scratch).as_posix(): _checksum(file) for file in files}
        if clashes := [name for name in written if _identity(target / name) in protected]:
            cause = f"a result would replace the input {Path(path, clashes[0])}"
            raise UsageError(f"{cause}; choose another folder")
        manifest = target / f".written-by-{command}"
        earlier = _unchanged_since(manifest)
        if in_the_way := [name for name in written if name not in earlier and os.path.lexists(target / name)]:
            _set_aside(target, in_the_way)
        for name in written:  # first, so that a file in a subfolder's place stops the run before any is moved
            (target / name).parent.mkdir(parents=True, exist_ok=True)
        target.mkdir(parents=True, exist_ok=True)
        (scratch / manifest.name).write_text(
            "".join(f"{checksum}  {name}\n" for name, checksum in written.items())
        )
        for name in (*written, manifest.name):
            (scratch / name).replace(target / name)
        for name in earlier.difference(written):
            if _identity(target / name) not in protected:
                (target / name).unlink()
