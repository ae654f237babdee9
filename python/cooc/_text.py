"""Writes Python's documents, tokens and word lists as the text that the programs read."""

from __future__ import annotations

import os
import pathlib
import re
import time
from collections.abc import Iterable, Mapping
from typing import Union

from ._errors import Error
from ._files import OpenFile, Path, TemporaryFile
from ._progress import ProgressLine

Document = Union[str, Iterable[str]]
WordList = Union[Path, Iterable[str]]  # a file's name, or the words

SEPARATOR = re.compile(r"[ \t\n\v\f\r\0]")  # see cooc-text(7)
SEPARATOR_BUT_SPACE = re.compile(r"[\t\n\v\f\r\0]")
BLOCK_CHARACTERS = 1 << 20
FIRST_PROGRESS_SECONDS, PROGRESS_SECONDS = 2, 0.25  # as in the programs


def encoded(text: str) -> bytes:
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError as error:
        near = text[max(error.start - 20, 0) : error.end + 20]
        raise Error(f"{near!r} holds half of a surrogate pair; remove or replace it") from None


def decoded(text: bytes) -> str:
    return text.decode(errors="surrogateescape")


def check_token(token: object, place: str) -> None:
    if not isinstance(token, str):
        raise TypeError(f"{place}: {token!r} is not a string; convert it to one")
    if not token:
        raise Error(f"{place}: a token is empty; leave it out")
    if SEPARATOR.search(token):
        raise Error(f"{place}: the token {token!r} holds white space; join its parts with _")


def line_of_tokens(document: object, number: int) -> str:
    if isinstance(document, (bytes, Mapping)) or not isinstance(document, Iterable):
        raise TypeError(
            f"document {number}: this is {type(document).__name__}; "
            "give a string or a list of tokens, or leave it out"
        )
    tokens = list(document)
    try:
        line = " ".join(tokens)
        if all(tokens) and line.count(" ") < len(tokens) and not SEPARATOR_BUT_SPACE.search(line):
            return line
    except TypeError:
        pass  # the slower check names the token
    for token in tokens:
        check_token(token, f"document {number}")
    return ""


def text_file(name: str, temp_dir: Path | None = None) -> TemporaryFile:
    """It starts with a space, so that no first word can pass for the signature of a format."""
    file = TemporaryFile(name, temp_dir)
    file.append(b" ")
    return file


def documents_file(documents: Iterable[Document], temp_dir: Path | None, quiet: bool) -> OpenFile:
    """A line for each document. They are gone through once, and only a block is held."""
    if isinstance(documents, (str, bytes, os.PathLike)):
        raise TypeError("this is one string or name; give a list of documents, or files=[...]")
    file = text_file("the documents", temp_dir)
    progress = ProgressLine(quiet)
    next_shown = time.monotonic() + FIRST_PROGRESS_SECONDS
    lines: list[str] = []
    size = 0
    try:
        for number, document in enumerate(documents, 1):
            if isinstance(document, str):
                line = document.replace("\n", " ").replace("\r", " ")
            else:
                line = line_of_tokens(document, number)
            lines.append(line)
            size += len(line) + 1
            if size >= BLOCK_CHARACTERS:
                file.append(encoded("\n".join(lines) + "\n"))
                lines, size = [], 0
            if progress.is_shown and time.monotonic() >= next_shown:
                progress.show(f"cooc: reading {number:,} documents")
                next_shown = time.monotonic() + PROGRESS_SECONDS
        file.append(encoded("\n".join(lines)))
    except BaseException:
        file.close()
        raise
    finally:
        progress.clear()
    return file


def file_name(path: Path) -> pathlib.Path:
    """For a command, where a bare - would mean standard input."""
    name = pathlib.Path(path)
    return name.absolute() if str(name) == "-" else name


def word_list(words: WordList | None, keyword: str) -> OpenFile | pathlib.Path | None:
    """What to give a flag that takes a word list."""
    if words is None:
        return None
    if isinstance(words, (str, os.PathLike)):
        return file_name(words)
    listed = list(words)
    for word in listed:
        check_token(word, f"{keyword}=")
    file = text_file(f"{keyword}=")
    file.append(encoded("\n".join(listed)))
    return file


def vocabulary(words: WordList | Mapping[str, int] | None) -> OpenFile | pathlib.Path | None:
    """What to give --vocab, which also takes each word's count."""
    if not isinstance(words, Mapping):
        return word_list(words, "vocab")
    for word in words:
        check_token(word, "vocab=")
    file = text_file("vocab=")
    file.append(encoded("".join(f"{word} {count}\n" for word, count in words.items())))
    return file


def read_vocabulary(file: OpenFile) -> dict[str, int]:
    """For what vocab wrote."""
    with file.reader() as text:
        return {decoded(word): int(count) for word, count in map(bytes.split, text)}


def topics_file(topics: Path | Iterable[Iterable[str]]) -> OpenFile | pathlib.Path:
    if isinstance(topics, (str, os.PathLike)):
        return file_name(topics)
    file = text_file("the topics")
    for number, topic in enumerate(topics, 1):
        if isinstance(topic, str):
            raise TypeError(f"topic {number}: this is one string; give a list of words")
        words = list(topic)
        if not words:
            raise Error(f"topic {number}: it has no words; leave it out")
        for word in words:
            check_token(word, f"topic {number}")
            if "," in word:
                raise Error(f"topic {number}: the comma would split {word!r}; leave the word out")
        file.append(encoded(" ".join(words) + "\n"))
    return file
