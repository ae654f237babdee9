"""Writes documents, which are strings or lists of tokens, as a line of text each."""

from __future__ import annotations

import itertools
import os
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Union

from ._files import OpenFile, Path
from ._progress import ProgressLine
from ._text import check_token, encoded, text_file

Document = Union[str, Iterable[str]]

BLOCK_BYTES, MOST_BLOCK_DOCUMENTS = 1 << 20, 1024
FIRST_PROGRESS_SECONDS, PROGRESS_SECONDS = 2, 0.25  # as in the programs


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
