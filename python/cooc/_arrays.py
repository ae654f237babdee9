"""Reads decode's arrays from its pipe straight into their final memory, with no second copy."""

from __future__ import annotations

import contextlib
import mmap
import os
import struct
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from ._errors import Error
from ._files import OpenFile
from ._pipeline import Command, running

# An archive's member is a head, its name and ZIP64 sizes, the array, and a tail.
MEMBER_START = b"PK\3\4"
MEMBER_HEAD = struct.Struct("<22xHH")
MEMBER_TAIL_BYTES = 24

BYTES_FOR_A_THREAD = 32 << 20


def map_pages(memory: NDArray[np.uint8]) -> None:
    """Touching fresh memory costs more than copying into it, and only the first can be shared."""
    threads = min(len(os.sched_getaffinity(0)), memory.size // BYTES_FOR_A_THREAD)
    if threads > 1:
        with ThreadPoolExecutor(threads) as pool:
            for part in np.array_split(memory[:: mmap.PAGESIZE], threads):
                pool.submit(np.copyto, part, np.uint8(0))


def take(pipe: IO[bytes], size: int) -> bytes:
    data = pipe.read(size)
    if len(data) < size:
        raise EOFError
    return data


def read_npy(pipe: Any) -> NDArray[Any]:
    npy: Any = np.lib.format
    try:
        npy.read_magic(pipe)
        shape, _, kind = npy.read_array_header_1_0(pipe)
    except ValueError as error:
        raise EOFError from error
    array = np.empty(shape, kind)
    memory = array.reshape(-1).view(np.uint8)
    map_pages(memory)
    if pipe.readinto(memory) < memory.size:
        raise EOFError
    return array


@contextlib.contextmanager
def decoding(stream: OpenFile, to: str) -> Iterator[IO[bytes]]:
    """If the output ends early, decode's own message says why."""
    is_whole = False
    with running(Command("decode", stream, to=to), stdout=subprocess.PIPE) as pipe:
        with contextlib.suppress(EOFError):
            yield pipe
            is_whole = True
        pipe.read()
    if not is_whole:
        raise Error(f"decode: its {to} cannot be read; use the programs that came with the package")


def dense_array(vectors: OpenFile) -> NDArray[np.float32]:
    with decoding(vectors, "npy") as pipe:
        array = read_npy(pipe)
    return array


def sparse_array(matrix: OpenFile) -> Any:
    from scipy.sparse import csr_array

    members = {}
    with decoding(matrix, "npz") as pipe:
        while take(pipe, len(MEMBER_START)) == MEMBER_START:
            name_size, extra_size = MEMBER_HEAD.unpack(take(pipe, MEMBER_HEAD.size))
            name = take(pipe, name_size + extra_size)[:name_size].decode().removesuffix(".npy")
            members[name] = read_npy(pipe)
            take(pipe, MEMBER_TAIL_BYTES)
    parts = members["data"], members["indices"], members["indptr"]
    array = csr_array(parts, shape=tuple(members["shape"].tolist()))
    array.has_canonical_format = True
    return array
