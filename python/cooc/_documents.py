"""Writes documents, which are strings or lists of tokens, as a line of text each."""

from __future__ import annotations

import itertools
import numbers
import os
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Optional, Union

from ._files import OpenFile, Path
from ._progress import LATER_SECONDS, ProgressLine
from ._text import SEPARATORS, check_token, encoded, text_file

Documents = Iterable[Optional[Union[str, Iterable[str]]]]
TokenNumbers = Union[Iterable[int], Iterable[Iterable[int]]]

EMPTY, STRING, TOKENS = range(3)  # the kinds of document
BLOCK_BYTES, MOST_BLOCK_DOCUMENTS = 1 << 20, 1024
TOKEN_BYTES = bytes(set(range(256)) - set(SEPARATORS.encode()))


class Lines(NamedTuple):
    file: OpenFile
    kinds: bytearray  # of each line's document


def is_missing(document: object) -> bool:
    """None, NaN, or pandas' NA."""
    if isinstance(document, numbers.Real):
        return bool(document != document)
    return document is None or type(document).__name__ == "NAType"


def plain_document(document: object, number: int) -> str | list[str]:
    """A list is copied, since a generator may fill it again."""
    if isinstance(document, str):
        return document
    if isinstance(document, Iterable) and not isinstance(document, (bytes, Mapping)):
        return list(document)
    if is_missing(document):
        return ""
    raise TypeError(
        f"document {number}: this is {type(document).__name__}; "
        "give a string or a list of tokens, or leave it out"
    )


def lines_of_lists(lists: list[Any]) -> bytes | None:
    """Returns None unless every token is sound. Working on a block and not on each line takes
    0.2 s in place of 0.3 s for 4 million tokens."""
    try:
        text = encoded("\n".join(map(" ".join, lists)) + "\n")
    except TypeError:
        return None
    separators, lengths = text.translate(None, TOKEN_BYTES), list(map(len, lists))
    is_sound = len(separators) == sum(lengths) + lengths.count(0) and all(map(all, lists))
    return text if is_sound else None


def line_of(document: str | list[str], number: int) -> str:
    if isinstance(document, str):
        return document.replace("\n", " ").replace("\r", " ") + "\n"
    for token in document:
        check_token(token, f"document {number}")
    return " ".join(document) + "\n"


def lines_of(block: list[Any], first_number: int) -> tuple[bytes, bytes]:
    """The text of a block of documents, and their kinds."""
    types = set(map(type, block))
    if not types <= {str, list}:
        block = [plain_document(item, number) for number, item in enumerate(block, first_number)]
        types = {str if isinstance(document, str) else list for document in block if document}
    text = lines_of_lists(block) if str not in types else None
    if text is None:
        text = encoded("".join(map(line_of, block, itertools.count(first_number))))
    if len(types) == 1 and any(block):
        return text, bytes([STRING if str in types else TOKENS]) * len(block)
    kinds = (STRING if isinstance(item, str) else TOKENS for item in block)
    return text, bytes(kind if item else EMPTY for kind, item in zip(kinds, block))


def blocks_of(documents: Documents) -> Iterator[tuple[bytes, bytes]]:
    """Blocks grow while they are small and come quickly."""
    if isinstance(documents, (list, tuple)):
        remaining = iter(documents)
    else:
        remaining = map(plain_document, documents, itertools.count(1))
    taken, wanted = 0, 1
    while True:
        started = time.monotonic()
        block = list(itertools.islice(remaining, wanted))
        if not block:
            return
        text, kinds = lines_of(block, taken + 1)
        taken += len(block)
        may_grow = len(text) < BLOCK_BYTES and time.monotonic() - started < LATER_SECONDS
        wanted = min(2 * wanted, MOST_BLOCK_DOCUMENTS) if may_grow else (wanted + 1) // 2
        yield text, kinds


def is_array_of_numbers(documents: Any) -> bool:
    """It does not import NumPy, which a user who has an array has done."""
    numpy = sys.modules.get("numpy")
    return bool(numpy and isinstance(documents, numpy.ndarray) and documents.dtype.kind in "iu")


def check_documents(documents: object) -> None:
    if isinstance(documents, (str, bytes, os.PathLike)):
        raise TypeError("this is one string or name; give a list of documents, or files=[...]")
    if isinstance(documents, Mapping) or hasattr(documents, "columns"):
        raise TypeError("going through this gives its keys; give the values or a column of texts")


def write_documents(documents: Documents, name: str, temp_dir: Path | None, quiet: bool) -> Lines:
    """They are gone through once, and only a block of them is held."""
    all_kinds, progress = bytearray(), ProgressLine(quiet)

    def texts() -> Iterator[bytes]:
        for text, kinds in blocks_of(documents):
            all_kinds.extend(kinds)
            if progress.is_due():
                progress.show(f"cooc: reading {len(all_kinds):,} documents")
            yield text

    try:
        return Lines(text_file(name, texts(), temp_dir), all_kinds)
    finally:
        progress.clear()
