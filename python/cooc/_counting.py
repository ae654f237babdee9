"""From documents or files to a vocabulary, and to counts."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Literal, NamedTuple

from ._documents import Document, documents_file
from ._errors import Error
from ._files import OpenFile, Path, TemporaryFile, file_name, require_regular
from ._matrices import Counts, Device
from ._pipeline import Command, file_from
from ._word_lists import WordList, read_vocabulary, vocabulary, word_list


class Corpus(NamedTuple):
    """How a program is given the text."""

    operands: list[OpenFile | Path]
    files_from: OpenFile | None = None

    def command(self, program: str, **flags: object) -> Command:
        return Command(program, *self.operands, files_from=self.files_from, **flags)


def corpus_of_files(files: Path | Iterable[Path], is_read_twice: bool) -> Corpus:
    """The names go in a list, which has no limit on its length but cannot hold a line break."""
    names = list(map(file_name, [files] if isinstance(files, (str, os.PathLike)) else files))
    if not names:
        raise Error("files= is empty; check the pattern or the folder that it came from")
    unlisted: list[OpenFile | Path] = []
    listed = [b"\n"]  # so that no first name can pass for the signature of a format
    for name in names:
        if is_read_twice:
            require_regular(name, "save the text to a file, or give vocab=")
        if {"\n", "\r", "\ufeff"}.isdisjoint(str(name)):
            listed.append(os.fsencode(name) + b"\n")
        else:
            unlisted.append(name)
    files_from = TemporaryFile("files=")
    files_from.append(b"".join(listed))
    return Corpus(unlisted, files_from)


def corpus_of(
    documents: Iterable[Document] | None,
    files: Path | Iterable[Path] | None,
    *,
    is_read_twice: bool,
    temp_dir: Path | None,
    quiet: bool,
) -> Corpus:
    if documents is not None and files is None:
        return Corpus([documents_file(documents, temp_dir, quiet)])
    if files is not None and documents is None:
        return corpus_of_files(files, is_read_twice)
    raise TypeError("give either the documents or files=[...]")


def vocab(
    documents: Iterable[Document] | None = None,
    *,
    files: Path | Iterable[Path] | None = None,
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

    The text is given as to `count`. See vocab(1).

    >>> cooc.vocab(["to be or not to be"], min_count=2)
    {'be': 2, 'to': 2}
    """
    corpus = corpus_of(documents, files, is_read_twice=False, temp_dir=temp_dir, quiet=quiet)
    command = corpus.command(
        "vocab",
        min_count=min_count,
        max_words=max_words,
        exclude=word_list(exclude, "exclude"),
        threads=threads,
        memory=memory,
        temp_dir=temp_dir,
        verbose=verbose,
        quiet=quiet,
    )
    return read_vocabulary(file_from("the vocabulary", command, temp_dir=temp_dir))


def without_exponent(number: float) -> str:
    """Python writes 0.00001 as 1e-05, which --weight does not take."""
    return format(Decimal(str(number)), "f") if isinstance(number, float) else str(number)


def count(
    documents: Iterable[Document] | None = None,
    *,
    files: Path | Iterable[Path] | None = None,
    vocab: WordList | Mapping[str, int] | None = None,
    min_count: int | None = None,
    max_words: int | None = None,
    exclude: WordList | None = None,
    oov: Literal["drop", "gap"] | None = None,
    subsample: float | None = None,
    subsampled: Literal["drop", "gap"] | None = None,
    seed: int | None = None,
    window: int | None = None,
    left: int | None = None,
    right: int | None = None,
    weight: str | Iterable[float] | None = None,
    positional: bool = False,
    boolean: int | Literal["document"] | None = None,
    device: Device | None = None,
    gpu_memory: int | str | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    temp_dir: Path | None = None,
    verbose: bool = False,
    quiet: bool = False,
) -> Counts:
    """Counts the words that occur together, by `vocab` and `encode | pairs | kmerge`.

    Parameters
    ----------
    documents
        Strings, which are split at white space, or lists of tokens. They are gone through once.
    files
        In place of the documents: text files, plain or compressed, with a document a line.
    vocab
        The words to count, in the order of the rows: a list, a dict of their frequencies, or a
        file's name. By default they are found in the text.
    min_count, max_words, exclude
        Choose among the words that are found; see vocab(1).
    oov, subsample, subsampled, seed
        See encode(1).
    window, left, right, weight, positional, boolean, device, gpu_memory
        See pairs(1).
    threads, memory, temp_dir, verbose, quiet
        See cooc(7). Each stage has this many threads and this much memory, such as "4G".

    Examples
    --------
    >>> counts = cooc.count(["the cat sat", ["the", "cat"]], window=2, weight="harmonic")
    >>> counts.rows
    ['cat', 'the', 'sat']
    >>> counts["the", "cat"], counts["the", "sat"]
    (2.0, 0.5)
    """
    if vocab is not None and not (min_count is None and max_words is None and exclude is None):
        raise TypeError("vocab= settles the words; leave out min_count, max_words and exclude")
    if weight is not None and not isinstance(weight, str):
        weight = ",".join(map(without_exponent, weight))
    common = {"threads": threads, "verbose": verbose, "quiet": quiet}
    budget = {"memory": memory, "temp_dir": temp_dir}
    given_words, excluded = vocabulary(vocab), word_list(exclude, "exclude")
    corpus = corpus_of(
        documents, files, is_read_twice=vocab is None, temp_dir=temp_dir, quiet=quiet
    )

    found_words = None
    if vocab is None:
        finding = corpus.command(
            "vocab", min_count=min_count, max_words=max_words, exclude=excluded, **common, **budget
        )
        found_words = file_from("the vocabulary", finding, temp_dir=temp_dir)

    encode = corpus.command(
        "encode",
        vocab=given_words or found_words,
        oov=oov,
        subsample=subsample,
        subsampled=subsampled,
        seed=seed,
        **common,
    )
    pairs = Command(
        "pairs",
        window=window,
        left=left,
        right=right,
        weight=weight,
        positional=bool(positional),
        boolean=boolean,
        device=device,
        gpu_memory=gpu_memory,
        **common,
        **budget,
    )
    counts = Counts._made_by(
        encode, pairs, Command("kmerge", **common, **budget), temp_dir=temp_dir
    )
    counts._vocab_file = found_words
    return counts
