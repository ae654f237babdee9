"""The lines of the programs' tables. Numbers have the decimals that the programs print."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


def number_or_none(field: str) -> float | None:
    return None if field == "NA" else float(field)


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
    word: str
    collocate: str
    count: float  # type: ignore[assignment]  # it hides tuple.count
    frequency: int
    mi: float
    tscore: float
    llr: float
    logdice: float


class Coherence(NamedTuple):
    """Topics are numbered from 1. `words` are those that were scored; under two give no score."""

    topic: int
    score: float | None
    words: list[str]


class Coherences(list[Coherence]):
    """A list with an item for each topic, and the `mean` of those that have a score."""

    def __init__(self, topics: Iterable[Coherence], mean: float | None) -> None:
        super().__init__(topics)
        self.mean = mean
