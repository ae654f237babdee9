"""Writes Python's documents, tokens and word lists as the text that the programs read."""

from __future__ import annotations

import itertools
import os
import pathlib
import re
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Union

from ._errors import Error
from ._files import OpenFile, Path, TemporaryFile
from ._progress import ProgressLine

Document = Union[str, Iterable[str]]
WordList = Union[Path, Iterable[str]]  # a file's name, or the words

SEPARATOR = re.compile(r"[ \t\n\v\f\r\0]")  # see cooc-text(7)
BLOCK_BYTES, MOST_BLOCK_DOCUMENTS = 1 << 20, 1024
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


def tokens_of(document: object, number: int) -> list[str]:
    if isinstance(document, (bytes, Mapping)) or not isinstance(document, Iterable):
        raise TypeError(
            f"document {number}: this is {type(document).__name__}; "
            "give a string or a list of tokens, or leave it out"
        )
    return list(document)


def line_of_tokens(document: object, number: int) -> str:
    """The whole line is checked at once, and each token only if that leaves a doubt."""
    tokens = document if isinstance(document, list) else tokens_of(document, number)
    try:
        line = " ".join(tokens)
        if line.isprintable() and line.count(" ") < len(tokens) and all(tokens):
            return line
    except TypeError:
        pass
    for token in tokens:
        check_token(token, f"document {number}")
    return " ".join(tokens)


def blocks_of(documents: Iterable[Document]) -> Iterator[tuple[bytes, int]]:
    """Lines of text, and the number of documents so far. Blocks grow while they are small and
    come quickly."""
    numbered = enumerate(documents, 1)
    taken, wanted = 0, 1
    while True:
        started = time.monotonic()
        lines = [
            document.replace("\n", " ").replace("\r", " ")
            if isinstance(document, str)
            else line_of_tokens(document, number)
            for number, document in itertools.islice(numbered, wanted)
        ]
        if not lines:
            return
        taken += len(lines)
        block = encoded("\n".join([*lines, ""]))
        may_grow = len(block) < BLOCK_BYTES and time.monotonic() - started < PROGRESS_SECONDS
        wanted = min(2 * wanted, MOST_BLOCK_DOCUMENTS) if may_grow else (wanted + 1) // 2
        yield block, taken


def text_file(name: str, temp_dir: Path | None = None) -> TemporaryFile:
    """It starts with a space, so that no first word can pass for the signature of a format."""
    file = TemporaryFile(name, temp_dir)
    file.append(b" ")
    return file


def documents_file(documents: Iterable[Document], temp_dir: Path | None, quiet: bool) -> OpenFile:
    """A line for each document. They are gone through once, and only a block is held."""
    if isinstance(documents, (str, bytes, os.PathLike)):
        raise TypeError("this is one string or name; give a list of documents, or files=[...]")
    if isinstance(documents, Mapping) or hasattr(documents, "columns"):
        raise TypeError("going through this gives its keys; give the values or a column of texts")
    file = text_file("the documents", temp_dir)
    progress = ProgressLine(quiet)
    next_shown = time.monotonic() + FIRST_PROGRESS_SECONDS
    try:
        for block, taken in blocks_of(documents):
            file.append(block)
            if time.monotonic() >= next_shown:
                progress.show(f"cooc: reading {taken:,} documents")
                next_shown = time.monotonic() + PROGRESS_SECONDS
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
