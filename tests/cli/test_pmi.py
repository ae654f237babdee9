"""pmi: the measures, the exact cases, and the flags that choose cells."""

import math
import random
from decimal import Decimal, localcontext

import pytest

from harness import cells, counts, fails, info, on_terminal, run, runs, write

TEXT = "a b a c\nb c d\n"  # (a,b) = 2, (a,c) = (b,c) = (c,d) = 1, mirrored; the total is 10
MEASURES = ["pmi", "lmi", "npmi", "tscore", "llr"]
LARGEST = 2**64 - 1


def scores(stream, *flags):
    return cells(run("pmi", *flags, stdin=stream).out)


def near(expected, within=1e-6):
    return pytest.approx(expected, abs=within)


def tallied(matrix, *flags):
    """Counts with these cells. Words get their ids in sorted order."""
    write("vocab.txt", "\n".join(sorted({word for cell in matrix for word in cell})))
    lines = "".join(f"{word} {context} {n}\n" for (word, context), n in matrix.items())
    return run("kmerge", stdin=run("tally", *flags, stdin=lines).out).out


def precise_score(matrix, cell, measure):
    """The man page's formulas, in 120 digits."""
    with localcontext() as context:
        context.prec = 120
        n, total = Decimal(matrix[cell]), Decimal(sum(matrix.values()))
        row = Decimal(sum(value for other, value in matrix.items() if other[0] == cell[0]))
        column = Decimal(sum(value for other, value in matrix.items() if other[1] == cell[1]))
        expected = row * column / total
        if measure == "llr":
            corners = [
                (n, row * column),
                (row - n, row * (total - column)),
                (column - n, (total - row) * column),
                (total - row - column + n, (total - row) * (total - column)),
            ]
            g2 = 2 * sum(seen * (seen * total / product).ln() for seen, product in corners if seen)
            return math.copysign(g2, n - expected)
        pmi = (n / expected).ln()
        formulas = {
            "pmi": pmi,
            "lmi": n * pmi,
            "npmi": pmi / (total / n).ln(),
            "tscore": (n - expected) / n.sqrt(),
        }
        return float(formulas[measure])


def test_smoothed_ppmi():
    found = scores(counts(TEXT, "-w", 1), "-p", "--cds", 0.75)
    expected = {"ab": 0.829626, "ac": 0.136479, "cd": 0.960438, "dc": 1.235091}
    assert {cell: found[tuple(cell)] for cell in expected} == near(expected)


def test_a_shift_drops_the_cells_it_takes_below_zero():
    found = scores(counts(TEXT, "-w", 1), "-p", "--cds", 0.75, "--shift", 2)
    expected = {"ab": 0.136479, "ba": 0.136479, "cd": 0.267291, "dc": 0.541944}
    assert {"".join(cell): score for cell, score in found.items()} == near(expected)


def test_an_unseen_word_has_an_empty_row():
    found = scores(counts("red fox\n", "-w", 1, vocab="red\nfox\njay\n"))
    assert found == near({("red", "fox"): math.log(2), ("fox", "red"): math.log(2)})


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("text", ["", "red\nfox\n"])
def test_an_empty_matrix_has_no_scores(text, measure):
    assert scores(counts(text), "--measure", measure, "--top", 3) == {}


@pytest.mark.parametrize("text", ["p q\nr s\n", "p q\n", "p q\n" * 7 + "r s\n" * 3 + "t u\n"])
def test_npmi_of_words_that_never_part_is_exactly_1(text):
    assert set(scores(counts(text, "-w", 1, "--left", 0), "--measure", "npmi").values()) == {1}


def test_llr_is_negative_below_expectation():
    found = scores(counts("x x y x\n", "-w", 1, "--left", 0), "--measure", "llr")
    assert found["x", "x"] == near(-1.0465, 1e-4)


@pytest.mark.parametrize("repeats", [2, 3, 4, 7, 10, 11, 50, 99, 1000, 12345])
def test_one_repeated_word_scores_exactly_0(repeats):
    stream = counts("x " * repeats, "-w", 1)
    assert scores(stream, "-p", "--cds", 0.75) == {}
    assert run("decode", stdin=run("pmi", "--cds", 0.75, stdin=stream).out).text == "x\tx\t0\n"


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("scale", [1, 3**35 + 1])
def test_independent_words_score_exactly_0(measure, scale):
    rows, columns = {"a": 1, "b": 3, "c": 7, "d": 11}, {"a": 13, "b": 5, "c": 29}
    stream = tallied({(r, c): scale * rows[r] * columns[c] for r in rows for c in columns})
    assert list(scores(stream, "--measure", measure).values()) == [0] * 12
    assert scores(stream, "--measure", measure, "-p") == {}


def test_equal_columns_score_exactly_0_however_many_are_smoothed():
    assert scores(tallied({("a", f"c{i}"): 7 for i in range(30000)}), "-p", "--cds", 0.75) == {}


def test_a_shift_equal_to_the_ratio_gives_exactly_0():
    stream = tallied({("a", "a"): 1, ("b", "b"): 10})
    assert scores(stream, "--shift", 1.1) == {("a", "a"): near(math.log(10)), ("b", "b"): 0}


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize(
    "values",
    [
        [5, 1, 2, 1, 0, 9, 3, 3, 1],
        [LARGEST, LARGEST, 3, LARGEST // 3, LARGEST, LARGEST, 1, LARGEST // 7, LARGEST],
        [3, 2, 10**7, 1, 8, 10**9, 10**8, 10**6, 10**12],
    ],
    ids=["small", "sums past 64 bits", "lopsided"],
)
def test_every_measure_is_right_to_the_last_digit(measure, values):
    grid = [(word, context) for word in "abc" for context in "abc"]
    matrix = {cell: value for cell, value in zip(grid, values, strict=True) if value}
    expected = {cell: precise_score(matrix, cell, measure) for cell in matrix}
    assert scores(tallied(matrix), "--measure", measure) == pytest.approx(expected, rel=2e-7, abs=0)


@pytest.mark.parametrize("measure", ["npmi", "tscore", "llr"])
def test_a_cell_that_is_nearly_the_whole_total(measure):
    matrix = {("a", "a"): LARGEST, ("a", "b"): 1, ("b", "b"): 2}
    expected = {cell: precise_score(matrix, cell, measure) for cell in matrix}
    assert scores(tallied(matrix), "--measure", measure) == pytest.approx(expected, rel=2e-7, abs=0)


@pytest.mark.parametrize("shift", ["1e-307", "1e-150", "1e150", "1.7e308"])
def test_an_extreme_shift_is_only_subtracted(shift):
    matrix = {("a", "a"): LARGEST, ("a", "b"): 1, ("b", "b"): LARGEST, ("c", "c"): 1}
    expected = {
        cell: precise_score(matrix, cell, "pmi") - math.log(float(shift)) for cell in matrix
    }
    assert scores(tallied(matrix), "--shift", shift) == pytest.approx(expected, rel=2e-7)


def test_bases():
    stream = tallied({(word, word): 1 for word in "abcdefgh"})
    assert set(scores(stream, "--base", 2).values()) == {3}
    assert set(scores(stream, "--base", 10, "--shift", 0.08).values()) == {2}


@pytest.mark.parametrize(
    ("measure", "expected"), [("lmi", math.log(2) / 4), ("tscore", 0.25), ("llr", math.log(2))]
)
def test_measures_take_weighted_counts_at_their_value(measure, expected):
    stream = tallied({("a", "a"): 0.25, ("b", "b"): 0.25}, "--denominator", 100)
    assert scores(stream, "--measure", measure)["a", "a"] == near(expected)


def test_min_count_keeps_a_cell_that_equals_it_and_changes_no_score():
    stream = tallied({("a", "a"): 0.06, ("a", "b"): 0.07, ("b", "b"): 2}, "--denominator", 100)
    every = scores(stream)
    assert scores(stream, "-m", 0) == every
    assert scores(stream, "-m", 0.07) == {cell: every[cell] for cell in [("a", "b"), ("b", "b")]}
    assert scores(stream, "-m", 1e30) == {}


def test_rows_chooses_words_and_warns_of_unknown_ones():
    stream = counts(TEXT, "-w", 1)
    result = run("pmi", "--rows", write("chosen", "d\r\nemu\r\n\r\nb\r\nd\r\n"), stdin=stream)
    assert cells(result.out) == {c: score for c, score in scores(stream).items() if c[0] in "bd"}
    assert "no row for 1 of these words, such as 'emu'" in result.err
    assert info(result.out)["chosen-rows"] == "2"


def test_top_breaks_ties_by_id():
    found = scores(counts(TEXT, "-w", 1), "--top", 2)
    assert [context for word, context in found if word == "c"] == ["a", "d"]


@pytest.mark.parametrize("top", [1, 700, 20000])
def test_top_of_rows_that_span_frames_and_batches(top):
    draw = random.Random(top)
    lengths = {"a": 5, "b": 150000, "c": 900, "d": 40000, "e": 17000, "f": 3}
    matrix = {
        (word, f"k{i:06}"): draw.choice([1, draw.getrandbits(60)])
        for word, length in lengths.items()
        for i in range(length)
    }
    stream = tallied(matrix)
    every = scores(stream, "-p")
    best = set()
    for word in lengths:
        row = [cell for cell in every if cell[0] == word]
        best.update(sorted(row, key=every.get, reverse=True)[:top])

    from_file = run("pmi", "-p", "--top", top, "-j", 1, write("counts", stream)).out
    assert list(cells(from_file).items()) == [item for item in every.items() if item[0] in best]
    assert run("pmi", "-p", "--top", top, "-j", 5, stdin=stream).out == from_file


def test_the_settings_are_recorded():
    flags = ["-p", "--cds", 0.75, "--base", 2, "-m", 1.5, "--top", 3]
    found = info(run("pmi", *flags, stdin=counts(TEXT, "-w", 2)).out)
    expected = {"type": "scores", "left": "2", "measure": "pmi", "cds": "0.75", "shift": "1"}
    expected |= {"base": "2", "positive": "yes", "min-count": "1.5", "top": "3"}
    assert expected.items() <= found.items()


def test_a_terminal_gets_a_preview():
    shown = on_terminal("pmi", stdin=counts("red fox\n")).text
    assert "fox" in shown and "0.69" in shown and "-o" in shown


def test_no_list_of_rows_is_passed_over():
    fails("pmi", "--rows", "one", "--rows", "two", status=2, saying="only once")
    fails("pmi", "--rows", "/dev/stdin", stdin=counts(TEXT), status=2, saying="standard input")


def test_only_counts_are_taken():
    fails("pmi", stdin=runs(TEXT), saying="kmerge")
    fails("pmi", stdin=run("pmi", stdin=counts(TEXT)).out, saying="scores already")
    fails("pmi", stdin=counts(TEXT) * 2, saying="kmerge")


@pytest.mark.parametrize(
    "flags",
    [
        "--cds 0",
        "--cds 1.5",
        "--shift 0",
        "--shift inf",
        "--base 3",
        "--measure dice",
        "--top 0",
        "-m -1",
        "--measure npmi --cds 1",
        "--shift 2 --measure tscore",
        "--measure llr --base e",
        "--rows -",
        "one two",
    ],
)
def test_wrong_usage(flags):
    fails("pmi", *flags.split(), status=2)


def test_scores_among_a_few_chosen_words_get_a_warning():
    for text, is_warned in ("a b x y z\n", True), ("a b a x y\n", False):
        result = run("pmi", stdin=counts(text, vocab="a\nb\n"))
        assert ("relative to the listed words" in result.err) == is_warned
    assert run("pmi", stdin=counts("a b x y z\n", "--boolean", 2, vocab="a\nb\n")).err == ""
