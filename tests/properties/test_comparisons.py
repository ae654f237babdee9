"""keywords and drift equal the naive reference, however their texts are stored and read."""

import gzip
import random

import pytest

import naive
from harness import need_module, run, write


@pytest.fixture
def reference():
    return need_module("naive_comparison")


def draw_file(draw, words, weights):
    """Long runs of spaces make documents cross blocks, and leave some blocks without a token."""
    parts = []
    for _ in range(draw.choice([0, 1, 3, 20])):
        length = draw.choice([0, 1, 2, 10, 30, 30, 30, 400])
        for token in draw.choices(words, weights, k=length):
            parts += token, " " * (1 if draw.random() > 0.002 else draw.choice([2**18, 2**19]))
        parts.append(draw.choice(["\n", "\n", "\r\n", "\r", "\n\n"]))
    return "".join(parts[: len(parts) - draw.randrange(2)])


class Comparison:
    """Two random sides: the arguments that name them, and their samples."""

    def __init__(self, draw, reference, matches_lengths=False):
        self.words = [f"w{number}" for number in range(draw.choice([12, 60]))]
        most = draw.choice([5, 7, 32, 256])
        unit = draw.choice([[], [], ["--by-file"], ["--by-mark"]])
        self.arguments, self.sides, self.text, self.stdin = [*unit, "--samples", most], [], "", ""
        units = []
        for side in "ab":
            weights = [draw.uniform(0.5, 2) / rank for rank in range(1, len(self.words) + 1)]
            texts = [draw_file(draw, self.words, weights) for _ in range(draw.choice([4, 12]))]
            texts += ["w0 w1 w2 w3\n"] * 5
            files = [naive.documents(text) for text in texts]
            units.append(files if unit else [[document] for file in files for document in file])
            self.text += "\n".join(texts)
            if unit == ["--by-mark"]:
                texts = ["\f".join(texts[:3]), *texts[3:6], "\f\n".join(texts[6:])]
            self.arguments += ["--against"] * (side == "b") + self.store(draw, side, texts)
        for own, other in units, units[::-1]:
            if matches_lengths and not unit:
                self.sides.append(reference.cut_to_like_lengths(own, other, most))
            else:
                self.sides.append(reference.cut(own, most))
        self.arguments += ["-j", draw.choice([1, 2, 8]), "--top", 1000]

    def store(self, draw, side, texts):
        names = []
        for number, text in enumerate(texts):
            form = draw.choice(["plain", "plain", "gzip", "pipe"])
            if form == "pipe" and "-" not in names + self.arguments:
                self.stdin = text
                names.append("-")
            else:
                stored = gzip.compress(text.encode(), 1) if form == "gzip" else text
                names.append(write(f"{side}{number}", stored))
        return names


def assert_table(result, expected, order):
    heading, *rows = (line.split("\t") for line in result.lines)
    assert sorted(row[0] for row in rows) == sorted(expected)
    for word, *cells in rows:
        for column, cell in zip(heading[1:], cells):
            value = expected[word][column]
            if column in "pq":
                assert float(cell) == pytest.approx(value, rel=0.0501, abs=0), (word, column)
            elif isinstance(value, str):
                assert cell == value, (word, column)
            else:
                assert float(cell) == pytest.approx(value, abs=0.00501), (word, column)
    values = [expected[row[0]][order] for row in rows]
    assert all(higher >= lower - 1e-6 for higher, lower in zip(values, values[1:]))


@pytest.mark.parametrize("seed", range(12))
def test_keywords_equals_the_reference(reference, seed):
    draw = random.Random(seed)
    comparison = Comparison(draw, reference)
    least, most = draw.choice([1, 5, 20]), draw.choice([10, 1000])
    flags = [
        "-m",
        least,
        "-n",
        most,
        "-x",
        write("stop", "w1\n"),
        "-S",
        draw.choice(["256K", "1G"]),
    ]
    result = run("keywords", *comparison.arguments, *flags, stdin=comparison.stdin)
    words = naive.vocabulary(comparison.text, least, most, ["w1"])
    assert_table(result, reference.keywords(*comparison.sides, words), "llr")


@pytest.mark.parametrize("seed", range(12))
def test_drift_equals_the_reference(reference, seed):
    draw = random.Random(seed)
    comparison = Comparison(draw, reference, matches_lengths=True)
    dimensions, window = draw.choice([2, 7, 8, 100]), draw.choice([1, 5, 5, 40])
    known = ["w0", "w1", "absent", *draw.sample(comparison.words[3:], len(comparison.words) // 2)]
    vectors = {word: [draw.randint(-999, 999) / 64 for _ in range(dimensions)] for word in known}
    lines = "".join(f"{word} {' '.join(map(str, vectors[word]))}\n" for word in known)
    run("tally", "--from", "word2vec", "-o", "vectors", stdin=lines)
    flags = ["-w", window, "-S", draw.choice(["64K", "1G"])]
    result = run("drift", "vectors", *comparison.arguments, *flags, stdin=comparison.stdin)
    expected = reference.drift(*comparison.sides, vectors, window)
    assert expected
    assert_table(result, expected, "low")


@pytest.mark.parametrize(
    ("lengths", "most", "sizes"),
    [
        ([1] * 10, 5, [2] * 5),
        ([1, 0, 9, 1, 1, 50], 32, [1, 9, 1, 1, 50]),
        ([90, *[1] * 8], 5, [90, 2, 2, 2, 2]),
        ([*[1] * 8, 90], 5, [5, 1, 1, 1, 90]),
        ([3, 2, 4, 3, 3, 5], 5, [5, 4, 3, 3, 5]),
    ],
)
def test_the_reference_cuts_samples_as_worked_out_by_hand(reference, lengths, most, sizes):
    samples = reference.cut([[["x"] * length] for length in lengths], most)
    assert [reference.length(sample) for sample in samples] == sizes


def test_the_moments_of_the_reference_are_those_of_all_the_ways_to_deal_the_samples(reference):
    numpy = need_module("numpy")
    products = reference.centred_products(numpy.random.default_rng(1).normal(size=(12, 3)) ** 3)
    is_first = numpy.arange(12) < 5
    assert reference.moments(products, is_first) == pytest.approx(
        reference.moments_by_trying_all(products, is_first)
    )
