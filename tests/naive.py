"""What the programs should compute, written the slow and obvious way, with exact numbers.

It shares no code with them and knows nothing of their streams."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Optional

Cell = tuple[str, str]
Document = Sequence[Optional[str]]  # None is a gap


def documents(text: str) -> list[list[str]]:
    lines = (re.findall("[^ \t\v\f\0]+", line) for line in re.split("[\r\n]", text))
    return [tokens for tokens in lines if tokens]


def vocabulary(
    text: str, min_count: int = 1, max_words: int | None = None, exclude: Collection[str] = ()
) -> dict[str, int]:
    """Each word and its count, in id order."""
    seen = Counter(token for tokens in documents(text) for token in tokens)
    kept = [word for word in seen if seen[word] >= min_count and word not in exclude]
    kept.sort(key=lambda word: (-seen[word], word.encode(errors="surrogateescape")))
    return {word: seen[word] for word in kept[:max_words]}


def encode(text: str, words: Collection[str], oov: str = "gap") -> list[Document]:
    return [
        [token if token in words else None for token in tokens if token in words or oov == "gap"]
        for tokens in documents(text)
    ]


def weights(kind: str, reach: int) -> list[Fraction]:
    """The weight at each distance from 1."""
    distances = range(1, reach + 1)
    if kind == "flat":
        return [Fraction(1) for _ in distances]
    if kind == "linear":
        return [Fraction(reach - distance + 1, reach) for distance in distances]
    if kind == "harmonic":
        unit = Fraction(1, math.lcm(*range(1, min(reach, 20) + 1)))
        return [unit * int(1 / (distance * unit) + Fraction(1, 2)) for distance in distances]
    return [Fraction(number) for number in kind.split(",")]


@dataclass(frozen=True)
class Window:
    left: int
    right: int
    weight: str = "flat"
    positional: bool = False

    def offsets(self) -> list[int]:
        return [offset for offset in range(-self.left, self.right + 1) if offset]

    def label(self, word: str, offset: int) -> str:
        return f"{word}_{offset}" if self.positional else word

    def columns(self, words: Iterable[str]) -> list[str]:
        labels = (self.label(word, offset) for word in words for offset in self.offsets())
        return list(dict.fromkeys(labels))


def count(corpus: Iterable[Document], words: Iterable[str], window: Window) -> dict[Cell, Fraction]:
    """The cells above 0, in id order."""
    fractions = weights(window.weight, max(window.left, window.right))
    denominator = math.lcm(*(fraction.denominator for fraction in fractions))
    weight = [int(fraction * denominator) for fraction in fractions]
    offsets = window.offsets()

    sums: Counter[Cell] = Counter()
    for tokens in corpus:
        for at, word in enumerate(tokens):
            for offset in offsets:
                context = tokens[at + offset] if 0 <= at + offset < len(tokens) else None
                if word is not None and context is not None:
                    sums[word, window.label(context, offset)] += weight[abs(offset) - 1]

    row = {word: place for place, word in enumerate(words)}
    column = {label: place for place, label in enumerate(window.columns(row))}
    order = sorted(sums, key=lambda cell: (row[cell[0]], column[cell[1]]))
    return {cell: Fraction(sums[cell], denominator) for cell in order if sums[cell]}


def full_sums(
    corpus: Sequence[Document], window: Window
) -> tuple[dict[str, Fraction], dict[str, Fraction], Fraction]:
    """The sums of the rows and the columns, and the total, if gaps were the empty word."""
    filled = [[token or "" for token in tokens] for tokens in corpus]
    cells = count(filled, {token for tokens in filled for token in tokens}, window)
    return margin(cells, 0), margin(cells, 1), sum(cells.values(), Fraction(0))


def windows(corpus: Iterable[Document], places: int | None) -> list[set[str]]:
    """The words of each boolean window. With no `places`, a document is one window."""
    found = []
    for tokens in filter(None, corpus):
        size = places or len(tokens)
        for start in range(max(1, len(tokens) - size + 1)):
            found.append({token for token in tokens[start : start + size] if token is not None})
    return found


def count_windows(sets: Iterable[set[str]], words: Iterable[str]) -> dict[Cell, Fraction]:
    """The cells above 0, in id order."""
    sums = Counter((a, b) for held in sets for a in held for b in held)
    row = {word: place for place, word in enumerate(words)}
    return {
        cell: Fraction(sums[cell]) for cell in sorted(sums, key=lambda c: (row[c[0]], row[c[1]]))
    }


def join_phrases(tokens: Sequence[str], phrases: Collection[tuple[str, ...]]) -> list[str]:
    """Leftmost first, then longest."""
    joined, at, longest = [], 0, max(map(len, phrases), default=1)
    while at < len(tokens):
        sizes = (n for n in range(longest, 1, -1) if tuple(tokens[at : at + n]) in phrases)
        size = next(sizes, 1)
        joined.append("_".join(tokens[at : at + size]))
        at += size
    return joined


def find_terms(
    tokens: Sequence[str], terms: Mapping[tuple[str, ...], str], nested: bool
) -> Document:
    """The label of each match, the longest first, and None for a token at which none starts."""
    found: list[str | None] = []
    at, sizes = 0, sorted(set(map(len, terms)), reverse=True)
    while at < len(tokens):
        spellings = (tuple(tokens[at : at + size]) for size in sizes if at + size <= len(tokens))
        matches = [spelling for spelling in spellings if spelling in terms]
        found += [terms[spelling] for spelling in (matches if nested else matches[:1])] or [None]
        at += len(matches[0]) if matches and not nested else 1
    return found


def margin(cells: Mapping[Cell, Fraction], side: int) -> dict[str, Fraction]:
    """The sums of the rows (side 0) or of the columns (side 1)."""
    sums: dict[str, Fraction] = {}
    for cell, value in cells.items():
        sums[cell[side]] = sums.get(cell[side], 0) + value
    return sums


def log_likelihood_ratio(n: Fraction, row: Fraction, column: Fraction, total: Fraction) -> float:
    table = [
        (n, row, column),
        (row - n, row, total - column),
        (column - n, total - row, column),
        (total - row - column + n, total - row, total - column),
    ]
    ratio = 2 * math.fsum(
        seen * math.log1p(seen * total / (across * down) - 1)
        for seen, across, down in table
        if seen
    )
    return ratio if n * total >= row * column else -ratio


def scores(
    cells: Mapping[Cell, Fraction],
    measure: str = "pmi",
    cds: float = 1,
    shift: float = 1,
    base: float = math.e,
) -> dict[Cell, float]:
    """Every cell's score, in the same order."""
    rows, columns = margin(cells, 0), margin(cells, 1)
    total = sum(rows.values(), Fraction(0))
    smoothed = {
        label: value if cds == 1 else Fraction(float(value) ** cds)
        for label, value in columns.items()
    }
    smoothed_total = sum(smoothed.values(), Fraction(0))

    def score(word: str, context: str, n: Fraction) -> float:
        row, column = rows[word], columns[context]
        if measure == "llr":
            return log_likelihood_ratio(n, row, column, total)
        if measure == "tscore":
            return float(n - row * column / total) / math.sqrt(n)
        pmi = math.log(n * smoothed_total / (row * smoothed[context] * Fraction(shift)), base)
        if measure == "npmi":
            return 1 if n == total else pmi / -math.log(n / total)
        return n * pmi if measure == "lmi" else pmi

    return {cell: score(*cell, n) for cell, n in cells.items()}
