"""Random vectors for the words that cost subwords most: make_vectors.py alike|long COUNT > vectors

Words that are alike differ only in a number, so all of them share most of their n-grams. Long words
are 999 random letters. The result has 300 dimensions, in word2vec's binary format.
"""

import sys

import numpy as np

DIMENSIONS = 300


def main(kind: str, count: int) -> None:
    draw = np.random.default_rng(1)
    out = sys.stdout.buffer
    out.write(b"%d %d\n" % (count, DIMENSIONS))
    for number in range(count):
        if kind == "alike":
            word = b"inter%07dation" % number
        else:
            word = draw.integers(ord("a"), ord("z") + 1, 999, np.uint8).tobytes()
        out.write(word + b" " + draw.standard_normal(DIMENSIONS, np.float32).tobytes() + b"\n")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
