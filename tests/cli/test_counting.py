"""What is counted, on inputs small or regular enough to work out by hand."""

import pytest

from harness import cells, counts, info, run, sh, write

RED_FOX = {("red", "fox"): 1, ("fox", "red"): 1}
BLUE_JAY = {("blue", "jay"): 1, ("jay", "blue"): 1}


@pytest.mark.parametrize("text", ["red fox\n", "red fox"])
def test_neighbours_count_once_in_each_direction(text):
    assert cells(counts(text, "-w", 1)) == RED_FOX


@pytest.mark.parametrize("text", ["", "\n\n", "red\nfox\n"])
def test_a_text_without_pairs_gives_a_whole_matrix_without_cells(text):
    matrix = counts(text, "-w", 1)
    run("decode", "--check", stdin=matrix)
    assert info(matrix)["cells"] == "0"
    assert run("decode", "--to", "glove", stdin=matrix).out == b""
    assert cells(run("pmi", "-p", stdin=matrix).out) == {}


def test_no_window_crosses_a_line_end():
    assert cells(counts("red fox\nblue jay\n", "-w", 1)) == RED_FOX | BLUE_JAY


def test_no_window_crosses_from_one_file_to_the_next():
    files = [write("first", "red fox"), write("second", "blue jay\n")]
    run("vocab", "-o", "vocab.txt", *files)
    runs = run("pairs", "-w", 1, stdin=run("encode", *files).out).out
    assert cells(run("kmerge", stdin=runs).out) == RED_FOX | BLUE_JAY


@pytest.mark.parametrize(("weight", "diagonal"), [("flat", 2), ("harmonic", 1), ("linear", 1)])
def test_a_word_near_itself_counts_from_both_places(weight, diagonal):
    found = cells(counts("x y x\n", "-w", 2, "--weight", weight))
    assert found == {("x", "x"): diagonal, ("x", "y"): 2, ("y", "x"): 2}


def test_a_one_sided_window_keeps_the_direction():
    text = "sun up\n" + "up sun\n" * 3
    assert cells(counts(text, "-w", 1, "--left", 0)) == {("sun", "up"): 1, ("up", "sun"): 3}
    assert cells(counts(text, "-w", 1, "--right", 0)) == {("sun", "up"): 3, ("up", "sun"): 1}


def test_a_long_line_is_one_document():
    assert cells(counts("p q " * 10_000, "-w", 1)) == {("p", "q"): 19_999, ("q", "p"): 19_999}


def test_a_count_passes_what_a_float_holds():
    assert cells(counts(("x " * 1001 + "\n") * 17_000, "-w", 1)) == {("x", "x"): 34_000_000}


def test_a_count_passes_32_bits_within_one_run():
    assert cells(counts("x " * 5001, "--weight", "999999")) == {("x", "x"): 9_999_990_000}


def test_a_count_passes_32_bits_in_a_merge():
    write("vocab.txt", "a\nb\n")
    sh("echo a b 3000000000 | tally > runs")
    assert cells(run("kmerge", "runs", "runs").out) == {("a", "b"): 6_000_000_000}


@pytest.mark.parametrize(
    ("oov", "expected"), [("drop", {("a", "b"): 1, ("b", "a"): 1}), ("gap", {})]
)
def test_an_unknown_word_is_dropped_or_keeps_its_place(oov, expected):
    assert cells(counts("a x b\n", "-w", 1, vocab="a\nb\n", encode=["--oov", oov])) == expected
