"""The programs' tables. Numbers have the decimals that the programs print, and NA is None."""

from __future__ import annotations

import html
from collections.abc import Iterable
from typing import Any, NamedTuple, SupportsIndex, TypeVar, overload

Row = TypeVar("Row")

ROWS_SHOWN = 200


def number_or_none(field: str) -> Any:
    """A whole number is an int."""
    return None if field == "NA" else int(field) if field.isdigit() else float(field)


def words_of(field: str) -> list[str]:
    return field.split(" ") if field else []


def html_cell(value: object) -> str:
    if isinstance(value, list):
        value = " ".join(value)
    text = "NA" if value is None else str(value)
    return f"<td>{html.escape(text.encode(errors='backslashreplace').decode())}</td>"


class Table(list[Row]):
    """A list of named tuples. A notebook shows it as a table, and pandas.DataFrame takes it.

    >>> table = cooc.count(["a b c"]).contexts("a")
    >>> table[0].word, table[1:]
    ('b', [Context(word='c', value=1.0)])
    """

    @overload
    def __getitem__(self, index: SupportsIndex) -> Row: ...

    @overload
    def __getitem__(self, index: slice) -> Table[Row]: ...

    def __getitem__(self, index: SupportsIndex | slice) -> Row | Table[Row]:
        if isinstance(index, slice):
            return Table(super().__getitem__(index))
        return super().__getitem__(index)

    def _repr_html_(self) -> str | None:
        """The classes keep a notebook from setting the text between two dollar signs as maths."""
        rows: list[Any] = self[:ROWS_SHOWN]
        if not rows:
            return None
        heading = "".join(f"<th>{name}</th>" for name in rows[0]._fields)
        body = "".join(f"<tr>{''.join(map(html_cell, row))}</tr>" for row in rows)
        rest = f"<p>and {len(self) - len(rows):,} more rows</p>" if len(self) > len(rows) else ""
        return (
            '<table class="tex2jax_ignore mathjax_ignore">'
            f"<thead><tr>{heading}</tr></thead><tbody>{body}</tbody></table>{rest}"
        )


class Neighbour(NamedTuple):
    word: str
    cosine: float


class Context(NamedTuple):
    word: str
    value: float


class Evaluation(NamedTuple):
    """`value` is None if too little of the set was covered."""

    set: str
    measure: str
    value: float | None
    covered: int
    total: int


class Collocate(NamedTuple):
    """`frequency` and `logdice` are None if the counts carry no frequencies."""

    word: str
    collocate: str
    count: float  # type: ignore[assignment]  # it hides tuple.count
    frequency: int | None
    mi: float
    tscore: float
    llr: float
    logdice: float | None


class Line(NamedTuple):
    """For documents in a list and for records, `file` is None, and `line` numbers them from 1."""

    file: str | None
    line: int
    left: str
    word: str
    right: str


class Matches(NamedTuple):
    """`pairs` is None without `near`."""

    matches: int
    pairs: int | None
    documents: int


class Keyword(NamedTuple):
    """`a` and `b` are the word's frequencies in the first corpus and in the second."""

    word: str
    a: int
    b: int
    logratio: float
    llr: float
    p: float
    q: float


class Drift(NamedTuple):
    word: str
    a: int
    b: int
    effect: float
    low: float
    p: float
    q: float
    contexts_a: list[str]
    contexts_b: list[str]


class Coherence(NamedTuple):
    """Topics are numbered from 1. `words` are those that were scored; under two give no score."""

    topic: int
    score: float | None
    words: list[str]


class Coherences(Table[Coherence]):
    """A row for each topic, and the `mean` of those that have a score."""

    def __init__(self, topics: Iterable[Coherence], mean: float | None) -> None:
        super().__init__(topics)
        self.mean = mean
