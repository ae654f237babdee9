"""Turns keywords into a program's command line."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from typing import Any

from cooc_programs import path_of

from ._errors import Error
from ._files import OpenFile
from ._text import encoded

# The flags that take no value, and those that may be given more than once.
# fmt: off
SWITCHES = {
    "against", "by_file", "contexts", "count", "info", "keep_case", "lines", "mark_files", "nested",
    "no_fold", "no_heading", "no_subwords", "paragraphs", "positional", "positive", "quiet",
    "repeatable", "scores", "sentences", "skip_bad", "split_lines", "tokenized", "uncorrected",
    "verbose", "version",
}
# fmt: on
REPEATED = {"field", "match", "minus", "plus", "where"}


def each(given: object) -> list[Any]:
    """A lone string is one value."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


class Command:
    """A program or a job, its operands and its long flags. A flag that is None or False is left
    out. No value or operand can be taken for a flag."""

    def __init__(self, name: str, /, *operands: object, **flags: object) -> None:
        program, *job = name.split()
        self.name = name
        self.is_quiet = bool(flags.get("quiet"))
        self.files: list[OpenFile] = []  # that the program inherits
        self.start = [os.fsencode(word) for word in (path_of(program), *job)]
        self.flags: list[bytes] = []
        self.operands = list(map(self.argument, operands))
        self.add_flags(**flags)

    @property
    def arguments(self) -> list[bytes]:
        return [*self.start, *self.flags, b"--", *self.operands]

    def add_flags(self, **flags: object) -> None:
        for keyword, given in flags.items():
            flag = b"--from" if keyword == "format" else b"--" + keyword.replace("_", "-").encode()
            if keyword in SWITCHES:
                self.flags += [flag] if given else []
            elif given is not None and given is not False:
                values = each(given) if keyword in REPEATED else [given]
                self.flags += [flag + b"=" + self.argument(value) for value in values]

    def argument(self, value: object) -> bytes:
        if isinstance(value, OpenFile):
            value.check_unchanged()
            self.files += [value, *value.listed]
            return value.path.encode()
        argument = os.fsencode(value) if isinstance(value, os.PathLike) else encoded(str(value))
        if b"\0" in argument:
            raise Error(f"{value!r} holds NUL, as no word or name can; remove it", "", self.name)
        return argument

    def with_names(self, text: str) -> str:
        """The program knows its inherited files only by their numbers."""
        names = {file.path: file.name for file in self.files}
        return re.sub(r"/dev/fd/\d+", lambda path: names.get(path[0], path[0]), text)
