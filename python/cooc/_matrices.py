"""Counts and scores."""

from __future__ import annotations

import contextlib
import gc
import struct
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Literal, TypeVar

from ._commands import Command, each
from ._files import Path
from ._running import file_from, table_from
from ._stream import Stream
from ._tables import (
    Coherence,
    Coherences,
    Collocate,
    Context,
    Neighbour,
    Table,
    number_or_none,
    words_of,
)
from ._vectors import Vectors
from ._word_lists import Topics, Vocabulary, WordList, topics_files, vocabulary, word_list

M = TypeVar("M", bound="Matrix")
Device = Literal["auto", "gpu", "cpu"]
Side = Literal["words", "contexts", "sum"]

MOST_CELLS_KEPT = 1 << 18  # of the rows that were read for single cells

# Each row takes a run of a program. After so many, a matrix of moderate size is read whole.
MOST_ROWS_READ, MOST_CELLS_READ_UNASKED = 32, 1 << 25


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """Importing SciPy makes enough objects to set off a full garbage collection. In a program that
    holds 4 million tokens in lists, that takes 0.35 s, which is as long as counting them."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Matrix(Stream):
    """A sparse matrix with labels, indexed by a word and a context."""

    __iter__ = None  # or Python would try matrix[0], matrix[1] and so on
    _rows_read = 0

    @cached_property
    def rows(self) -> list[str]:
        """The word of each row of `array`."""
        return self._labels("rows")

    @cached_property
    def columns(self) -> list[str]:
        """The context of each column of `array`."""
        return self._labels("columns")

    @cached_property
    def array(self) -> Any:
        """A scipy.sparse.csr_array, read at first use: float64 for counts, float32 for scores.

        The methods that run a program do not see changes to it.

        >>> cooc.count(["a b a"], window=1).array.toarray()
        array([[0., 2.],
               [2., 0.]])
        """
        with collector_paused():
            from ._arrays import sparse_array

            return sparse_array(self._file)

    @property
    def shape(self) -> tuple[int, int]:
        return int(self.info["rows"]), int(self.info["columns"])

    @property
    def _cells(self) -> int:
        return int(self.info["cells"])

    @cached_property
    def _column_of(self) -> dict[str, int]:
        return {context: column for column, context in enumerate(self._labels("columns"))}

    @cached_property
    def _kept_rows(self) -> dict[str, dict[str, float]]:
        return {}

    def _cells_of(self, word: str) -> dict[str, float]:
        """Reads one row, and keeps it for the next cell."""
        cells = self._kept_rows.get(word)
        if cells is None:
            cells = dict(self._nearest(word, contexts=True, top=len(self._column_of), quiet=True))
            if sum(map(len, list(self._kept_rows.values()))) > MOST_CELLS_KEPT:
                self._kept_rows.clear()
            self._kept_rows[word] = cells
            self._rows_read += 1
        return cells

    def __getitem__(self, cell: tuple[str, str]) -> float:
        """A cell that is not stored is 0, and an unknown label is a KeyError.

        Only the word's row is read, unless `array` has been, or many rows have been asked for."""
        if not isinstance(cell, tuple) or len(cell) != 2:
            raise TypeError("a cell has a word and a context, as in counts['king', 'queen']")
        row, column = self._row_of[cell[0]], self._column_of[cell[1]]
        is_in_demand = self._rows_read >= MOST_ROWS_READ
        if "array" in vars(self) or (is_in_demand and self._cells <= MOST_CELLS_READ_UNASKED):
            return float(self.array[row, column])
        return self._cells_of(cell[0]).get(cell[1], 0.0)

    def __repr__(self) -> str:
        rows, columns = self.shape
        return self._summary(f"{rows:,} x {columns:,}, {self._cells:,} cells", self.rows)

    def nearest(
        self,
        word: str,
        *,
        top: int | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> Table[Neighbour]:
        """The words whose rows are most like that of `word`. See nearest(1).

        >>> cooc.count(["king rules", "queen rules", "dog barks"]).nearest("king", top=1)
        [Neighbour(word='queen', cosine=1.0)]
        """
        return self._nearest(word, top=top, threads=threads, memory=memory)

    def contexts(self, word: str, *, top: int | None = None) -> Table[Context]:
        """The highest cells of a word's row, as `nearest --contexts` lists them.

        >>> cooc.count(["king rules", "king rules", "king eats"]).contexts("king")
        [Context(word='rules', value=2.0), Context(word='eats', value=1.0)]
        """
        return Table(Context(*cell) for cell in self._nearest(word, contexts=True, top=top))

    def subset(
        self: M,
        *,
        words: WordList | None = None,
        rows: WordList | None = None,
        columns: WordList | None = None,
        max_words: int | None = None,
        above: float | None = None,
        top: int | None = None,
        threads: int | None = None,
        temp_dir: Path | None = None,
    ) -> M:
        """The chosen labels and cells. A list is a file's name or the words. See subset(1).

        >>> part = cooc.count(["a b c"]).subset(rows=["c", "a"])
        >>> part.rows, part.columns
        (['a', 'c'], ['a', 'b', 'c'])
        """
        command = Command(
            "subset",
            self._file,
            words=word_list(words, "words"),
            rows=word_list(rows, "rows"),
            columns=word_list(columns, "columns"),
            max_words=max_words,
            above=above,
            top=top,
            threads=threads,
            temp_dir=temp_dir,
        )
        return self._made_by(command, temp_dir)

    def svd(
        self,
        dimensions: int | None = None,
        *,
        power: float | None = None,
        vectors: Side | None = None,
        tolerance: float | None = None,
        seed: int | None = None,
        device: Device | None = None,
        gpu_memory: int | str | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        temp_dir: Path | None = None,
        verbose: bool = False,
        quiet: bool = False,
    ) -> Vectors:
        """Word vectors, by truncated singular value decomposition. See svd(1).

        >>> cooc.count(["a b c d"]).pmi().svd(dimensions=2).array.shape
        (4, 2)
        """
        command = Command(
            "svd",
            self._file,
            dimensions=dimensions,
            power=power,
            vectors=vectors,
            tolerance=tolerance,
            seed=seed,
            device=device,
            gpu_memory=gpu_memory,
            threads=threads,
            memory=memory,
            temp_dir=temp_dir,
            verbose=verbose,
            quiet=quiet,
        )
        return Vectors._made_by(command, temp_dir)


class Scores(Matrix):
    """Association scores, from `Counts.pmi` or `cooc.load`."""

    _name = "the scores"

    @classmethod
    def from_array(
        cls,
        array: Any,
        rows: Iterable[str],
        columns: Iterable[str] | None = None,
        *,
        temp_dir: Path | None = None,
    ) -> Scores:
        """Scores of your own, from a sparse or dense matrix and its labels, as 32-bit floats.

        >>> cooc.Scores.from_array([[0, -1.5]], ["tea"], ["hot", "cold"])["tea", "cold"]
        -1.5
        """
        from ._from_arrays import tally_of_matrix

        command = tally_of_matrix(array, rows, columns, scores=True, temp_dir=temp_dir)
        return cls._made_by(command, temp_dir)

    def __getitem__(self, cell: tuple[str, str]) -> float:
        """A score is printed with just the digits that tell it from other 32-bit floats."""
        return float(*struct.unpack("f", struct.pack("f", super().__getitem__(cell))))


class Counts(Matrix):
    """Co-occurrence counts, from `cooc.count` or `cooc.load`.

    Those with the same settings can be added and subtracted, exactly. They must either have all
    the words of their texts, as they do by default, or share a vocabulary.

    >>> monday, tuesday = cooc.count(["a b", "a c"]), cooc.count(["b a"])
    >>> (monday + tuesday)["a", "b"], (monday - tuesday)["a", "b"]
    (2.0, 0.0)
    """

    _name = "the counts"

    @classmethod
    def from_array(
        cls,
        array: Any,
        rows: Iterable[str],
        columns: Iterable[str] | None = None,
        *,
        denominator: int | None = None,
        temp_dir: Path | None = None,
    ) -> Counts:
        """Counts from a sparse or dense matrix and its labels. By default `columns` is `rows`.

        Values are rounded to multiples of 1 / `denominator`. By default that is 1 if they are all
        whole, and otherwise 232792560, which holds every weight from 1/2 to 1/20. See tally(1).

        >>> cooc.Counts.from_array([[0, 3], [3, 0]], ["hot", "tea"])["hot", "tea"]
        3.0
        """
        from ._from_arrays import tally_of_matrix

        command = tally_of_matrix(array, rows, columns, denominator=denominator, temp_dir=temp_dir)
        runs = file_from("the runs", command, temp_dir)
        return cls._made_by(Command("kmerge", runs, temp_dir=temp_dir), temp_dir)

    def __add__(self, other: Counts) -> Counts:
        if not isinstance(other, Counts):
            return NotImplemented
        return self._made_by(Command("kmerge", self._file, other._file))

    def __radd__(self, zero: Literal[0]) -> Counts:
        """So that sum() adds counts."""
        return self if isinstance(zero, int) and zero == 0 else NotImplemented

    def __sub__(self, other: Counts) -> Counts:
        if not isinstance(other, Counts):
            return NotImplemented
        return self._made_by(Command("kmerge", self._file, subtract=other._file))

    def pmi(
        self,
        *,
        positive: bool = False,
        cds: float | None = None,
        shift: float | None = None,
        base: Literal["e", 2, 10] | None = None,
        measure: Literal["pmi", "lmi", "npmi", "tscore", "llr"] | None = None,
        min_count: float | None = None,
        rows: WordList | None = None,
        top: int | None = None,
        threads: int | None = None,
        temp_dir: Path | None = None,
        verbose: bool = False,
        quiet: bool = False,
    ) -> Scores:
        """Pointwise mutual information, or another measure. See pmi(1).

        >>> cooc.count(["a b", "c d"]).pmi(base=2)["a", "b"]
        2.0
        """
        command = Command(
            "pmi",
            self._file,
            positive=positive,
            cds=cds,
            shift=shift,
            base=base,
            measure=measure,
            min_count=min_count,
            rows=word_list(rows, "rows"),
            top=top,
            threads=threads,
            verbose=verbose,
            quiet=quiet,
        )
        return Scores._made_by(command, temp_dir)

    def train(
        self,
        dimensions: int | None = None,
        *,
        epochs: int | None = None,
        x_max: float | None = None,
        alpha: float | None = None,
        rate: float | None = None,
        vectors: Side | None = None,
        seed: int | None = None,
        repeatable: bool = False,
        device: Device | None = None,
        gpu_memory: int | str | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        temp_dir: Path | None = None,
        verbose: bool = False,
        quiet: bool = False,
    ) -> Vectors:
        """Word vectors, by fitting the GloVe model. See train(1).

        >>> cooc.count(["a b c d"]).train(dimensions=8, epochs=2).array.shape
        (4, 8)
        """
        command = Command(
            "train",
            self._file,
            dimensions=dimensions,
            epochs=epochs,
            x_max=x_max,
            alpha=alpha,
            rate=rate,
            vectors=vectors,
            seed=seed,
            repeatable=repeatable,
            device=device,
            gpu_memory=gpu_memory,
            threads=threads,
            memory=memory,
            temp_dir=temp_dir,
            verbose=verbose,
            quiet=quiet,
        )
        return Vectors._made_by(command, temp_dir)

    def coherence(
        self,
        topics: Topics,
        *,
        measure: Literal["npmi", "uci", "umass", "cv"] | None = None,
        top: int | None = None,
        threads: int | None = None,
    ) -> Coherences:
        """Scores topics on boolean counts. See coherence(1).

        A topic is a list of words, or of (word, weight) pairs, with the best first.

        >>> counts = cooc.count(["a b", "c d"], boolean="document")
        >>> table = counts.coherence([["a", "b"]])
        >>> table, table.mean
        ([Coherence(topic=1, score=1.0, words=['a', 'b'])], 1.0)
        """
        files = topics_files(topics)
        command = Command(
            "coherence", self._file, *files, measure=measure, top=top, threads=threads
        )
        _, *lines, mean = table_from(command)
        scored = (
            Coherence(int(topic), number_or_none(score), words_of(words))
            for topic, score, words in lines
        )
        return Coherences(scored, number_or_none(mean[1]))

    def collocates(
        self,
        *words: str | Iterable[str],
        sort: Literal["logdice", "count", "frequency", "mi", "tscore", "llr"] | None = None,
        top: int | None = None,
        min_count: float | None = None,
        exclude: WordList | None = None,
        match: str | Iterable[str] | None = None,
        vocab: Vocabulary | None = None,
        uncorrected: bool = False,
        tokens: int | None = None,
        threads: int | None = None,
    ) -> Table[Collocate]:
        """The collocation table of each word. See collocates(1).

        >>> best, _ = cooc.count(["Strong tea.", "strong tea", "hot tea"]).collocates("tea")
        >>> best.collocate, best.count, best.frequency, best.mi
        ('strong', 2.0, 2, 1.0)
        """
        command = Command(
            "collocates",
            self._file,
            *(word for given in words for word in each(given)),
            sort=sort,
            top=top,
            min_count=min_count,
            exclude=word_list(exclude, "exclude"),
            match=match,
            vocab=vocabulary(vocab),
            uncorrected=uncorrected,
            tokens=tokens,
            threads=threads,
        )
        return Table(
            Collocate(word, collocate, float(count), *map(number_or_none, numbers))
            for word, collocate, count, *numbers in table_from(command)[1:]
        )
