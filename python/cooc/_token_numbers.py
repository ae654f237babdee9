"""Writes arrays of a tokenizer's numbers as the file that encode --from reads."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._documents import is_array_of_numbers
from ._errors import Error
from ._files import OpenFile, TemporaryFile

BLOCK_NUMBERS = 1 << 20
UNUSED_NUMBER = 2**32 - 1  # no vocabulary is so large


def checked_numbers(given: Any, place: str) -> NDArray[Any]:
    numbers = np.asarray(given)
    if numbers.ndim != 1 or (numbers.size and numbers.dtype.kind not in "iu"):
        raise TypeError(f"{place}: this is not a sequence of whole numbers; give token numbers")
    if numbers.size and not 0 <= numbers.min() <= numbers.max() < UNUSED_NUMBER:
        raise Error(f"{place}: a number is negative or too large; leave out any padding")
    return numbers


def blocks_of_array(array: NDArray[Any], kind: str) -> Iterator[bytes]:
    for block in np.array_split(array, array.size // BLOCK_NUMBERS + 1):
        yield checked_numbers(block.reshape(-1), "the array").astype(kind).tobytes()


def ended_sequences(sequences: Any, eos: int) -> Iterator[bytes]:
    for number, sequence in enumerate(sequences, 1):
        numbers = checked_numbers(sequence, f"document {number}")
        yield numbers.astype("<u4").tobytes() + int(eos).to_bytes(4, "little")


def numbers_file(documents: Any, flags: dict[str, Any]) -> OpenFile:
    """Takes a flat array, as a file would hold it, or else a sequence of numbers for each document.
    It sets the flags with which a job must read the file."""
    dimensions = documents.ndim if is_array_of_numbers(documents) else 0
    if dimensions != 1 and flags.get("document_length"):
        raise TypeError("document_length= is for a flat array; here each sequence is a document")
    if dimensions in (1, 2):
        is_narrow = documents.dtype == np.uint16
        flags["format"] = "u16" if is_narrow else "u32"
        if dimensions == 2:
            flags["document_length"] = documents.shape[1] or None
        pieces = blocks_of_array(documents, "<u2" if is_narrow else "<u4")
    else:
        flags["format"] = "u32"
        flags["eos"] = UNUSED_NUMBER if flags.get("eos") is None else flags["eos"]
        pieces = ended_sequences(documents, flags["eos"])
    file = TemporaryFile("the token numbers", flags["temp_dir"])
    with file.closed_on_failure():
        file.extend(pieces)
    return file
