"""From a corpus to its words."""

from __future__ import annotations

from collections.abc import Iterable

from ._documents import Documents
from ._files import Path, Paths
from ._jobs import Format, Quotes, job
from ._running import file_from
from ._text import decoded
from ._word_lists import WordList, frequencies_from


def tokenize(
    documents: Documents | None = None,
    *,
    files: Paths | None = None,
    files_from: Path | None = None,
    format: Format | None = None,
    encoding: str | None = None,
    field: str | Iterable[str] | None = None,
    where: str | Iterable[str] | None = None,
    split_lines: bool = False,
    quotes: Quotes | None = None,
    no_heading: bool = False,
    skip_bad: bool = False,
    read_ahead: int | str | None = None,
    tokenized: bool = False,
    lines: bool = False,
    unwrap: bool = True,
    paragraphs: bool = False,
    sentences: bool = False,
    language: str | None = None,
    keep_case: bool = False,
    fold: bool = True,
    no_fold: bool = False,
    threads: int | None = None,
    memory: int | str | None = None,
    temp_dir: Path | None = None,
    verbose: bool = False,
    quiet: bool = False,
) -> list[list[str]]:
    """The words of each document, as `count` finds them. It takes the corpus as that does.

    A list of documents gives a list as long, unless `sentences` splits them.

    >>> cooc.tokenize(["Don’t stop, Mr. Lee!", None, ["As", "it", "is"]])
    [["don't", 'stop', 'mr', 'lee'], [], ['As', 'it', 'is']]
    """
    with file_from("the text", job("text", locals()), temp_dir).reader() as file:
        return [list(map(decoded, line.split())) for line in file]


def vocab(
    documents: Documents | None = None,
    *,
    files: Paths | None = None,
    files_from: Path | None = None,
    format: Format | None = None,
    encoding: str | None = None,
    field: str | Iterable[str] | None = None,
    where: str | Iterable[str] | None = None,
    split_lines: bool = False,
    quotes: Quotes | None = None,
    no_heading: bool = False,
    skip_bad: bool = False,
    read_ahead: int | str | None = None,
    tokenized: bool = False,
    lines: bool = False,
    unwrap: bool = True,
    paragraphs: bool = False,
    sentences: bool = False,
    language: str | None = None,
    keep_case: bool = False,
    fold: bool = True,
    no_fold: bool = False,
    min_count: int | None = None,
    max_words: int | None = None,
    exclude: WordList | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    temp_dir: Path | None = None,
    verbose: bool = False,
    quiet: bool = False,
) -> dict[str, int]:
    """Each word's frequency, the highest first, for counts that are to share a vocabulary.

    It takes the corpus as `count` does, and finds the same words.

    >>> cooc.vocab(["To be, or not to be"], min_count=2)
    {'be': 2, 'to': 2}
    """
    return frequencies_from(job("words", locals()))
