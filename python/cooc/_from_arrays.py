"""Writes a user's arrays in the binary formats that tally reads, a block at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._commands import Command
from ._errors import Error
from ._files import Path, TemporaryFile
from ._text import check_token, encoded
from ._word_lists import vocabulary

GLOVE_RECORD = np.dtype([("row", "<u4"), ("column", "<u4"), ("value", "<f8")])
BLOCK_CELLS = 1 << 20
LONGEST_WORD = 999  # bytes; see cooc(7)
LARGEST_EXACT_DOUBLE = 1 << 53


def checked_labels(given: Iterable[str], count: int, keyword: str) -> list[str]:
    if isinstance(given, str):
        raise TypeError(f"{keyword}: this is one string; give a list of words")
    labels = list(given)
    if len(labels) != count:
        raise Error(f"{keyword}: there are {len(labels):,}, but the array needs {count:,}")
    seen = set()
    for label in labels:
        check_token(label, keyword)
        if len(encoded(label)) > LONGEST_WORD:
            raise Error(f"{keyword}: {label[:20]!r}... is over {LONGEST_WORD} bytes; shorten it")
        if label in seen:
            raise Error(f"{keyword}: {label!r} is repeated; give each a label of its own")
        seen.add(label)
    return labels


def check_matrix(array: Any) -> None:
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        raise TypeError(
            f"this is a {array.ndim}-dimensional array of {array.dtype}; "
            "give real numbers, with a row for each word"
        )


def tally_of_vectors(given: Any, words: Iterable[str], temp_dir: Path | None) -> Command:
    array = np.asarray(given)
    check_matrix(array)
    labels = checked_labels(words, len(array), "words")
    file = TemporaryFile("the array", temp_dir)
    file.append(b"%d %d\n" % array.shape)
    file.extend(
        encoded(word) + b" " + vector.astype("<f4").tobytes() for word, vector in zip(labels, array)
    )
    return Command("tally", file, format="word2vec-binary", temp_dir=temp_dir)


def canonical_matrix(given: Any) -> Any:
    """A CSR matrix that has each cell once, and in order. The user's is never changed."""
    from scipy.sparse import csr_array, issparse

    array = given if issparse(given) else np.asarray(given)
    check_matrix(array)
    matrix = csr_array(array)
    if not matrix.has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
    if matrix.dtype.kind in "iu" and matrix.data.max(initial=0) > LARGEST_EXACT_DOUBLE:
        raise Error("a cell is above 2^53, and would be rounded; give the cells to tally as text")
    return matrix


def glove_records(matrix: Any) -> Iterator[bytes]:
    """GloVe numbers its rows and columns from 1."""
    for start in range(0, matrix.nnz, BLOCK_CELLS):
        end = min(start + BLOCK_CELLS, matrix.nnz)
        records = np.empty(end - start, GLOVE_RECORD)
        cells = np.arange(start, end, dtype=matrix.indptr.dtype)
        records["row"] = np.searchsorted(matrix.indptr, cells, side="right")
        records["column"] = matrix.indices[start:end] + 1
        records["value"] = matrix.data[start:end]
        yield records.tobytes()


def are_whole(values: NDArray[Any]) -> bool:
    return values.dtype.kind != "f" or bool((values == np.floor(values)).all())


def tally_of_matrix(
    given: Any, rows: Iterable[str], columns: Iterable[str] | None, **flags: Any
) -> Command:
    matrix = canonical_matrix(given)
    rows = checked_labels(rows, matrix.shape[0], "rows")
    columns = checked_labels(rows if columns is None else columns, matrix.shape[1], "columns")
    if not flags.get("scores") and flags["denominator"] is None and are_whole(matrix.data):
        flags["denominator"] = 1
    file = TemporaryFile("the array", flags["temp_dir"])
    file.extend(glove_records(matrix))
    return Command(
        "tally",
        file,
        format="glove",
        vocab=vocabulary(dict.fromkeys(rows, 0), "rows"),
        context_vocab=vocabulary(dict.fromkeys(columns, 0), "columns"),
        **flags,
    )
