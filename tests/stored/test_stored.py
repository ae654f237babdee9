"""Files that an earlier build wrote still open whole, and hold what was worked out by hand.

make.sh shows what each was made from."""

from collections import Counter
from math import log2
from pathlib import Path

import pytest

from arrays import singular_values
from harness import cells, fails, info, run
from stream_totals import totals

HERE = Path(__file__).parent


def stored(name):
    return (HERE / name).read_bytes()


def mirrored(half):
    return half | {(context, word): value for (word, context), value in half.items()}


@pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob("v[0-9]*")))
def test_each_file_is_whole(name):
    run("decode", "--check", HERE / name)
    described = info(stored(name))
    assert name.startswith(f"v{described['version']}-")
    assert name.endswith(f".{described['type']}")


def test_ids():
    stream = stored("v1-gaps.ids")
    assert run("decode", stdin=stream).text == "a <gap> b\nd c\n"
    counted = run("kmerge", stdin=run("pairs", "-w", 1, stdin=stream).out).out
    assert cells(counted) == mirrored({("c", "d"): 1})


def test_several_runs():
    stream = stored("v1-several.runs")
    wanted = mirrored({("a", "b"): 11, ("b", "c"): 1, ("c", "d"): 1})
    assert info(stream)["runs"] == "4"
    added = Counter()
    for word, context, value in map(str.split, run("decode", stdin=stream).lines):
        added[word, context] += int(value)
    assert added == wanted
    assert cells(run("kmerge", stdin=stream).out) == wanted


def test_flat_counts():
    stream = stored("v1-flat.counts")
    assert cells(stream) == mirrored({("a", "b"): 2, ("a", "c"): 1, ("b", "c"): 1, ("c", "d"): 1})
    assert run("decode", "--to", "row-sums", stdin=stream).text == "a\t3\nb\t3\nc\t3\nd\t1\n"


def test_harmonic_counts():
    stream = stored("v1-harmonic.counts")
    assert cells(stream) == {
        ("a", "b"): 1,
        ("a", "c"): 1 / 2,
        ("a", "d"): 1 / 3,
        ("b", "c"): 1,
        ("b", "d"): 1 / 2,
        ("c", "d"): 1,
    }
    settings = {"left": "0", "right": "3", "weights": "6,3,2", "denominator": "6"}
    assert info(stream).items() >= settings.items()


def test_positional_counts():
    wanted = [("a", "a_2"), ("a", "b_-1"), ("a", "b_1"), ("b", "a_-1"), ("b", "a_1")]
    assert cells(stored("v1-positional.counts")) == dict.fromkeys(wanted, 1)


def test_counts_with_their_own_contexts_and_a_sum_past_64_bits():
    stream = stored("v1-contexts.counts")
    assert run("decode", stdin=stream).lines == [
        "eat\tsubj:cat\t1",
        f"eat\tobj:café\t{2**63 - 1}.5",
        "nap\tsubj:cat\t0.5",
    ]
    assert run("decode", "--to", "row-sums", stdin=stream).text == f"eat\t{2**63}.5\nnap\t0.5\n"


def test_boolean_counts():
    stream = stored("v1-boolean.counts")
    assert cells(stream) == mirrored({("a", "a"): 2, ("a", "b"): 1, ("b", "b"): 1})
    assert info(stream)["windows"] == "3"


def test_scores():
    # log2(n N / (R C k)), with the flat counts' total of 10 and k = 2
    ratios = {("a", "b"): 20 / 18, ("a", "c"): 10 / 18, ("b", "c"): 10 / 18, ("c", "d"): 10 / 6}
    wanted = mirrored({pair: log2(ratio) for pair, ratio in ratios.items()})
    assert cells(stored("v1-pmi.scores")) == pytest.approx(wanted, rel=2e-7)


def test_vectors():
    stream = stored("v1-svd.vectors")
    rows = {word: values for word, *values in map(str.split, run("decode", stdin=stream).lines)}
    assert {word: list(map(float, values)) for word, values in rows.items()} == {
        "eat": pytest.approx([3, 0, 0], abs=1e-5),
        "nap": pytest.approx([0, 2, 0], abs=1e-5),
        "café": [0, 0, 0],
    }
    assert singular_values(stream) == pytest.approx([9, 4, 0])


def test_runs_and_counts_with_frequencies_and_full_sums():
    # Of "a b x a" and "c", with two places to the right: ab, ax, bx, ba and xa.
    frequencies = {0: 2, 1: 1, 2: 1}
    for name in "v2-frequencies.runs", "v1-frequencies.counts":
        assert totals(stored(name)) == (5, frequencies, {}, 5, {0: 2, 1: 2}, {0: 2, 1: 1})
        assert run("kmerge", HERE / name).out == stored("v1-frequencies.counts")
    assert cells(stored("v1-frequencies.counts")) == {("a", "b"): 1, ("b", "a"): 1}
    of_one_column = totals(stored("v1-frequencies-columns.counts"))
    assert of_one_column == (5, frequencies, {0: 1}, 5, {0: 2, 1: 2}, {0: 1})


@pytest.mark.parametrize("kind", ["counts", "scores", "vectors"])
def test_frequencies(kind):
    stream = stored(f"v1-frequencies.{kind}")
    assert run("decode", "--to", "vocab", stdin=stream).text == "a 2\nb 1\nc 1\nd 0\n"
    assert info(stream)["tokens"] == "5"


def test_streams_without_frequencies_say_so():
    assert "tokens" not in info(stored("v1-flat.counts"))
    fails("decode", "--to", "vocab", HERE / "v1-flat.counts", saying="no frequencies")
