"""Python's strings as the programs' text, and back."""

from __future__ import annotations

import re

from ._errors import Error
from ._files import Path, TemporaryFile

SEPARATOR = re.compile(r"[ \t\n\v\f\r\0]")  # see cooc-text(7)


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


def text_file(name: str, temp_dir: Path | None = None) -> TemporaryFile:
    """It starts with a space, so that no first word can pass for the signature of a format."""
    file = TemporaryFile(name, temp_dir)
    file.append(b" ")
    return file
