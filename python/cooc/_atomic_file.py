"""Writes a file whole or not at all, as the programs' -o does."""

from __future__ import annotations

import contextlib
import os
import shutil
from collections.abc import Iterator
from typing import IO

from ._errors import errors_named
from ._files import Path, is_special, named_descriptor


@contextlib.contextmanager
def atomic_file(path: Path) -> Iterator[IO[bytes]]:
    """A link is followed. An open descriptor, a pipe or a device is written, and never replaced."""
    with errors_named(path, "write", "check the name, the permissions and the free space"):
        descriptor = named_descriptor(path)
        if descriptor is not None or is_special(path):
            with open(path if descriptor is None else os.dup(descriptor), "wb") as file:
                yield file
            return

        target = os.path.realpath(path)
        temporary = os.path.join(os.path.dirname(target), f".cooc-{os.urandom(8).hex()}.part")
        try:
            with open(temporary, "xb") as file:
                if os.path.exists(target):
                    open(target, "ab").close()  # refuses a folder, and a file that is read-only
                    shutil.copymode(target, temporary)
                yield file
                file.flush()
                os.fsync(file.fileno())
            os.replace(temporary, target)
        finally:
            with contextlib.suppress(FileNotFoundError):
                os.unlink(temporary)
