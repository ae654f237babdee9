"""From a corpus to counts, and to word vectors."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from ._documents import Documents, TokenNumbers
from ._files import Path, Paths
from ._jobs import Format, Quotes, job
from ._matrices import Counts, Device, Side
from ._vectors import Vectors
from ._word_lists import Terms, Vocabulary, WordList


def count(
    documents: Documents | TokenNumbers | None = None,
    *,
    files: Paths | None = None,
    files_from: Path | None = None,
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
    min_count: int | None = None,
    max_words: int | None = None,
    exclude: WordList | None = None,
    vocab: Vocabulary | None = None,
    terms: Terms | None = None,
    nested: bool = False,
    oov: Literal["drop", "gap"] | None = None,
    subsample: float | None = None,
    subsampled: Literal["drop", "gap"] | None = None,
    seed: int | None = None,
    eos: int | None = None,
    document_length: int | None = None,
    size: int | None = None,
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
    """Counts the words that occur together, as `cooc count` does. See cooc(1).

    Parameters
    ----------
    documents
        Strings, which are tokenized, and lists of tokens, which are taken as they are. None and
        NaN are empty documents. They are gone through once. A tokenizer's numbers may be a NumPy
        array, flat or with a row for each document, or with format="u32" a list of lists.
    files, files_from
        In place of the documents: files and folders of prose or records, or a file that lists them.
    format, encoding
        What the files are, if their suffixes do not say, and their encoding, if it is not UTF-8.
    field, where, split_lines, quotes, no_heading, skip_bad, read_ahead
        For files of records; see plaintext(1). `field` and `where` take one string or several.
    tokenized
        Split strings and files only at white space, and leave case and punctuation alone.
    lines, unwrap, paragraphs, sentences, language, keep_case, fold, no_fold
        How prose becomes documents and words; see tokenize(1).
    min_count, max_words, exclude
        Choose among the words of the text; see vocab(1).
    vocab
        Or else the words to count, in the order of the rows: a list, a dict of their frequencies,
        or a file's name. Like `exclude`, it is spelt as the text is.
    terms, nested
        Or else terms of one or more tokens: a list of spellings, a dict of each label's spelling
        or spellings, or a file's name. See encode(1).
    oov, subsample, subsampled, seed, eos, document_length, size
        See encode(1).
    window, left, right, weight, positional, boolean, device, gpu_memory
        See pairs(1).
    threads, memory, temp_dir, verbose, quiet
        See cooc(7). Each stage has this many threads and this much memory, such as "4G".

    Examples
    --------
    >>> counts = cooc.count(["The cat sat.", ["the", "cat"], None], window=2, weight="harmonic")
    >>> counts.rows
    ['cat', 'the', 'sat']
    >>> counts["the", "cat"], counts["the", "sat"]
    (2.0, 0.5)
    >>> names = {"Lizzy": ["Lizzy", "Miss Bennet"], "Darcy": "Mr. Darcy"}
    >>> cooc.count(["Miss Bennet met Mr. Darcy."], terms=names)["Lizzy", "Darcy"]
    1.0
    """
    return Counts._made_by(job("count", locals()), temp_dir)


def vectors(
    documents: Documents | TokenNumbers | None = None,
    *,
    files: Paths | None = None,
    files_from: Path | None = None,
    dimensions: int | None = None,
    no_subwords: bool = False,
    cds: float | None = None,
    shift: float | None = None,
    power: float | None = None,
    vectors: Side | None = None,
    tolerance: float | None = None,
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
    min_count: int | None = None,
    max_words: int | None = None,
    exclude: WordList | None = None,
    vocab: Vocabulary | None = None,
    terms: Terms | None = None,
    nested: bool = False,
    oov: Literal["drop", "gap"] | None = None,
    subsample: float | None = None,
    subsampled: Literal["drop", "gap"] | None = None,
    seed: int | None = None,
    eos: int | None = None,
    document_length: int | None = None,
    size: int | None = None,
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
) -> Vectors:
    """Word vectors, with the best settings that we know, as `cooc vectors` makes them.

    By default they have 300 dimensions, and are of the words that occur 5 times or more. For `cds`
    and `shift` see pmi(1), for `power`, `vectors` and `tolerance` see svd(1), and for the corpus
    and the other keywords see `count`.

    >>> texts = ["We drink hot tea.", "We drink hot coffee.", "Dogs bark at night."] * 5
    >>> vectors = cooc.vectors(texts, dimensions=6, subsample=1)
    >>> vectors.nearest("tea")[0].word
    'coffee'
    """
    return Vectors._made_by(job("vectors", locals()), temp_dir)
