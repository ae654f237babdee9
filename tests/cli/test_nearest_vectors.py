"""nearest on vectors."""

import pytest

from arrays import labels, vectors_from
from harness import counts, fails, need_module, run, write

WORDS = {"king": (4, 0, 3), "man": (9, 0, 0), "woman": (0, 2, 0), "queen": (0, 4, 3)}
WORDS |= {"lady": (0, 7, 0), "nothing": (0, 0, 0)}


def nearest(*args):
    return run("nearest", write("vectors", vectors_from(WORDS.values(), WORDS)), *args)


def test_neighbours_go_by_cosine_and_then_by_id():
    assert nearest("king").lines == [
        "king\tman\t0.8000",
        "king\tqueen\t0.3600",
        "king\twoman\t0.0000",
        "king\tlady\t0.0000",
    ]


def test_an_analogy_adds_unit_vectors_and_leaves_out_its_own_words():
    # The sum is (-0.2, 1, 0.6).
    found = nearest("king", "--minus", "man", "--plus", "woman").lines
    assert found == ["king-man+woman\tqueen\t0.9804", "king-man+woman\tlady\t0.8452"]


@pytest.mark.parametrize("words", ["nothing", "king --plus nothing", "woman --minus lady"])
def test_a_question_with_no_direction_gets_a_warning(words):
    result = nearest(*words.split())
    assert result.out == b""
    assert "has no neighbours" in result.err


def test_an_unknown_word_points_to_subwords_only_among_vectors():
    nearest("king")
    fails("nearest", "vectors", "kings", saying=["'kings'", "subwords --add"])
    assert "subwords" not in fails("nearest", "-", "kings", stdin=counts("a b\n")).err


def test_questions_that_cannot_be_put():
    nearest("king")
    fails("nearest", "vectors", "king", "--plus", "duke", saying="'duke'")
    fails("nearest", "--contexts", "vectors", "king", saying="these are vectors")
    fails("nearest", "-", "a", "--plus", "b", stdin=counts("a b\n"), saying="svd")


@pytest.mark.parametrize("flags", [["-j", 1], ["-j", 3, "-S", "64K"]])
def test_many_words_among_many_frames_against_numpy(flags):
    np = need_module("numpy")
    array = np.random.default_rng(1).normal(size=(3000, 100)).astype("f4").astype(float)
    units = array / np.linalg.norm(array, axis=1, keepdims=True)
    cosines = units[:400] @ units.T - 3 * np.eye(400, 3000)
    expected = [
        f"w{i}\tw{j}\t{row[j]:.4f}" for i, row in enumerate(cosines) for j in (-row).argsort()[:3]
    ]
    found = run("nearest", "--top", 3, *flags, "-", *labels(400), stdin=vectors_from(array))
    assert found.lines == expected
