"""Streams from a user's arrays, and the methods of vectors that work on arrays."""

import pytest

import cooc
from harness import need_module

pytestmark = pytest.mark.filterwarnings("error::cooc.ProgramWarning")

WORDS = ["tea", "#", "a,1", '"q"', "café", "$x^$"]


@pytest.fixture
def numpy():
    return need_module("numpy")


@pytest.fixture
def vectors(numpy):
    array = numpy.random.default_rng(1).normal(size=(len(WORDS), 4))
    array[3] = 0
    return cooc.Vectors.from_array(array, WORDS)


@pytest.mark.parametrize("form", ["csr_matrix", "csc_array", "coo_matrix", "lil_matrix", "dense"])
def test_a_matrix_comes_back_as_it_was_given(numpy, form):
    dense = numpy.random.default_rng(2).integers(0, 3, (len(WORDS), 3)) * 2**40
    dense[[0, 2]] = 0
    given = dense if form == "dense" else getattr(need_module("scipy.sparse"), form)(dense)
    for kind in cooc.Counts, cooc.Scores:
        found = kind.from_array(given, iter(WORDS), numpy.array(["z", "y", "x"]))
        assert type(found) is kind and (found.rows, found.columns) == (WORDS, ["z", "y", "x"])
        assert (found.array.toarray() == dense).all() and found.vocab is None


def test_cells_may_be_repeated_and_out_of_order_and_are_left_so():
    given = need_module("scipy.sparse").csr_matrix(([1, 2, 4], [1, 0, 1], [0, 3]), (1, 2))
    assert cooc.Scores.from_array(given, ["a"], ["x", "y"]).array.toarray().tolist() == [[2, 5]]
    assert given.data.tolist() == [1, 2, 4]


def test_counts_from_their_own_array_give_the_same_scores():
    counts = cooc.count(["a b c a d", "b d"], weight="harmonic")
    copy = cooc.Counts.from_array(counts.array, counts.rows)
    assert (copy.array != counts.array).nnz == 0
    assert copy.pmi().array.toarray() == pytest.approx(counts.pmi().array.toarray())
    assert cooc.Counts.from_array([[0.001]], ["a"], denominator=1000)["a", "a"] == 0.001


@pytest.mark.parametrize(
    ("kind", "array", "words", "saying"),
    [
        (cooc.Counts, [[-1]], ["a"], "negative"),
        (cooc.Counts, [[2**53 + 1]], ["a"], "would be rounded"),
        (cooc.Counts, [[1, 2]], ["a"], "columns: there are 1, but the array needs 2"),
        (cooc.Scores, [[float("nan")]], ["a"], "finite"),
        (cooc.Vectors, [[float("inf")]], ["a"], "'a' has a value that is not finite"),
        (cooc.Vectors, [[1], [2]], ["a"], "words: there are 1, but the array needs 2"),
        (cooc.Vectors, [[1], [2]], ["a", "a"], "'a' is repeated"),
        (cooc.Vectors, [[1]], ["new york"], "join its parts"),
        (cooc.Vectors, [[1]], ["é" * 500], "over 999 bytes"),
        (cooc.Vectors, [1, 2], ["a", "b"], "1-dimensional"),
        (cooc.Vectors, [[1j]], ["a"], "real numbers"),
    ],
)
def test_a_bad_array_or_label_is_refused(kind, array, words, saying):
    with pytest.raises((cooc.Error, TypeError), match=saying):
        kind.from_array(array, words)


def test_vectors_are_indexed_by_a_word_or_a_list_and_give_copies(numpy):
    vectors = cooc.Vectors.from_array(numpy.array([[1, 3], [2, 4]]).T, ["a", "b"])
    vectors["a"][:] = vectors[["a"]][:] = 0
    assert vectors[["b", "a", "b"]].tolist() == [[3, 4], [1, 2], [3, 4]]
    assert vectors[[]].shape == (0, 2)
    with pytest.raises(KeyError, match="'c'"):
        vectors[["a", "c"]]


def test_a_vector_has_the_neighbours_that_the_program_gives_its_word(vectors):
    itself, *others = vectors.nearest(vectors["tea"] * 7)
    assert itself == ("tea", 1) and others == vectors.nearest("tea") and len(others) == 4
    for word, cosine in others:
        assert vectors.similarity("tea", word) == pytest.approx(cosine, abs=5e-5)
    assert vectors.similarity("tea", '"q"') == 0

    others = {"plus": "#", "minus": ["a,1"]}
    found = vectors.nearest(vectors["tea"].tolist(), **others)
    assert [row for row in found if row.word != "tea"] == vectors.nearest("tea", **others)


def test_rounding_takes_no_cosine_past_1():
    vectors = cooc.Vectors.from_array([[1, 1, 1], [-1, -1, -1]], ["a", "b"])
    assert (vectors.similarity("a", "a"), vectors.similarity("a", "b")) == (1, -1)


@pytest.mark.parametrize("query", [[1, 2], ["tea"] * 4, [0] * 4, [float("nan")] * 4])
def test_a_bad_vector_is_refused(vectors, query):
    with pytest.raises((TypeError, ValueError), match="vector"):
        vectors.nearest(query)


def test_a_plot_keeps_the_distances_in_a_plane_and_the_words_as_text(numpy):
    axes = need_module("matplotlib.figure").Figure().subplots()
    words = ["a", "$x^$", "c"]
    vectors = cooc.Vectors.from_array([[5, 0, 0, 0], [3, 4, 0, 0], [0, 0, 0, 1]], words)
    assert vectors.plot(words, ax=axes) is axes
    axes.figure.savefig("words.svg")  # which fails if $x^$ is taken for maths
    assert [text.get_text() for text in axes.texts] == words
    a, b, c = (complex(*text.xy) for text in axes.texts)
    assert [abs(a - b), abs(a - c), abs(b - c)] == pytest.approx([0.8**0.5, 2**0.5, 2**0.5])
    assert len(vectors.plot(["a"]).texts) == 1
