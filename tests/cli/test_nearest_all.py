"""nearest --all."""

import re

import pytest

from arrays import labels, sparse_matrix, vectors_from
from harness import DEVICE, cells, counts, fails, info, need_module, need_simd, run, write

WORDS = {"king": (4, 0, 3), "man": (9, 0, 0), "nothing": (0, 0, 0), "queen": (0, 4, 3)}
WORDS |= {"foe": (-1, 0, 0)}


def find_all(stream, *args, **options):
    return run("nearest", "--all", "--device", DEVICE, *args, stdin=stream, **options)


def random_array(rows, dimensions):
    return need_module("numpy").random.default_rng(1).normal(size=(rows, dimensions))


def assert_exact(stream, array, top):
    """Cosines are ranked in steps of 2^-36, and equal ones go by id."""
    np = need_module("numpy")
    array = array.astype("f4").astype(float)
    rows = np.flatnonzero(array.any(axis=1))
    units = array[rows] / np.linalg.norm(array[rows], axis=1, keepdims=True)
    cosines = units @ units.T - 3 * np.eye(len(rows))
    best = np.sort(
        np.argsort(-(cosines * 2**36).round(), kind="stable")[:, : min(top, len(rows) - 1)]
    )
    found = sparse_matrix(stream)
    assert (found.getnnz(axis=1)[rows] == best.shape[1]).all()
    assert found.indices.tolist() == rows[best].ravel().tolist()
    assert abs(found.data - np.take_along_axis(cosines, best, 1).ravel()).max() < 1e-7


def test_each_row_holds_its_neighbours_and_zeros_have_none():
    result = find_all(vectors_from(WORDS.values(), WORDS), "--top", 2)
    assert list(cells(result.out).items()) == [
        (("king", "man"), 0.8),
        (("king", "queen"), 0.36),
        (("man", "king"), 0.8),
        (("man", "queen"), 0),
        (("queen", "king"), 0.36),
        (("queen", "man"), 0),
        (("foe", "king"), -0.8),
        (("foe", "queen"), 0),
    ]
    assert "1 word got no neighbours" in result.err and "'nothing'" in result.err
    assert (info(result.out)["measure"], info(result.out)["top"]) == ("cosine", "2")


@pytest.mark.parametrize(
    ("rows", "dimensions", "top"), [(1300, 300, 10), (513, 17, 40), (70, 5, 2**32 - 1)]
)
def test_vectors_against_numpy(rows, dimensions, top):
    array = random_array(rows, dimensions)
    array[::37] = 0
    array[1:3] *= [[1e37], [1e-37]]
    stream = vectors_from(array)
    found = find_all(stream, "--top", top, "-j", 3).out
    assert_exact(found, array, top)
    assert find_all(stream, "--top", top, "-j", 1, "--device", "cpu").out == found


@pytest.mark.parametrize("level", ["none", "avx2", "avx512"])
@pytest.mark.parametrize(("rows", "dimensions"), [(1300, 300), (513, 17)])
def test_the_neighbours_are_the_bytes_of_one_portable_thread(rows, dimensions, level):
    env = need_simd(level)
    stream = vectors_from(random_array(rows, dimensions))
    portable = find_all(stream, "-j", 1, "--device", "cpu", env=need_simd("none")).out
    assert find_all(stream, "-j", 3, "--device", "cpu", env=env).out == portable


def test_cosines_too_close_for_floats_are_told_apart():
    """The cosines differ from the sixth decimal on, and those of equal vectors not at all."""
    array = random_array(1, 40) + 0.003 * random_array(600, 40)
    array[100:130] = array[100]
    assert_exact(find_all(vectors_from(array)).out, array, 10)


@pytest.mark.parametrize("flags", [["-j", 1], ["-j", 3, "-S", "64K"]])
def test_rows_of_counts_get_the_neighbours_that_are_listed_one_by_one(flags):
    words = labels(60)
    stream = counts(
        "".join(f"w{i % 60} w{i * i % 59} w{i % 7}\n" for i in range(200)), "--positional"
    )
    listed = [line.split("\t") for line in run("nearest", "-", *words, stdin=stream).lines]
    expected = {(word, other): float(cosine) for word, other, cosine in listed}
    assert len(expected) == 600
    assert cells(find_all(stream, *flags).out) == pytest.approx(expected, abs=6e-5)


on_gpu = pytest.mark.skipif(DEVICE != "gpu", reason="needs make check-gpu")


@on_gpu
@pytest.mark.parametrize(
    ("rows", "dimensions", "top"), [(9000, 300, 10), (5000, 1, 3), (9000, 3, 200), (600, 1000, 1)]
)
def test_the_gpu_gives_the_bytes_of_the_cpu(rows, dimensions, top):
    array = random_array(rows, dimensions)
    array[::37] = 0
    stream = vectors_from(array)
    found = find_all(stream, "--top", top, "-v")
    assert "on the GPU" in found.err and "took over" not in found.err
    assert found.out == find_all(stream, "--top", top, "--device", "cpu").out


@on_gpu
def test_the_cpu_takes_over_words_with_too_many_close_neighbours():
    array = random_array(5000, 20)
    array[500:] = array[0] + 0.001 * array[500:]
    stream = vectors_from(array)
    found = find_all(stream, "-v")
    assert 4501 <= int(re.search(r"took over (\d+) words", found.err)[1]) < 5000
    assert found.out == find_all(stream, "--device", "cpu").out


@on_gpu
def test_too_little_gpu_memory_is_refused():
    result = find_all(vectors_from([[1, 2]]), "--gpu-memory", "1M", status=1)
    assert "raise --gpu-memory" in result.err


def test_no_words_or_one_give_no_cells_and_frequencies_are_kept():
    nothing = counts("")
    for stream in nothing, run("svd", "-k", 2, stdin=nothing).out, vectors_from([[1, 2]]):
        assert cells(find_all(stream).out) == {}
    found = find_all(counts("a b a\n")).out
    assert run("decode", "--to", "vocab", stdin=found).lines == ["a 2", "b 1"]


def test_what_is_refused():
    stream = vectors_from(WORDS.values(), WORDS)
    write("vectors", stream)
    for more in "king", "--contexts", "--csv", "--plus=king":
        fails("nearest", "--all", "vectors", more, status=2, saying="--all")
    fails("nearest", "--all", "-S", "1K", "vectors", saying="at least -S")
    fails("decode", "--check", stdin=find_all(stream[:-1], status=1).out)
