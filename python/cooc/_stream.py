"""What counts, scores and vectors share: each is a stream in a file, which only programs read."""

from __future__ import annotations

import os
import shutil
from functools import cached_property
from typing import TypeVar

from ._atomic_file import atomic_file
from ._commands import Command
from ._errors import Error
from ._files import OpenFile, Path, Paths, TemporaryFile, each_path, input_file
from ._running import file_from, lines_from, table_from
from ._tables import Evaluation, Neighbour, Table, number_or_none
from ._word_lists import frequencies_from

S = TypeVar("S", bound="Stream")

NOT_SETTINGS = ("type", "version", "rows", "columns", "cells", "total", "tokens", "dimensions")
WORDS_SHOWN, LINE_SHOWN = 8, 80


def describe(file: OpenFile) -> dict[str, str]:
    """What `decode --info` says, which has checked the whole stream by then."""
    lines = table_from(Command("decode", file, info=True))
    if sum(key == "type" for key, _ in lines) > 1:
        raise Error(f"{file.name}: these are several streams; add them up with kmerge first")
    return {line[0]: line[1] for line in lines}


def shortened(line: str) -> str:
    return line if len(line) <= LINE_SHOWN else line[: LINE_SHOWN - 3] + "..."


class Stream:
    _name: str  # what messages call one that has no file of the user's

    def __init__(self, file: OpenFile) -> None:
        self._file = file

    @classmethod
    def _made_by(cls: type[S], command: Command, temp_dir: Path | None = None) -> S:
        return cls(file_from(cls._name, command, temp_dir))

    @cached_property
    def info(self) -> dict[str, str]:
        """The type, the size and the settings, as `decode --info` gives them.

        >>> cooc.count(["a b"], window=3).info["left"]
        '3'
        """
        return describe(self._file)

    @cached_property
    def vocab(self) -> dict[str, int] | None:
        """The frequency of each row's word in the text that was counted.

        It is None for a stream from an array, from `tally` or from release 0.1.

        >>> cooc.count(["b a b"]).vocab
        {'b': 2, 'a': 1}
        """
        if "tokens" not in self.info:
            return None
        return frequencies_from(Command("decode", self._file, to="vocab"))

    def save(self, path: Path) -> None:
        """Writes the stream, whole or not at all, for `cooc.load` and the programs.

        >>> cooc.count(["a b"]).save("counts.cooc")
        """
        with self._file.reader() as stream, atomic_file(path) as file:
            shutil.copyfileobj(stream, file, 1 << 20)

    def evaluate(
        self,
        *sets: Paths,
        max_words: int | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> Table[Evaluation]:
        r"""Scores the rows on files of similarity ratings or, for vectors, of analogies.

        See evaluate(1).

        >>> counts = cooc.count(["king rules", "queen rules", "dog barks"])
        >>> _ = pathlib.Path("ratings.txt").write_text("king queen 9\nking dog 1\n")
        >>> counts.evaluate("ratings.txt")
        [Evaluation(set='ratings.txt', measure='spearman', value=1.0, covered=2, total=2)]
        """
        names = [name for given in sets for name in each_path(given)]
        command = Command(
            "evaluate",
            self._file,
            *map(input_file, names),
            max_words=max_words,
            threads=threads,
            memory=memory,
        )
        # A set's name may hold tabs and line breaks, so its fields are counted from the end.
        lines = [fields[-4:] for fields in table_from(command)[1:] if len(fields) > 4]
        return Table(
            Evaluation(os.fspath(name), measure, *map(number_or_none, numbers))
            for name, (measure, *numbers) in zip(names, lines)
        )

    def _labels(self, axis: str) -> list[str]:
        return lines_from(Command("decode", self._file, to=axis))

    @cached_property
    def _row_of(self) -> dict[str, int]:
        """Read afresh, since the user may have sorted the public list."""
        return {word: row for row, word in enumerate(self._labels("rows"))}

    def _nearest(self, word: str, **flags: object) -> Table[Neighbour]:
        table = table_from(Command("nearest", self._file, word, **flags))
        return Table(Neighbour(neighbour, float(value)) for _, neighbour, value in table)

    def _summary(self, size: str, words: list[str]) -> str:
        shown = [word if word.isprintable() else repr(word) for word in words[:WORDS_SHOWN]]
        settings = [f"{key}={value}" for key, value in self.info.items() if key not in NOT_SETTINGS]
        lines = [
            f"cooc.{type(self).__name__}: {size}",
            shortened("  words: " + ", ".join(shown + ["..."] * (len(words) > WORDS_SHOWN))),
        ]
        for number, setting in enumerate(settings):
            if number and len(lines[-1]) + 1 + len(setting) <= LINE_SHOWN:
                lines[-1] += f" {setting}"
            else:
                lines.append(shortened(f"  {'' if number else 'settings:':9} {setting}"))
        return "\n".join(lines)

    def __getstate__(self) -> bytes:
        with self._file.reader() as stream:
            return stream.read()

    def __setstate__(self, stream: bytes) -> None:
        file = self._file = TemporaryFile(self._name)
        file.append(stream)
