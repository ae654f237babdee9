"""Python's strings as the programs' text, and back."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ._errors import Error
from ._files import OpenFile, Path, TemporaryFile

SEPARATORS = " \t\n\v\f\r\0"  # of tokens; see cooc-text(7)
SEPARATOR = re.compile(f"[{SEPARATORS}]")


def encoded(text: str) -> bytes:
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError as error:
        near = text[max(error.start - 20, 0) : error.end + 20]
        raise Error(f"{near!r} holds half of a surrogate pair; remove or replace it") from None


def decoded(text: bytes) -> str:
    return text.decode(errors="surrogateescape")


def as_string(value: object, place: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{place}: {value!r} is not a string; convert it to one")
    return value


def single_spaced(value: object, place: str) -> str:
    """The tokens of a string, with a space between them. Unicode's spaces stay in their tokens."""
    return " ".join(filter(None, SEPARATOR.split(as_string(value, place))))


def check_token(token: object, place: str) -> None:
    if SEPARATOR.search(as_string(token, place)):
        raise Error(f"{place}: the token {token!r} holds white space; join its parts with _")
    if not token:
        raise Error(f"{place}: a token is empty; leave it out")


def text_file(name: str, pieces: Iterable[bytes], temp_dir: Path | None = None) -> OpenFile:
    """Any text follows a space, so that no first word can pass for the signature of a format."""
    file = TemporaryFile(name, temp_dir)
    with file.closed_on_failure():
        file.extend(piece if number else b" " + piece for number, piece in enumerate(pieces))
    return file


def list_file(name: str, lines: Iterable[str]) -> OpenFile:
    return text_file(name, [encoded("\n".join(lines))])
