"""Each vector's ten nearest, by PyTorch's matmul and topk on the GPU.

all_neighbours.py float|half NPY > result    writes their rows as 32-bit integers
all_neighbours.py show VOCAB < result        prints them as lines of two words
"""

import sys

import numpy as np

TOP, BATCH = 10, 4096


def search(precision: str, path: str) -> None:
    import torch

    units = torch.nn.functional.normalize(torch.from_numpy(np.load(path)).cuda())
    units = units.to(getattr(torch, precision))
    found = []
    for first in range(0, len(units), BATCH):
        cosines = units[first : first + BATCH] @ units.T
        cosines.diagonal(first).fill_(-2)
        found.append(cosines.topk(TOP).indices.int())
    sys.stdout.buffer.write(torch.cat(found).cpu().numpy().data)


def show(path: str) -> None:
    with open(path, encoding="utf-8") as lines:
        words = [line.split()[0] for line in lines]
    rows = np.frombuffer(sys.stdin.buffer.read(), np.int32).reshape(-1, TOP).tolist()
    for word, others in zip(words, rows):
        sys.stdout.write("".join(f"{word}\t{words[other]}\n" for other in others))


if __name__ == "__main__":
    if sys.argv[1] == "show":
        show(sys.argv[2])
    else:
        search(sys.argv[1], sys.argv[2])
