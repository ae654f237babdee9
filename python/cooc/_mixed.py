"""Strings that are mixed with lists of tokens.

A job either tokenizes all of its text or none of it. So the strings are tokenized first, and the
job then takes the whole as tokenized text.
"""

from __future__ import annotations

import os
from typing import Any

from ._commands import Command
from ._documents import STRING, TOKENS, Lines
from ._errors import Error
from ._files import File, OpenFile, TemporaryFile, is_special
from ._running import file_from, lines_from
from ._text import encoded, text_file
from ._word_lists import frequencies_from, vocabulary

SPELLING_FLAGS = ("language", "keep_case", "no_fold")
TOKENIZING_FLAGS = (*SPELLING_FLAGS, "sentences", "threads", "temp_dir", "verbose", "quiet")


def picked(flags: dict[str, Any], keywords: tuple[str, ...]) -> dict[str, Any]:
    return {keyword: flags.get(keyword) for keyword in keywords}


def with_strings_tokenized(lines: Lines, flags: dict[str, Any]) -> OpenFile:
    """The documents keep their order. While the strings are tokenized, a random word holds the
    place of each list, since `sentences` changes the number of lines."""
    if STRING not in lines.kinds:
        return lines.file
    name, temp_dir = lines.file.name, flags["temp_dir"]
    holder = b"x" + os.urandom(12).hex().encode() + b"\n"
    with lines.file.reader() as text:
        strings = (holder if kind == TOKENS else line for kind, line in zip(lines.kinds, text))
        prose = text_file(name, strings, temp_dir)
    command = Command("cooc text", prose, lines=True, **picked(flags, TOKENIZING_FLAGS))
    with file_from(name, command, temp_dir).reader() as tokenized, lines.file.reader() as text:
        lists = (line for kind, line in zip(lines.kinds, text) if kind == TOKENS)
        whole = (next(lists) if line == holder else line for line in tokenized)
        return text_file(name, whole, temp_dir)


def spelt(listed: File, kind: str, flags: dict[str, Any], quiet: bool = True) -> Command:
    """Each list is read twice, so one of its readers is quiet."""
    return Command("tokenize", listed, list=kind, quiet=quiet, **picked(flags, SPELLING_FLAGS))


def read_twice(listed: File | None) -> File | None:
    if listed and is_special(listed.path if isinstance(listed, OpenFile) else listed):
        raise Error("strings mixed with lists need a word list that is not a pipe; give its words")
    return listed


def add_spellings(flags: dict[str, Any], texts: list[OpenFile]) -> None:
    """Makes each entry of a word list stand both for itself and for its spelling in the strings."""
    if listed := read_twice(flags.get("vocab")):
        typed = frequencies_from(Command("vocab", extend=listed, quiet=flags["quiet"]))
        words = {**typed, **frequencies_from(spelt(listed, "vocabulary", flags)), **typed}
        flags["vocab"] = vocabulary(words if any(words.values()) else list(words))
    if listed := flags.get("terms"):
        if not isinstance(listed, TemporaryFile):
            raise Error("strings mixed with lists need terms= as a list or a dict, not as a file")
        lines = lines_from(spelt(listed, "terms", flags))
        listed.append(encoded("\n".join(["", *lines])))
    if listed := read_twice(flags.get("exclude")):
        # No program prints a stop list as it was typed, but vocab shows which words it removes.
        found = frequencies_from(Command("vocab", *texts, quiet=True))
        kept = frequencies_from(Command("vocab", *texts, exclude=listed, quiet=True))
        words = frequencies_from(spelt(listed, "words", flags, flags["quiet"]))
        excluded = (found.keys() - kept.keys()) | words.keys()
        flags["exclude"] = vocabulary(dict.fromkeys(excluded, 1), "exclude")
