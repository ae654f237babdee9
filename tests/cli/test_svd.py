"""svd's flags, small cases and memory. properties/test_decomposition.py checks its algebra."""

import re

import pytest

from arrays import scores_from, singular_values, vector_array
from harness import DEVICE, counts, fails, info, native_only, need_module, peak_memory, run, write
from samples import large_text, lay_out


def svd(matrix, *args):
    return run("svd", *args, stdin=scores_from(need_module("numpy").array(matrix)))


def test_a_matrix_of_ones_has_one_dimension():
    result = svd([[1] * 3] * 3, "-k", 2)
    assert singular_values(result.out) == [pytest.approx(3), 0]
    assert vector_array(result.out).tolist() == [[pytest.approx(1), 0]] * 3
    assert "has rank 1" in result.err


def test_a_diagonal_matrix():
    result = svd([[3, 0, 0], [0, 2, 0], [0, 0, 1]], "-k", 2, "--power", 1)
    assert vector_array(result.out).ravel() == pytest.approx([3, 0, 0, 2, 0, 0], abs=1e-5)
    assert result.err == ""


def test_two_words_at_the_default_dimensions():
    vectors = run("svd", stdin=counts("a b\n", "-w", 1)).out
    assert singular_values(vectors) == [pytest.approx(1)] * 2 + [0] * 298
    assert info(vectors).items() >= {"type": "vectors", "rows": "2", "dimensions": "300"}.items()


@pytest.mark.parametrize("text", ["", "a\nb\n"])
def test_no_cells_give_zeros_and_a_warning(text):
    result = run("svd", "-k", 2, stdin=counts(text))
    assert run("decode", stdin=result.out).lines == [f"{word}\t0\t0" for word in text.split()]
    assert "all the vectors are zeros" in result.err


@pytest.mark.parametrize(
    ("choice", "expected"),
    [("words", [3, 0, 0, 2]), ("contexts", [0, -2, 3, 0]), ("sum", [3, -2, 3, 2])],
)
def test_the_choice_of_vectors(choice, expected):
    vectors = svd([[0, 9], [-4, 0]], "-k", 2, "--vectors", choice).out
    assert vector_array(vectors).ravel() == pytest.approx(expected, abs=1e-5)


def test_positional_contexts_have_their_own_labels_and_no_sum():
    write("counts", counts("a b\n", "-w", 1, "--positional"))
    contexts = run("svd", "--vectors", "contexts", "counts").out
    assert run("decode", "--to", "rows", stdin=contexts).lines == ["a_-1", "a_1", "b_-1", "b_1"]
    fails("svd", "--vectors", "sum", "counts", saying="different labels")


def test_a_singular_value_past_floats_is_refused():
    scores = scores_from(need_module("numpy").full((4, 4), 3e38))
    assert fails("svd", stdin=scores, saying="too large").out == b""


@pytest.mark.parametrize("flags", ["-k 0", "-k 2001", "--power 1.5", "--tolerance -1"])
def test_values_out_of_range(flags):
    fails("svd", *flags.split(), status=2)


def test_the_bytes_depend_on_the_seed_and_not_on_the_threads_or_a_pipe():
    scores = lay_out(large_text(9000))["scores"]
    first = run("svd", "-k", 8, "-j", 1, "scores").out
    assert run("svd", "-k", 8, "-j", 3, stdin=scores).out == first
    other = run("svd", "-k", 8, "--seed", 1, "scores").out
    assert other != first
    assert singular_values(other) == pytest.approx(singular_values(first), rel=1e-4)


def needed_size(*flags):
    return re.search(r"(?:-S|at least) (\d+[KM])", fails("svd", *flags).err)[1]


@native_only
def test_the_size_that_a_refusal_names_is_enough_and_holds():
    lay_out(large_text(240_000))
    words = "--device", "cpu", "-k", 2, "--tolerance", 0.1, "-j", 16, "counts"
    size = needed_size(*words, "-S", "1M")
    mebibytes = int(size.removesuffix("M"))
    assert mebibytes > 64
    fails("svd", *words, "-S", f"{mebibytes - 1}M", saying=size)
    assert peak_memory("svd", *words, "-S", size, "-o", "vectors") < (mebibytes + 64) << 20


@pytest.mark.skipif(DEVICE != "gpu", reason="needs a GPU; run make check-gpu")
def test_cells_that_do_not_fit_the_card_are_read_from_the_host():
    lay_out(large_text(150_000))
    size = needed_size("-k", 8, "--gpu-memory", "1M", "scores")
    result = run("svd", "-v", "-k", 8, "--gpu-memory", size, "scores")
    assert "read from host memory" in result.err
    on_cpu = run("svd", "--device", "cpu", "-k", 8, "scores").out
    assert singular_values(result.out) == pytest.approx(singular_values(on_cpu), rel=1e-4)


@native_only
def test_no_cuda_library_is_needed_to_start():
    linked = run("sh", "-c", "ldd $(command -v svd)").text
    assert "libc.so" in linked
    assert not re.search("libcu|libnv", linked)
