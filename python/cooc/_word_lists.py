"""Word lists, vocabularies and topics, as the files that the programs take."""

from __future__ import annotations

import os
import pathlib
from collections.abc import Iterable, Mapping
from typing import Union

from ._errors import Error
from ._files import OpenFile, Path, file_name
from ._text import check_token, decoded, encoded, text_file

WordList = Union[Path, Iterable[str]]  # a file's name, or the words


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
    file.append(b",words\n")  # numbered rows under a heading, so that no word passes for a label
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
        # As CSV, so that a word's own quotes and semicolons are not taken for that.
        cells = ",".join('"' + word.replace('"', '""') + '"' for word in words)
        file.append(encoded(f"{number},{cells}\n"))
    return file
