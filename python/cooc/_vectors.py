"""Word vectors."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ._pipeline import Command, lines_from
from ._stream import Stream
from ._tables import Neighbour
from ._word_lists import WordList, word_list

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Vectors(Stream):
    """A vector for each word, from `svd`, `train` or `cooc.load`. It is indexed by word.

    >>> vectors = cooc.count(["king rules", "queen rules", "dog barks"]).svd(dimensions=3)
    >>> vectors["king"].shape, "king" in vectors, len(vectors)
    ((3,), True, 5)
    """

    _name = "the vectors"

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

    def __getitem__(self, word: str) -> NDArray[np.float32]:
        vector: NDArray[np.float32] = self.array[self._row_of[word]]
        return vector.copy()

    def __contains__(self, word: object) -> bool:
        return word in self._row_of

    def __iter__(self) -> Iterator[str]:
        return iter(self._row_of)

    def __len__(self) -> int:
        return len(self._row_of)

    def __repr__(self) -> str:
        size = f"{len(self):,} words, {int(self.info['dimensions']):,} dimensions"
        return self._summary(size, self.words)

    def nearest(
        self,
        word: str,
        *,
        top: int | None = None,
        plus: str | Iterable[str] = (),
        minus: str | Iterable[str] = (),
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> list[Neighbour]:
        """The words most like `word`, plus and minus any others. See nearest(1).

        >>> documents = ["king he crown", "queen she crown", "man he", "woman she"]
        >>> vectors = cooc.count(documents).svd(dimensions=6, power=1)
        >>> vectors.nearest("king", minus="man", plus="woman")[0].word
        'queen'
        """
        return self._nearest(
            word,
            top=top,
            plus=plus if isinstance(plus, str) else list(plus),
            minus=minus if isinstance(minus, str) else list(minus),
            threads=threads,
            memory=memory,
        )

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

    def to_gensim(self) -> Any:
        """A copy, as gensim's KeyedVectors.

        >>> cooc.count(["a b c"]).svd(dimensions=2).to_gensim().index_to_key
        ['a', 'b', 'c']
        """
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.array.shape[1], count=len(self))
        keyed.index_to_key = list(self)
        keyed.key_to_index = dict(self._row_of)
        keyed.vectors[:] = self.array
        return keyed
