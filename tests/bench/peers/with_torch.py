"""The PyTorch peer: encode < text | raw-ids | with_torch.py WINDOW DEVICE > records

Counts one triangle with `unique`, a segment at a time, and merges and mirrors on the device.
A key is GloVe's id of the word, then that of the context, in 32 bits each.
"""

import sys
from collections.abc import Iterator

import torch

SEGMENT_KEYS = 1 << 28
RECORDS_A_WRITE = 1 << 24
LOW_HALF = (1 << 32) - 1


def segments(window: int, device: str) -> Iterator[tuple[torch.Tensor, int]]:
    """Yields ids, and how many at their start were in the segment before."""
    block = torch.empty(SEGMENT_KEYS // window, dtype=torch.int32, pin_memory=device == "cuda")
    tail = torch.empty(0, dtype=torch.int64, device=device)
    while size := sys.stdin.buffer.readinto(block.numpy()):  # type: ignore[attr-defined]
        ids = torch.cat([tail, block[: size // 4].to(device).long()])
        yield ids, len(tail)
        tail = ids[-window:].clone()


def triangle_keys(ids: torch.Tensor, seen: int, window: int) -> torch.Tensor:
    """The pairs whose second token is new, the smaller id first."""
    documents = torch.cumsum(ids == 0, 0)
    keys = [ids[:0]]
    for distance in range(1, min(window, len(ids) - 1) + 1):
        start = max(seen, distance)
        before, after = slice(start - distance, -distance), slice(start, None)
        low, high = torch.minimum(ids[before], ids[after]), torch.maximum(ids[before], ids[after])
        paired = (documents[before] == documents[after]) & (low != 0)
        keys.append(((low - 1) << 32 | (high - 1))[paired])
    return torch.cat(keys)


def add_up(*parts: tuple[torch.Tensor, torch.Tensor]) -> tuple[torch.Tensor, torch.Tensor]:
    keys, places = torch.unique(torch.cat([keys for keys, _ in parts]), return_inverse=True)
    counts = torch.cat([counts for _, counts in parts])
    return keys, torch.zeros_like(keys).index_add_(0, places, counts)


def transposed(keys: torch.Tensor) -> torch.Tensor:
    return (keys & LOW_HALF) << 32 | keys >> 32


def write_records(keys: torch.Tensor, counts: torch.Tensor) -> None:
    block = torch.empty((RECORDS_A_WRITE, 2), dtype=torch.int64, pin_memory=keys.is_cuda)
    for start in range(0, len(keys), RECORDS_A_WRITE):
        part = slice(start, start + RECORDS_A_WRITE)
        # Little-endian: the half that is written first is the low one.
        records = torch.stack([transposed(keys[part]), counts[part].double().view(torch.int64)], 1)
        sys.stdout.buffer.write(block[: len(records)].copy_(records).numpy().data)


def main(window: int, device: str) -> None:
    keys = counts = torch.empty(0, dtype=torch.int64, device=device)
    for ids, seen in segments(window, device):
        segment = torch.unique(triangle_keys(ids, seen, window), return_counts=True)
        keys, counts = add_up((keys, counts), segment)
    write_records(*add_up((keys, counts), (transposed(keys), counts)))


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
