"""The package's exception and its warnings."""

from __future__ import annotations

import contextlib
import errno
import os
import sys
import warnings
from collections.abc import Iterator

INNER_PACKAGES = ("cooc", "contextlib", "functools")

# Whatever was being done, these failures have one cure.
CURES = {
    errno.EMFILE: "every Counts, Scores and Vectors keeps a file open, so save some and delete "
    "them, or raise ulimit -n",
    errno.ENFILE: "the machine has too many files open, so end some of its programs",
    errno.E2BIG: "give fewer words or files in one call",
    errno.EAGAIN: "raise ulimit -u, or end some processes",
    errno.ENOMEM: "free some memory",
}


class Error(Exception):
    """A program failed, or could not be given its input. The message has the cause and the cure."""

    __module__ = "cooc"

    def __init__(self, text: str, file: str = "", program: str = "") -> None:
        super().__init__(": ".join(filter(None, [program, file, text])))
        self.text, self.file = text, file


class ProgramWarning(UserWarning):
    """A program's warning."""

    __module__ = "cooc"


@contextlib.contextmanager
def errors_named(name: str | os.PathLike[str], action: str, cure: str) -> Iterator[None]:
    """Turns an OSError into an Error that reads like a program's."""
    try:
        yield
    except OSError as error:
        cure = CURES.get(error.errno or 0, cure)
        raise Error(f"cannot {action}: {error.strerror}; {cure}", os.fspath(name)) from error


@contextlib.contextmanager
def extra_needed(name: str) -> Iterator[None]:
    """For the import of a library that only one method needs."""
    try:
        yield
    except ModuleNotFoundError as error:
        cure = f"install {name}, as the package's extra of that name does"
        raise ModuleNotFoundError(f"{error}; {cure}", name=error.name) from error


def warn(message: str) -> None:
    """The warning points at the user's line, however deep in the package it arose."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in INNER_PACKAGES:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, ProgramWarning, stacklevel=level)
