"""Counts and scores."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Literal, TypeVar

from ._errors import Error
from ._files import OpenFile, Path
from ._pipeline import Command, table_from
from ._stream import Stream
from ._tables import Coherence, Coherences, Collocate, Context, Neighbour, number_or_none
from ._vectors import Vectors
from ._word_lists import WordList, read_vocabulary, topics_file, vocabulary, word_list

M = TypeVar("M", bound="Matrix")
Device = Literal["auto", "gpu", "cpu"]
Side = Literal["words", "contexts", "sum"]


class Matrix(Stream):
    """A sparse matrix with labels, indexed by a word and a context."""

    __iter__ = None  # or Python would try matrix[0], matrix[1] and so on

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
        from ._arrays import sparse_array

        return sparse_array(self._file)

    @property
    def shape(self) -> tuple[int, int]:
        return int(self.info["rows"]), int(self.info["columns"])

    @cached_property
    def _column_of(self) -> dict[str, int]:
        return {context: column for column, context in enumerate(self._labels("columns"))}

    def __getitem__(self, cell: tuple[str, str]) -> float:
        """A cell that is not stored is 0, and an unknown label is a KeyError."""
        if not isinstance(cell, tuple) or len(cell) != 2:
            raise TypeError("a cell has a word and a context, as in counts['king', 'queen']")
        row, column = self._row_of[cell[0]], self._column_of[cell[1]]
        return float(self.array[row, column])

    def __repr__(self) -> str:
        rows, columns = self.shape
        return self._summary(
            f"{rows:,} x {columns:,}, {int(self.info['cells']):,} cells", self.rows
        )

    def nearest(
        self,
        word: str,
        *,
        top: int | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> list[Neighbour]:
        """The words whose rows are most like that of `word`. See nearest(1).

        >>> cooc.count(["king rules", "queen rules", "dog barks"]).nearest("king", top=1)
        [Neighbour(word='queen', cosine=1.0)]
        """
        return self._nearest(word, top=top, threads=threads, memory=memory)

    def contexts(self, word: str, *, top: int | None = None) -> list[Context]:
        """The highest cells of a word's row, as `nearest --contexts` lists them.

        >>> cooc.count(["king rules", "king rules", "king eats"]).contexts("king")
        [Context(word='rules', value=2.0), Context(word='eats', value=1.0)]
        """
        return [Context(*cell) for cell in self._nearest(word, contexts=True, top=top)]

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
        return self._made_by(command, temp_dir=temp_dir)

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
        return Vectors._made_by(command, temp_dir=temp_dir)


class Scores(Matrix):
    """Association scores, from `Counts.pmi` or `cooc.load`."""

    _name = "the scores"


class Counts(Matrix):
    """Co-occurrence counts, from `cooc.count` or `cooc.load`.

    Those with the same vocabulary and settings can be added and subtracted, exactly.

    >>> monday = cooc.count(["a b", "a c"])
    >>> tuesday = cooc.count(["b a"], vocab=monday.rows)
    >>> (monday + tuesday)["a", "b"], (monday - tuesday)["a", "b"]
    (2.0, 0.0)
    """

    _name = "the counts"
    _vocab_file: OpenFile | None = None

    @cached_property
    def vocab(self) -> dict[str, int] | None:
        """Each word's frequency, if `cooc.count` made the vocabulary too. It is not saved.

        >>> cooc.count(["b a b"]).vocab
        {'b': 2, 'a': 1}
        """
        return read_vocabulary(self._vocab_file) if self._vocab_file else None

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
            positive=bool(positive),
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
        return Scores._made_by(command, temp_dir=temp_dir)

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
            repeatable=bool(repeatable),
            device=device,
            gpu_memory=gpu_memory,
            threads=threads,
            memory=memory,
            temp_dir=temp_dir,
            verbose=verbose,
            quiet=quiet,
        )
        return Vectors._made_by(command, temp_dir=temp_dir)

    def coherence(
        self,
        topics: Path | Iterable[Iterable[str]],
        *,
        measure: Literal["npmi", "uci", "umass", "cv"] | None = None,
        top: int | None = None,
        threads: int | None = None,
    ) -> Coherences:
        """Scores topics, each a list of words with the best first, on boolean counts.

        See coherence(1).

        >>> counts = cooc.count(["a b", "c d"], boolean="document")
        >>> table = counts.coherence([["a", "b"]])
        >>> table, table.mean
        ([Coherence(topic=1, score=1.0, words=['a', 'b'])], 1.0)
        """
        command = Command(
            "coherence", self._file, topics_file(topics), measure=measure, top=top, threads=threads
        )
        _, *lines, mean = table_from(command)
        scored = (
            Coherence(int(topic), number_or_none(score), words.split(" ") if words else [])
            for topic, score, words in lines
        )
        return Coherences(scored, number_or_none(mean[1]))

    def collocates(
        self,
        *words: str | Iterable[str],
        vocab: Path | Mapping[str, int] | None = None,
        tokens: int | None = None,
        sort: Literal["logdice", "count", "frequency", "mi", "tscore", "llr"] | None = None,
        top: int | None = None,
        min_count: float | None = None,
        threads: int | None = None,
    ) -> list[Collocate]:
        """The collocation table of each word. See collocates(1).

        It needs the words' frequencies: give `vocab` unless the counts have one or are boolean.

        >>> best, _ = cooc.count(["strong tea", "strong tea", "hot tea"]).collocates("tea")
        >>> best.collocate, best.count, best.frequency, best.mi
        ('strong', 2.0, 2, 1.0)
        """
        frequencies = vocabulary(vocab)
        if vocab is None and "boolean" not in self.info:
            frequencies = self._vocab_file
            if frequencies is None:
                raise Error(
                    f"collocates: {self._file.name}: the words' frequencies are not in the counts; "
                    "give them as vocab=, from cooc.vocab() or a file of vocab's"
                )
        command = Command(
            "collocates",
            self._file,
            *(word for given in words for word in ([given] if isinstance(given, str) else given)),
            vocab=frequencies,
            tokens=tokens,
            sort=sort,
            top=top,
            min_count=min_count,
            threads=threads,
        )
        return [
            Collocate(word, collocate, float(count), int(frequency), *map(float, scores))
            for word, collocate, count, frequency, *scores in table_from(command)[1:]
        ]
