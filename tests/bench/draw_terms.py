#!/usr/bin/env python3
"""draw_terms.py NUMBERS COUNT: draws terms from a file of 16-bit token numbers.

Each starts at a random place and has up to four tokens. As names do, it starts with a token that is
not among the 500 most frequent. Its first token alone, or its first two, are often terms too."""

import sys

import numpy

FREQUENT, LONGEST = 500, 4


def main(path: str, count: int) -> None:
    numbers = numpy.memmap(path, "<u2", "r")
    draw = numpy.random.default_rng(1)
    terms: dict[tuple[int, ...], None] = {}
    while len(terms) < count:
        starts = draw.integers(len(numbers) - LONGEST, size=count)
        passages = numbers[starts[:, None] + numpy.arange(LONGEST)]
        passages = passages[(passages[:, 0] >= FREQUENT) & passages.all(axis=1)]
        sizes = draw.integers(1, LONGEST + 1, size=(len(passages), 2))
        for tokens, two_sizes in zip(passages.tolist(), sizes.tolist()):
            terms.update((tuple(tokens[:size]), None) for size in two_sizes)
    for term in list(terms)[:count]:
        print(*term)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
