"""Seeded random corpora and options for the property tests, and the check against the reference.

COOC_SOAK=N runs N times as many seeds. Instrumented builds, which are slow, run a quarter."""

import itertools
import math
import os
import random

import pytest

import naive
from harness import INSTRUMENTED, cells, run, write
from samples import LEAST_MEMORY

ALPHABETS = ["ab", "abcdefghijklmnopqrstuvwxyz", "aZ09-.'#\"", "aéжम語😀"]


def seeds(count):
    """Runs a test once for each seed, with a generator as its argument `draw`."""
    share = float(os.environ.get("COOC_SOAK", "0.25" if INSTRUMENTED else "1"))
    numbers = range(math.ceil(count * share))
    return pytest.mark.parametrize("draw", [random.Random(n) for n in numbers], ids=list(numbers))


def lexicon(draw, size):
    """Distinct words, of lengths round those at which a program may change its method."""
    alphabet = draw.choice(ALPHABETS)
    words = {}
    while len(words) < size:
        length = draw.choice([1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 15, 16, 17, 33, 70])
        words["".join(draw.choices(alphabet, k=length))] = None
    return list(words)


def corpus(draw, tokens, words=None):
    """Lines of text, each with its end, that hold about that many tokens."""
    words = words or lexicon(draw, draw.choice([1, 2, 7, 40, 300, 3000]))
    skew = draw.choice([0, 1, 1, 2])
    odds = list(itertools.accumulate(rank**-skew for rank in range(1, len(words) + 1)))
    longest = draw.choice([3, 30, 600, 2 * tokens])
    space = draw.choice([" ", " ", "\t", "  "])
    end = draw.choice(["\n", "\n", "\r\n"])
    lines = []
    while tokens > 0:
        length = min(tokens, draw.randint(0, longest))
        lines.append(space.join(draw.choices(words, cum_weights=odds, k=length)) + end)
        tokens -= length
    return lines


def window(draw):
    """A window, and the flags that ask pairs for it."""
    reach = draw.choice([1, 2, 3, 5, 5, 10, 15, 16, 17, 20, 21, 33, 100, 255])
    weight = draw.choice(["flat", "flat", "harmonic", "harmonic", "linear", "list"])
    flags = ["-w", reach]
    if weight == "list":
        numbers = ["1", "0.5", "0.000001", "2.25", "40"]
        weight = ",".join([draw.choice(numbers), *draw.choices([*numbers, "0"], k=reach - 1)])
        flags = draw.choice([flags, []])
    sides = {"--left": reach, "--right": reach}
    if draw.random() < 0.4:
        side = draw.choice(list(sides))
        sides[side] = draw.choice([0, draw.randrange(reach)])
        flags += [side, sides[side]]
    positional = draw.random() < 0.25
    flags += ["--weight", weight] + ["--positional"] * positional
    return naive.Window(*sides.values(), weight, positional), flags


def tokens_for(draw, window):
    """A corpus size at which the reference is still quick."""
    return draw.choice([30, 3000, 60_000, 60_000]) // (window.left + window.right) + 2


def threads(draw):
    return ["-j", draw.choice([1, 2, 3, 8])]


def resources(draw, program):
    """Flags that must not change a result."""
    least = ["-S", LEAST_MEMORY[program]]
    return threads(draw) + draw.choice([[], least, least, ["-S", "5M"]])


def write_vocabulary(words, name="vocab.txt"):
    return write(name, "".join(f"{word} {count}\n" for word, count in words.items()))


def pairs(draw, ids, flags, tokens):
    """Runs pairs, mostly with segments so short that windows cross their borders."""
    segment = max(1, tokens // draw.choice([2, 7, 40, 200]))
    env = draw.choice([{}, {"COOC_SEGMENT": segment}, {"COOC_SEGMENT": segment}])
    device = draw.choice([[], ["--gpu-memory", "1M"], ["--gpu-memory", "8M"]])
    return run("pairs", *flags, *resources(draw, "pairs"), *device, stdin=ids, env=env).out


def assert_counts(stream, expected):
    """The same cells in the same order, with values that differ by a double's rounding at most."""
    found = cells(stream)
    assert list(found) == list(expected)
    for cell, value in expected.items():
        assert math.isclose(found[cell], value, rel_tol=3e-16), cell
