"""The package's exception and its warnings."""

import sys
import warnings

INNER_PACKAGES = ("cooc", "contextlib", "functools")


class Error(Exception):
    """A program failed, or could not be given its input. The message has the cause and the cure."""

    __module__ = "cooc"


class ProgramWarning(UserWarning):
    """A program's warning."""

    __module__ = "cooc"


def warn(message: str) -> None:
    """The warning points at the user's line, however deep in the package it arose."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in INNER_PACKAGES:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, ProgramWarning, stacklevel=level)
