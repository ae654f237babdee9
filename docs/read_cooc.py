"""Reads cooc's counts and scores with NumPy, as cooc(5) describes them. Copy it freely.

    matrix = read("counts.cooc")
    shape = len(matrix.rows), len(matrix.columns)
    scipy.sparse.csr_matrix((matrix.value, (matrix.row, matrix.column)), shape)

It notices a stream that is cut short, but leaves the checksums to `decode --check`.
"""

import io
import struct
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

STARTS = [b"\x89cooc\r\n\x1a" + struct.pack("<I", version) for version in (1, 2)]
HEAD = struct.Struct("<4sI8xII16x")  # tag, payload size, count, first row
BLOCK = 32


class Matrix(NamedTuple):
    settings: dict[str, str]
    rows: list[bytes]
    columns: list[bytes]
    row: NDArray[np.int64]  # these three have an item for each cell
    column: NDArray[np.int64]
    value: NDArray[Any]  # float64 for counts, float32 for scores


def take(file: BinaryIO, size: int) -> bytes:
    data = file.read(size)
    if len(data) < size:
        raise ValueError("the stream is cut short")
    return data


def frames(file: BinaryIO) -> Iterator[tuple[bytes, int, int, bytes]]:
    if take(file, len(STARTS[0])) not in STARTS:
        raise ValueError("not a cooc stream of version 1 or 2")
    tag = b""
    while tag != b"DONE":
        tag, size, count, first_row = HEAD.unpack(take(file, HEAD.size))
        yield tag, count, first_row, take(file, size)
    if file.read(1):
        raise ValueError("more follows the stream; add joined streams up with kmerge")


def packed_list(payload: BinaryIO, count: int) -> NDArray[np.uint64]:
    widths = np.frombuffer(take(payload, -(-count // BLOCK)), np.uint8).repeat(BLOCK)
    ends = widths.cumsum(dtype=np.int64)
    starts = ends - widths
    data = take(payload, int(widths.sum()) // 8) + bytes(8)
    from_each_byte: NDArray[np.uint64] = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    masks = np.array([2**width - 1 for width in range(65)], np.uint64)
    numbers: NDArray[np.uint64] = from_each_byte[starts // 8] >> (starts % 8).astype(np.uint64)
    numbers &= masks[widths]
    return numbers[:count]


def cells(payload: BinaryIO, count: int, first_row: int, settings: dict[str, str]) -> list[Any]:
    (row_count,) = struct.unpack("<I", take(payload, 4))
    row_steps = packed_list(payload, row_count - 1).astype(np.int64) + 1
    lengths = packed_list(payload, row_count).astype(np.int64) + 1
    column_steps = packed_list(payload, count).astype(np.int64) + 1

    row = np.append(first_row, row_steps).cumsum().repeat(lengths)
    reached = column_steps.cumsum()
    before_row = (reached - column_steps)[lengths.cumsum() - lengths]
    column = reached - before_row.repeat(lengths) - 1
    if settings["type"] == "scores":
        return [row, column, np.frombuffer(take(payload, 4 * count), "<f4")]
    numerators = packed_list(payload, count) + np.uint64(1)
    return [row, column, numerators / float(settings["denominator"])]


def column_labels(words: list[bytes], settings: dict[str, str]) -> list[bytes]:
    if settings.get("positional") != "yes":
        return words
    offsets = range(-int(settings["left"]), int(settings["right"]) + 1)
    return [b"%s_%d" % (word, offset) for word in words for offset in offsets if offset]


def read(path: str) -> Matrix:
    words: dict[bytes, list[bytes]] = {}
    with open(path, "rb") as file:
        stream = frames(file)
        *_, lines = next(stream)
        settings = dict(line.split("\t") for line in lines.decode().splitlines())
        if settings["type"] not in ("counts", "boolean-counts", "scores"):
            raise ValueError(f"these are {settings['type']}, not counts or scores")
        value_type = np.float32 if settings["type"] == "scores" else np.float64
        parts: list[Any] = [[np.empty(0, kind) for kind in (np.int64, np.int64, value_type)]]
        for tag, count, first_row, payload in stream:
            if tag in (b"ROWS", b"COLS"):
                words.setdefault(tag, []).extend(payload.split())
            elif tag == b"CELL":
                parts.append(cells(io.BytesIO(payload), count, first_row, settings))
    columns = column_labels(words.get(b"COLS", words[b"ROWS"]), settings)
    row, column, value = (np.concatenate(arrays) for arrays in zip(*parts))
    return Matrix(settings, words[b"ROWS"], columns, row, column, value)
