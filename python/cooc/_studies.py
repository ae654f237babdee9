"""From a corpus straight to a table: the lines of a word, and how two corpora differ."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal

from ._commands import Command
from ._documents import Documents
from ._files import Path, Paths
from ._jobs import Format, Quotes, comparison, corpus_of
from ._matrices import Device
from ._running import table_from
from ._tables import Drift, Keyword, Line, Matches, Table, number_or_none, words_of
from ._text import as_string
from ._word_lists import WordList


def concord(
    query: str,
    documents: Documents | None = None,
    *,
    files: Paths | None = None,
    files_from: Path | None = None,
    near: str | None = None,
    window: int | None = None,
    left: int | None = None,
    right: int | None = None,
    width: int | None = None,
    sort: Literal["left", "right"] | None = None,
    sample: int | None = None,
    seed: int | None = None,
    count: bool = False,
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
) -> Table[Any]:
    """Each match of a word or a phrase in its context, as `cooc concord` finds them.

    The rows are `Line`s, or with `count` one row of `Matches`. In `query`, * stands for any part of
    a word. See concord(1), and `count` for the corpus.

    >>> cooc.concord("wine", ["White wine?", "No, red WINE, please."], near="red")
    [Line(file=None, line=2, left='No, red ', word='WINE', right=', please.')]
    """
    as_string(query, "the query")
    operands, flags = corpus_of(locals())
    command = Command("cooc concord", flags.pop("query"), *operands, **flags)
    _, *rows = table_from(command)
    if count:
        return Table(Matches(*map(number_or_none, row)) for row in rows)
    return Table(
        Line(None if operands or file == "-" else command.with_names(file), int(line), *texts)
        for file, line, *texts in rows
    )


def compare(
    documents: Documents | None = None,
    against: Documents | Paths | None = None,
    *,
    files: Paths | None = None,
    files_from: Path | None = None,
    against_where: str | Iterable[str] | None = None,
    by: Literal["frequency", "context"] | None = None,
    samples: int | None = None,
    by_file: bool = False,
    top: int | None = None,
    sort: str | None = None,
    min_count: int | None = None,
    max_words: int | None = None,
    exclude: WordList | None = None,
    window: int | None = None,
    dimensions: int | None = None,
    device: Device | None = None,
    gpu_memory: int | str | None = None,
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
) -> Table[Any]:
    """The words whose frequency or contexts differ between two corpora, as in `cooc compare`.

    The first corpus is given as to `count`, and `against` is the second, in the same form: more
    documents, or more files. If it is left out, `where` and `against_where` choose two sets of
    records from the same files. The rows are `Keyword`s, as in keywords(1), or with by="context"
    `Drift`s, as in drift(1).

    >>> first, second = cooc.compare(["We drink tea."] * 9, ["We drink gin."] * 9, top=1)
    >>> first.word, first.a, first.b, second.word
    ('tea', 9, 0, 'gin')
    """
    _, *rows = table_from(comparison(locals()))
    if by != "context":
        return Table(Keyword(word, *map(number_or_none, numbers)) for word, *numbers in rows)
    return Table(
        Drift._make([word, *map(number_or_none, numbers), words_of(in_a), words_of(in_b)])
        for word, *numbers, in_a, in_b in rows
    )
