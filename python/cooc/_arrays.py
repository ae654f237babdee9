"""Reads decode's arrays from its pipe straight into their final memory, with no second copy."""

from __future__ import annotations

import mmap
import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._commands import Command
from ._errors import Error
from ._files import OpenFile
from ._running import output_of

BYTES_FOR_A_THREAD = 32 << 20


def map_pages(memory: NDArray[np.uint8]) -> None:
    """Touching fresh memory costs more than copying into it, and only the first can be shared."""
    threads = min(len(os.sched_getaffinity(0)), memory.size // BYTES_FOR_A_THREAD)
    if threads > 1:
        with ThreadPoolExecutor(threads) as pool:
            for part in np.array_split(memory[:: mmap.PAGESIZE], threads):
                pool.submit(np.copyto, part, np.uint8(0))


def read_npy(pipe: Any) -> NDArray[Any] | None:
    """Returns None if the pipe does not hold a whole array."""
    npy: Any = np.lib.format
    try:
        npy.read_magic(pipe)
        shape, _, kind = npy.read_array_header_1_0(pipe)
    except ValueError:
        return None
    array = np.empty(shape, kind)
    memory = array.reshape(-1).view(np.uint8)
    map_pages(memory)
    return array if pipe.readinto(memory) == memory.size else None


def decoded_arrays(stream: OpenFile, to: str, count: int) -> list[Any]:
    """If the output ends early, decode's own message says why."""
    with output_of(Command("decode", stream, to=to)) as pipe:
        arrays = [read_npy(pipe) for _ in range(count)]
        pipe.read()
    if any(array is None for array in arrays):
        raise Error(f"decode: its {to} cannot be read; use the programs that came with the package")
    return arrays


def dense_array(vectors: OpenFile) -> NDArray[np.float32]:
    array: NDArray[np.float32] = decoded_arrays(vectors, "npy", 1)[0]
    return array


def sparse_array(matrix: OpenFile) -> Any:
    from scipy.sparse import csr_array

    shape, indices, data, indptr = decoded_arrays(matrix, "csr", 4)
    array = csr_array((data, indices, indptr), shape=tuple(shape.tolist()))
    array.has_canonical_format = True
    return array
