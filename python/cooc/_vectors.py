"""Word vectors."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ._commands import Command, each
from ._errors import extra_needed
from ._files import Path
from ._running import lines_from
from ._stream import Stream
from ._tables import Neighbour, Table
from ._word_lists import Vocabulary, WordList, vocabulary, word_list

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

DEFAULT_TOP = 10  # as in nearest(1)


class Vectors(Stream):
    """A vector for each word, as from `cooc.vectors`. It is indexed by a word, or by a list.

    >>> vectors = cooc.count(["king rules", "queen rules", "dog barks"]).svd(dimensions=3)
    >>> vectors["king"].shape, vectors[["king", "dog"]].shape, "king" in vectors, len(vectors)
    ((3,), (2, 3), True, 5)
    """

    _name = "the vectors"

    @classmethod
    def from_array(
        cls, array: ArrayLike, words: Iterable[str], *, temp_dir: Path | None = None
    ) -> Vectors:
        """Vectors from an array with a row for each word, as 32-bit floats.

        >>> cooc.Vectors.from_array([[1, 0], [3, 4]], ["tea", "coffee"]).nearest("tea")
        [Neighbour(word='coffee', cosine=0.6)]
        """
        from ._from_arrays import tally_of_vectors

        return cls._made_by(tally_of_vectors(array, words, temp_dir), temp_dir)

    @cached_property
    def words(self) -> list[str]:
        """The label of each row of `array`."""
        return self._labels("rows")

    @cached_property
    def array(self) -> NDArray[np.float32]:
        """The vectors, read at first use. The methods that run a program do not see changes."""
        from ._arrays import dense_array

        return dense_array(self._file)

    @cached_property
    def singular_values(self) -> list[float]:
        """Largest first. Only the vectors of `svd` have them."""
        return list(map(float, lines_from(Command("decode", self._file, to="singular-values"))))

    def __getitem__(self, words: str | Iterable[str]) -> NDArray[np.float32]:
        if isinstance(words, str) or not isinstance(words, Iterable):
            return self[[words]].reshape(-1)
        return self.array[[self._row_of[word] for word in words]]

    def __contains__(self, word: object) -> bool:
        return word in self._row_of

    def __iter__(self) -> Iterator[str]:
        return iter(self._row_of)

    def __len__(self) -> int:
        return len(self._row_of)

    def __repr__(self) -> str:
        size = f"{len(self):,} words, {int(self.info['dimensions']):,} dimensions"
        return self._summary(size, self.words)

    def _direction(self, word: str | ArrayLike) -> Any:
        from ._geometry import direction

        return direction(self[word] if isinstance(word, str) else word, self.array.shape[1])

    def similarity(self, word: str | ArrayLike, other: str | ArrayLike) -> float:
        """The cosine between two words or vectors. It is 0 if either vector is zero.

        >>> cooc.Vectors.from_array([[1, 0], [3, 4]], ["tea", "coffee"]).similarity("tea", "coffee")
        0.6
        """
        return float((self._direction(word) @ self._direction(other)).clip(-1, 1))

    def nearest(
        self,
        word: str | ArrayLike,
        *,
        top: int | None = None,
        plus: str | Iterable[str] = (),
        minus: str | Iterable[str] = (),
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> Table[Neighbour]:
        """The words most like a word or a vector, plus and minus any other words. See nearest(1).

        >>> documents = ["king he crown", "queen she crown", "man he", "woman she"]
        >>> vectors = cooc.count(documents).svd(dimensions=6, power=1)
        >>> vectors.nearest("king", minus="man", plus="woman")[0].word
        'queen'
        >>> vectors.nearest(vectors["king"], top=1)
        [Neighbour(word='king', cosine=1.0)]
        """
        if isinstance(word, str):
            return self._nearest(
                word, top=top, plus=plus, minus=minus, threads=threads, memory=memory
            )
        from ._geometry import nearest_rows

        plus, minus = each(plus), each(minus)
        query = sum(map(self._direction, [word, *plus])) - sum(map(self._direction, minus))
        left_out = [self._row_of[other] for other in (*plus, *minus)]
        found = nearest_rows(self.array, query, DEFAULT_TOP if top is None else top, left_out)
        words = list(self)
        return Table(Neighbour(words[row], round(cosine, 4)) for row, cosine in found)

    def plot(self, words: Iterable[str], *, ax: Any = None) -> Any:
        """Draws the words along their two principal components, and returns Matplotlib's axes.

        >>> vectors = cooc.Vectors.from_array([[1, 0], [3, 4], [0, 1]], ["tea", "coffee", "dog"])
        >>> vectors.plot(["tea", "coffee", "dog"]).figure.savefig("words.png")
        """
        from ._geometry import principal_plane

        words = each(words)
        places = principal_plane(self[words])
        if ax is None:
            with extra_needed("matplotlib"):
                from matplotlib import pyplot
            _, ax = pyplot.subplots()
        ax.scatter(*places.T, s=12)
        as_text = {"parse_math": False, "usetex": False}  # whatever $ and \ a word holds
        for word, place in zip(words, places):
            ax.annotate(word, place, xytext=(3, 3), textcoords="offset points", **as_text)
        ax.set(xticks=[], yticks=[])
        ax.set_aspect("equal", adjustable="datalim")
        ax.margins(0.15)
        return ax

    def subset(
        self,
        *,
        words: WordList | None = None,
        rows: WordList | None = None,
        max_words: int | None = None,
        threads: int | None = None,
    ) -> Vectors:
        """The vectors of the listed words, or of the first `max_words`. See subset(1).

        >>> cooc.count(["a b c"]).svd(dimensions=2).subset(words=["c", "a"]).words
        ['a', 'c']
        """
        return self._made_by(
            Command(
                "subset",
                self._file,
                words=word_list(words, "words"),
                rows=word_list(rows, "rows"),
                max_words=max_words,
                threads=threads,
            )
        )

    def subwords(
        self,
        *,
        add: WordList | None = None,
        vocab: Vocabulary | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        temp_dir: Path | None = None,
        verbose: bool = False,
        quiet: bool = False,
    ) -> Vectors:
        """Improves the vectors by their words' spelling, and makes one for each word in `add`.

        Those of `cooc.vectors` are improved already, so they only gain words. See subwords(1).

        >>> vectors = cooc.count(["strong coffee", "loud thunder"]).svd(dimensions=4)
        >>> vectors.subwords(add=["coffees"]).nearest("coffees")[0].word
        'coffee'
        """
        command = Command(
            "subwords",
            self._file,
            add=word_list(add, "add"),
            vocab=vocabulary(vocab),
            threads=threads,
            memory=memory,
            temp_dir=temp_dir,
            verbose=verbose,
            quiet=quiet,
        )
        return self._made_by(command, temp_dir)

    def to_gensim(self) -> Any:
        """A copy, as gensim's KeyedVectors.

        >>> cooc.count(["a b c"]).svd(dimensions=2).to_gensim().index_to_key
        ['a', 'b', 'c']
        """
        with extra_needed("gensim"):
            from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.array.shape[1], count=len(self))
        keyed.index_to_key = list(self)
        keyed.key_to_index = dict(self._row_of)
        keyed.vectors[:] = self.array
        return keyed
