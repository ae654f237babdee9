"""The NumPy peer, vocabulary included: with_numpy.py TEXT MIN_COUNT WINDOW > records

Sorts one triangle's keys, a segment at a time, then merges and mirrors.
A key is GloVe's id of the word, then that of the context, in 32 bits each.
"""

import itertools
import sys
from collections import defaultdict

import numpy as np

BLOCK_BYTES = 1 << 20
SEGMENT_KEYS = 1 << 27
LINE_END = b"\0"

Cells = tuple[np.ndarray, np.ndarray]


def read_ids(path: str, min_count: int) -> np.ndarray:
    """Words by rank from 1, without the rare ones; 0 ends a line."""
    numbers: defaultdict[bytes, int] = defaultdict(itertools.count(1).__next__, {LINE_END: 0})
    blocks = []
    with open(path, "rb") as text:
        while block := text.read(BLOCK_BYTES) + text.readline():
            words = block.replace(b"\n", b" " + LINE_END + b" ").split()
            blocks.append(np.fromiter(map(numbers.__getitem__, words), np.int32, len(words)))
    tokens = np.concatenate(blocks)
    counts = np.bincount(tokens).tolist()
    kept = sorted(
        (-counts[n], word, n) for word, n in numbers.items() if n and counts[n] >= min_count
    )
    ranks = np.full(len(numbers), -1, np.int64)
    ranks[[0] + [n for _, _, n in kept]] = np.arange(len(kept) + 1)
    ids = ranks[tokens]
    return ids[ids >= 0]


def count_triangle(ids: np.ndarray, starts: int, window: int) -> Cells:
    """Counts the pairs that begin at the first `starts` ids, the smaller id first."""
    documents = np.cumsum(ids == 0, dtype=np.int32)
    parts = []
    for distance in range(1, window + 1):
        after = slice(distance, distance + starts)
        before = slice(len(ids[after]))
        low, high = np.minimum(ids[before], ids[after]), np.maximum(ids[before], ids[after])
        parts.append((low << 32 | high)[(documents[before] == documents[after]) & (low != 0)])
    keys = np.concatenate(parts)
    keys.sort()
    firsts = first_places(keys)
    return keys[firsts], np.diff(firsts, append=len(keys))


def first_places(keys: np.ndarray) -> np.ndarray:
    is_first = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=is_first[1:])
    return np.flatnonzero(is_first)


def merge(runs: list[Cells]) -> Cells:
    if len(runs) == 1:
        return runs[0]
    keys, counts = map(np.concatenate, zip(*runs))
    order = np.argsort(keys, kind="stable")  # finds the sorted stretches and merges them
    keys = keys[order]
    firsts = first_places(keys)
    return keys[firsts], np.add.reduceat(counts[order], firsts)


def main(path: str, min_count: int, window: int) -> None:
    ids = read_ids(path, min_count)
    step = SEGMENT_KEYS // window
    keys, counts = merge(
        [
            count_triangle(ids[at : at + step + window], step, window)
            for at in range(0, len(ids), step)
        ]
    )
    mirrored = (keys & 0xFFFFFFFF) << 32 | keys >> 32
    order = np.argsort(mirrored)
    keys, counts = merge([(keys, counts), (mirrored[order], counts[order])])
    records = np.rec.fromarrays([keys >> 32, keys, counts], formats="<i4,<i4,<f8")
    sys.stdout.buffer.write(records.data)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
