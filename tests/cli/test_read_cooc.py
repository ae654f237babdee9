"""docs/read_cooc.py, which follows cooc(5) and shares no code with the programs."""

import random
import runpy
from pathlib import Path

import pytest

from harness import ROOT, as_text, cells, counts, need_module, run, runs, write


def read(stream):
    need_module("numpy")
    return runpy.run_path(str(ROOT / "docs" / "read_cooc.py"))["read"](write("stream", stream))


def labelled(matrix):
    return {
        (as_text(matrix.rows[row]), as_text(matrix.columns[column])): value
        for row, column, value in zip(matrix.row, matrix.column, matrix.value.tolist())
    }


def test_a_small_matrix():
    matrix = read(counts("a b c\n", "-w", 2, "--left", 0, "--weight", "harmonic"))
    assert labelled(matrix) == {("a", "b"): 1, ("a", "c"): 0.5, ("b", "c"): 1}
    assert matrix.rows == matrix.columns == [b"a", b"b", b"c"]
    assert matrix.settings["weights"] == "2,1"


@pytest.mark.parametrize("args", [(), ("--weight", "harmonic"), ("--positional", "--left", 1)])
def test_many_frames_read_as_decode_prints_them(args):
    draw = random.Random(1)
    text = " ".join(f"w{draw.randrange(draw.choice([10, 10**6]))}" for _ in range(36_000))
    stream = counts(text, "-w", 2, *args)
    assert labelled(read(stream)) == cells(stream)


def test_scores():
    stream = run("pmi", stdin=counts("a b a c\nb c d\n", "--weight", "harmonic")).out
    matrix = read(stream)
    assert matrix.value.dtype == "float32"
    assert labelled(matrix) == pytest.approx(cells(stream), rel=1e-7)


@pytest.mark.parametrize("bits", [1, 31, 33, 55, 56, 57, 63, 64])
def test_values_of_any_width_and_columns_with_their_own_words(bits):
    write("vocab.txt", b"\xff\n")
    write("contexts.txt", "".join(f"c{n}\n" for n in range(40)))
    values = [max(1, 2**bits - 1 - n) for n in range(40)]
    lines = b"".join(b"\xff c%d %d\n" % item for item in enumerate(values))
    tallied = run("tally", "--context-vocab", "contexts.txt", stdin=lines).out
    matrix = read(run("kmerge", stdin=tallied).out)
    assert matrix.value.tolist() == [float(value) for value in values]
    assert (matrix.rows, matrix.columns) == ([b"\xff"], Path("contexts.txt").read_bytes().split())


def test_an_empty_matrix():
    matrix = read(counts(""))
    assert (matrix.rows, matrix.columns, labelled(matrix)) == ([], [], {})


def test_anything_else_is_refused():
    whole = counts("a b\n")
    for stream, saying in [
        (whole[:-1], "cut short"),
        (whole * 2, "more follows"),
        (runs("a b\n"), "these are runs"),
        (b"some plain text\n", "not a cooc stream"),
    ]:
        with pytest.raises(ValueError, match=saying):
            read(stream)
