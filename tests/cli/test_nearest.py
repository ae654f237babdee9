"""nearest: cosines, their order, and --contexts."""

import os
import random
from pathlib import Path

import pytest

from harness import counts, fails, need_module, on_terminal, run, runs, write

VOCAB = "a\nb\nc\nd\ne\nempty\nx\ny\nz\n"
# c is b three times over; e shares no context with a.
CELLS = "a x 3\na y 4\nb x 1\nc x 3\nd x 4\nd y 3\ne z 2\n"


def counted(lines, *flags, vocab=VOCAB):
    write("vocab.txt", vocab)
    return write("counts", run("kmerge", stdin=run("tally", *flags, stdin=lines).out).out)


def scored(lines, vocab=VOCAB):
    write("vocab.txt", vocab)
    return write("scores", run("tally", "--scores", stdin=lines).out)


def nearest(*args, **options):
    return [line.replace("\t", " ") for line in run("nearest", *args, **options).lines]


@pytest.fixture(scope="module")
def large():
    """Rows short and long, some spanning frames: ({row: {column: score}}, lines, vocabulary)."""
    draw = random.Random(1)
    lengths = [60000, 3, 20000, 0] + [draw.randint(1, 3000) for _ in range(400)] + [40000]
    rows = {
        row: {column: draw.randint(-20, 99) / 8 for column in sorted(draw.sample(range(60000), n))}
        for row, n in enumerate(lengths)
    }
    lines = "".join(f"w{r} w{c} {x}\n" for r, cells in rows.items() for c, x in cells.items())
    return rows, lines, "".join(f"w{i}\n" for i in range(60000))


def test_neighbours_come_best_first_with_ties_by_id():
    assert run("nearest", counted(CELLS), "a").text == (
        "a\td\t0.9600\na\tb\t0.6000\na\tc\t0.6000\na\te\t0.0000\n"
    )


def test_words_are_answered_in_the_order_given():
    found = nearest(counted(CELLS), "--top", 1, "c", "empty", "a", "c")
    assert found == ["c b 1.0000", "a d 0.9600", "c b 1.0000"]


def test_cosines_that_differ_by_rounding_alone_tie():
    words = [f"w{i}" for i in range(1, 41)]
    lines = "".join(f"w{i} x {7 * i}\nw{i} y {11 * i}\nw{i} z {13 * i}\n" for i in range(1, 41))
    counted(lines + "a x 1\na y 5\n", vocab=VOCAB + "\n".join(words))
    assert [line.split()[1] for line in nearest("counts", "a", "--top", 4294967295)] == words


def test_scores_may_point_away_and_a_row_of_zeros_points_nowhere():
    scored("a x 1\nb x -2\nc x 0\nd x -1e-30\nd y 3e38\n")
    assert nearest("scores", "a", "c") == ["a d 0.0000", "a b -1.0000"]


def test_an_empty_matrix_has_no_answers():
    assert nearest(counted(""), "a", "b") == nearest("counts", "--contexts", "a") == []


def test_cosines_equal_scipys(large):
    sparse, numpy = need_module("scipy.sparse"), need_module("numpy")
    _, lines, vocab = large
    run("decode", "--to", "npz", "-o", "scores.npz", scored(lines, vocab))
    matrix = sparse.load_npz("scores.npz").astype(float)
    lengths = numpy.sqrt(matrix.multiply(matrix).sum(axis=1)).A1

    expected = []
    for row in (404, 0, 77):
        dots = (matrix @ matrix[row].T).toarray().ravel()
        others = [other for other in numpy.flatnonzero(lengths) if other != row]
        cosines = {other: dots[other] / lengths[other] / lengths[row] for other in others}
        for other in sorted(cosines, key=cosines.get, reverse=True):
            expected.append(f"w{row} w{other} {round(cosines[other], 4) + 0:.4f}")
    assert nearest("scores", "--top", 1000, "w404", "w0", "w77") == expected
    assert nearest("scores", "--top", 1000, "w404") == expected[:403]


def test_answers_do_not_depend_on_threads_passes_or_a_pipe(large):
    _, lines, vocab = large
    words = [f"w{i}" for i in range(0, 405, 4)]
    stream = Path(scored(lines, vocab)).read_bytes()
    expected = nearest("scores", "-j", 1, *words)
    assert len(expected) == 10 * len(words)
    assert nearest("scores", "-j", 3, "-S", "2M", *words) == expected
    assert nearest("-", "-j", 4, "-T", ".", *words, stdin=stream) == expected
    assert sorted(os.listdir()) == ["scores", "vocab.txt"]
    fails("nearest", "scores", "-S", "100K", "w0", saying="give at least -S 2M")


def test_the_least_memory_that_a_refusal_names_gives_the_same_answers(large):
    scores = scored(*large[1:])
    for words in ["w1"], ["w9"], ["w404"], [f"w{i}" for i in range(3, 60)]:
        least = fails("nearest", scores, "-S", "64K", *words, saying="at least").err.split()[-1]
        assert nearest(scores, "-S", least, *words) == nearest(scores, *words)


def test_contexts_come_highest_first_with_ties_by_id():
    counted("a x 0.25\na y 7\na z 0.25\na b 0.1\nb x 184467440737095516\n", "--denominator", 100)
    found = nearest("counts", "--contexts", "--top", 3, "b", "a", "empty")
    assert found == ["b x 184467440737095516", "a y 7", "a x 0.25", "a z 0.25"]
    scored("a b -2\na c 0\na x 0.1\na y -0.5\n")
    assert nearest("scores", "--contexts", "a") == ["a x 0.1", "a c 0", "a y -0.5", "a b -2"]


def test_positional_contexts_keep_their_offsets():
    stream = counts("p q p q r\n", "-w", 1, "--positional")
    assert nearest("-", "--contexts", "q", stdin=stream) == ["q p_-1 2", "q p_1 1", "q r_1 1"]


def test_contexts_read_only_their_own_frames(large):
    rows, lines, vocab = large
    stream = bytearray(Path(scored(lines, vocab)).read_bytes())
    best = sorted(rows[2], key=rows[2].get, reverse=True)[:300]
    expected = [f"w2 w{column} {rows[2][column]:g}" for column in best]
    assert nearest("-", "--contexts", "--top", 300, "w2", stdin=bytes(stream)) == expected

    stream[-200] ^= 1  # a score of the last row
    write("scores", bytes(stream))
    assert nearest("scores", "--contexts", "--top", 300, "w2") == expected
    fails("nearest", "scores", "--contexts", "w404", saying="damaged")
    assert fails("nearest", "scores", "w2", saying="damaged").out == b""
    fails("nearest", write("cut", bytes(stream[:-100])), "--contexts", "w2", saying="cut short")


def test_an_unknown_word_fails_before_any_answer():
    assert fails("nearest", counted(CELLS), "a", "emu", saying=["counts", "'emu'"]).out == b""


def test_runs_are_refused():
    fails("nearest", "-", "red", stdin=runs("red fox\n"), saying="kmerge")


def test_control_bytes_are_escaped_on_a_terminal_only():
    counted("a x 1\n\x1b[2J x 1\n", vocab="a\nx\n\x1b[2J\n")
    assert on_terminal("nearest", "counts", "a").text.lower() == "a  \\x1b[2j  1.0000\n"
    assert nearest("counts", "a") == ["a \x1b[2J 1.0000"]


@pytest.mark.parametrize("args", ["", "counts", "counts a --top 0"])
def test_wrong_usage(args):
    fails("nearest", *args.split(), status=2)


@pytest.mark.parametrize("flags", [["--scores"], ["--denominator", 3 * 10**9]])
def test_a_value_reads_the_same_in_every_program(flags):
    write("vocab.txt", VOCAB)
    lines = "a x 123456789.5\na y 0.3333333333\na z 0.00001\n"
    last = ["tally", *flags] if flags == ["--scores"] else ["kmerge"]
    stdin = lines if flags == ["--scores"] else run("tally", *flags, stdin=lines).out
    matrix = write("matrix", run(*last, stdin=stdin).out)
    decoded = run("decode", matrix).lines
    assert decoded[2] == "a\tz\t0.00001"
    assert run("nearest", "--contexts", matrix, "a").lines == decoded
    assert on_terminal(*last, stdin=stdin).text.splitlines()[:3] == decoded
