"""Writes a file whole or not at all, as the programs' -o does."""

from __future__ import annotations

import contextlib
import os
import shutil
from collections.abc import Iterator
from typing import IO

from ._files import Path, errors_named, is_special


@contextlib.contextmanager
def atomic_file(path: Path) -> Iterator[IO[bytes]]:
    """A pipe or a device is written as it is, and a link is followed."""
    with errors_named(path, "write", "check the name, the permissions and the free space"):
        if is_special(path):
            with open(path, "wb") as file:
                yield file
            return

        target = os.path.realpath(path)
        draft = os.path.join(os.path.dirname(target), f".cooc-{os.urandom(8).hex()}.part")
        try:
            with open(draft, "xb") as file:
                if os.path.exists(target):
                    open(target, "ab").close()  # refuses a folder, and a file that is read-only
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, target)
        finally:
            with contextlib.suppress(FileNotFoundError):
                os.unlink(draft)
