"""The files that pass between Python and the programs. They have no names, so none can be left."""

from __future__ import annotations

import contextlib
import fcntl
import os
import pathlib
import re
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from typing import IO, Union

from ._errors import Error, errors_named

Path = Union[str, "os.PathLike[str]"]
Paths = Union[Path, Iterable[Path]]

FIRST_FREE_DESCRIPTOR = 3  # a program's standard streams take the numbers below it
MOST_LINKS = 40
WRITE_BYTES = 1 << 16


class OpenFile:
    """A file that is open as long as the object lives, through its own copy of a descriptor. A
    program inherits that and opens `path`, so each reader has a position of its own."""

    def __init__(self, descriptor: int, name: str) -> None:
        self.descriptor = fcntl.fcntl(descriptor, fcntl.F_DUPFD_CLOEXEC, FIRST_FREE_DESCRIPTOR)
        self.path = f"/dev/fd/{self.descriptor}"
        self.name = name  # what messages call it
        self.listed: list[OpenFile] = []  # that it names, and so must be inherited with it
        self.close = weakref.finalize(self, os.close, self.descriptor)

    def check_unchanged(self) -> None:
        """Nobody else can write to a file that has no name."""

    def reader(self) -> IO[bytes]:
        self.check_unchanged()
        with errors_named(self.name, "open", "check that /proc is mounted"):
            return open(self.path, "rb")


File = Union[OpenFile, pathlib.Path]  # as a command takes it


class TemporaryFile(OpenFile):
    def __init__(self, name: str, temp_dir: Path | None = None) -> None:
        self.folder = temp_dir or os.environ.get("TMPDIR") or "/var/tmp"  # as the programs choose
        cure = "set TMPDIR to a folder that can be written"
        errors = errors_named(self.folder, "create a temporary file", cure)
        with errors, tempfile.TemporaryFile(dir=self.folder) as file:
            super().__init__(file.fileno(), name)

    @contextlib.contextmanager
    def closed_on_failure(self) -> Iterator[None]:
        """A notebook keeps the last traceback, which would keep the file's disk space too."""
        try:
            yield
        except BaseException:
            self.close()
            raise

    def append(self, data: bytes | bytearray) -> None:
        errors = errors_named(self.folder, f"keep {self.name}", "free some space, or set TMPDIR")
        with errors, open(self.descriptor, "ab", closefd=False) as file:
            file.write(data)

    def extend(self, pieces: Iterable[bytes]) -> None:
        """An error in making the pieces, as in a user's generator, is raised as it is."""
        gathered = bytearray()
        for piece in pieces:
            gathered += piece
            if len(gathered) >= WRITE_BYTES:
                self.append(gathered)
                gathered.clear()
        self.append(gathered)


class UserFile(OpenFile):
    """A file that is read where it lies. It may be renamed, replaced or removed meanwhile."""

    def __init__(self, path: Path) -> None:
        name = os.fspath(path)
        if is_special(path):
            raise Error("a pipe or a device cannot be read twice; save the stream to a file", name)
        errors = errors_named(path, "open", "check the name and the permissions")
        with errors, open(path, "rb") as file:
            super().__init__(file.fileno(), name)
        self.first_state = self.state()

    def state(self) -> tuple[int, int]:
        status = os.fstat(self.descriptor)
        return status.st_size, status.st_mtime_ns

    def check_unchanged(self) -> None:
        if self.state() != self.first_state:
            raise Error("it was overwritten after it was loaded; load it again", self.name)


def is_special(path: Path) -> bool:
    """Whether it is a pipe, a device or the like."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def named_descriptor(path: Path) -> int | None:
    """The descriptor that a name such as /dev/stdout leads to, if it does."""
    name = os.fspath(path)
    for _ in range(MOST_LINKS):
        if found := re.fullmatch(r"/(?:dev|proc/self)/fd/([0-9]{1,9})", name):
            return int(found[1])
        if not os.path.islink(name):
            break
        name = os.path.join(os.path.dirname(name), os.readlink(name))
    return None


def input_file(path: Path) -> File:
    """A user's file for a command, where a bare - would mean standard input, and a name such as
    /dev/stdin would mean the program's own descriptor."""
    if not os.fspath(path) or "\0" in os.fspath(path):
        raise Error(f"no file can have the name {path!r}; check where it came from")
    if (descriptor := named_descriptor(path)) is not None:
        with errors_named(path, "open", "check the redirection"):
            return OpenFile(descriptor, os.fspath(path))
    name = pathlib.Path(path)
    return name.absolute() if str(name) == "-" else name


def each_path(paths: Paths) -> list[Path]:
    return [paths] if isinstance(paths, (str, os.PathLike)) else list(paths)
