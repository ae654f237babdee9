"""The files that pass between Python and the programs. They have no names, so none can be left."""

from __future__ import annotations

import contextlib
import os
import pathlib
import tempfile
import weakref
from collections.abc import Iterator
from typing import IO, Union

from ._errors import Error

Path = Union[str, "os.PathLike[str]"]


@contextlib.contextmanager
def errors_named(name: Path, action: str, cure: str) -> Iterator[None]:
    """Turns an OSError into an Error that reads like a program's."""
    try:
        yield
    except OSError as error:
        raise Error(f"{os.fspath(name)}: cannot {action}: {error.strerror}; {cure}") from error


class OpenFile:
    """A regular file that is open as long as the object lives. A program inherits the descriptor
    and opens `path`, so each reader has a position of its own."""

    def __init__(self, descriptor: int, name: str) -> None:
        self.descriptor = descriptor
        self.path = f"/dev/fd/{descriptor}"
        self.name = name  # what messages call it
        self.close = weakref.finalize(self, os.close, descriptor)

    def check_unchanged(self) -> None:
        """Nobody else can write to a file that has no name."""

    def reader(self) -> IO[bytes]:
        self.check_unchanged()
        return open(self.path, "rb")


class TemporaryFile(OpenFile):
    def __init__(self, name: str, temp_dir: Path | None = None) -> None:
        self.folder = temp_dir or os.environ.get("TMPDIR") or "/var/tmp"  # as the programs choose
        cure = "set TMPDIR to a folder that can be written, or raise ulimit -n"
        errors = errors_named(self.folder, "create a temporary file", cure)
        with errors, tempfile.TemporaryFile(dir=self.folder) as file:
            super().__init__(os.dup(file.fileno()), name)

    def append(self, data: bytes) -> None:
        errors = errors_named(self.folder, f"keep {self.name}", "free some space, or set TMPDIR")
        with errors, open(self.descriptor, "ab", closefd=False) as file:
            file.write(data)


class UserFile(OpenFile):
    """A file that is read where it lies. It may be renamed, replaced or removed meanwhile."""

    def __init__(self, path: Path) -> None:
        require_regular(path, "save the stream to a file first")
        with errors_named(path, "open", "check the name and the permissions"):
            super().__init__(os.open(path, os.O_RDONLY), os.fspath(path))
        self.first_state = self.state()

    def state(self) -> tuple[int, int]:
        status = os.fstat(self.descriptor)
        return status.st_size, status.st_mtime_ns

    def check_unchanged(self) -> None:
        if self.state() != self.first_state:
            raise Error(f"{self.name}: it was overwritten after it was loaded; load it again")


def file_name(path: Path) -> pathlib.Path:
    """For a command, where a bare - would mean standard input."""
    name = pathlib.Path(path)
    return name.absolute() if str(name) == "-" else name


def is_special(path: Path) -> bool:
    """Whether it is a pipe, a device or the like."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def require_regular(path: Path, cure: str) -> None:
    if is_special(path):
        raise Error(f"{os.fspath(path)}: a pipe or a device cannot be read twice; {cure}")
