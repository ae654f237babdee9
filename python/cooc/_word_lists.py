"""Word lists, vocabularies, terms and topics, as the files that the programs take."""

from __future__ import annotations

import itertools
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any, Union

from ._commands import Command, each
from ._errors import Error
from ._files import File, Path, input_file
from ._running import lines_from
from ._text import check_token, list_file, single_spaced

WordList = Union[Path, Iterable[str]]  # a file's name, or the words
Vocabulary = Union[WordList, Mapping[str, int]]
Spelling = Union[str, Iterable[str], Iterable[int]]
Terms = Union[Path, Iterable[Spelling], Mapping[str, Union[Spelling, Iterable[Spelling]]]]
Topics = Union[Path, Iterable[Iterable[Union[str, tuple[str, float]]]]]

TOPICS_IN_A_FILE = 1000  # so that their words fit on a line


def refuse_table(given: object, place: str) -> None:
    if hasattr(given, "columns"):
        raise TypeError(f"{place}: going through a table gives its headings; give one column")


def entries_of(words: Iterable[object], place: str) -> list[str]:
    refuse_table(words, place)
    return [single_spaced(word, place) for word in words]


def word_list(words: WordList | None, keyword: str) -> File | None:
    """For a flag that chooses words. As in a file, the program passes over an empty entry, and
    warns of one that is several words. With a count after it, no word can pass for a comment."""
    if words is None or isinstance(words, (str, os.PathLike)):
        return None if words is None else input_file(words)
    entries = entries_of(words, f"{keyword}=")
    return list_file(f"{keyword}=", (entry and f"{entry} 1" for entry in entries))


def vocabulary(words: Vocabulary | None, keyword: str = "vocab") -> File | None:
    """For a flag that numbers the words, and may also take their counts."""
    if words is None or isinstance(words, (str, os.PathLike)):
        return None if words is None else input_file(words)
    lines = entries_of(words, f"{keyword}=")
    for word in lines:
        if " " in word:
            check_token(word, f"{keyword}=")
    if isinstance(words, Mapping):
        lines = [word and f"{word} {count}" for word, count in zip(lines, words.values())]
    return list_file(f"{keyword}=", lines)


def spelling_of(given: object) -> str:
    """It is a string, or its tokens, or their numbers."""
    parts = (str(part) if isinstance(part, numbers.Integral) else part for part in each(given))
    return " ".join(filter(None, entries_of(parts, "terms=")))


def term_lines(label: object, given: object) -> list[str]:
    """A list of numbers is one spelling, and any other list is several."""
    items = each(given)
    is_one = all(isinstance(item, numbers.Integral) for item in items)
    spellings = list(filter(None, map(spelling_of, [items] if is_one else items)))
    name = spelling_of(label)
    if not name or not spellings:
        raise Error(f"terms=: {label!r} needs both a label and a spelling; leave it out")
    return [f"{name}\t{spelling}" for spelling in spellings]


def terms_file(terms: Terms | None) -> File | None:
    """It has a heading, so that no first term can pass for one."""
    if terms is None or isinstance(terms, (str, os.PathLike)):
        return None if terms is None else input_file(terms)
    refuse_table(terms, "terms=")
    if not isinstance(terms, Mapping):
        terms = {spelling: spelling for spelling in map(spelling_of, terms) if spelling}
    lines = itertools.chain(*itertools.starmap(term_lines, terms.items()))
    return list_file("terms=", ["label\tspelling", *lines])


def frequencies_from(command: Command) -> dict[str, int]:
    """Reads a vocabulary that a program writes. A word without a count has 0."""
    entries = (line.partition(" ") for line in lines_from(command))
    return {word: int(count or 0) for word, _, count in entries}


def words_of_topic(topic: Any, place: str) -> list[str]:
    """gensim and BERTopic give pairs of a word and its weight, and BERTopic pads them with ""."""
    if isinstance(topic, tuple) and len(topic) == 2 and isinstance(topic[1], list):
        topic = topic[1]  # it follows the topic's number
    if isinstance(topic, str) or not isinstance(topic, Iterable):
        raise TypeError(f"{place}: this is {type(topic).__name__}; give a list of words")
    entries = (item[0] if isinstance(item, (tuple, list)) and item else item for item in topic)
    words = list(filter(None, entries_of(entries, place)))
    if not words:
        raise Error(f"{place}: it has no words; leave it out")
    return words


def topics_file(topics: list[list[str]]) -> File:
    """A CSV table with a column for each topic. In that layout, every cell is taken as one word."""
    lines = [",".join(["", *(f"Topic {number}" for number, _ in enumerate(topics, 1))])]
    for rank, words in enumerate(itertools.zip_longest(*topics, fillvalue=""), 1):
        lines.append(",".join([str(rank), *('"' + w.replace('"', '""') + '"' for w in words)]))
    return list_file("the topics", lines)


def topics_files(topics: Topics) -> list[File]:
    if isinstance(topics, (str, os.PathLike)):
        return [input_file(topics)]
    given = topics.values() if isinstance(topics, Mapping) else topics
    lists = [words_of_topic(topic, f"topic {number}") for number, topic in enumerate(given, 1)]
    if not lists:
        raise Error("there are no topics; give a list of words for each")
    starts = range(0, len(lists), TOPICS_IN_A_FILE)
    return [topics_file(lists[start : start + TOPICS_IN_A_FILE]) for start in starts]
