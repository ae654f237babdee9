"""docs/architecture.md is true of the code: its layers, and its program, which make builds."""

import pytest

from harness import BUILD, ROOT, cells, counts, fails, info, run, write

PAGE = ROOT / "docs/architecture.md"
ROWNORM = BUILD / "tests/rownorm"

# At a window of 1, a meets b three times and c once.
TEXT = "a b a b\na c\n"


def scaled(stream, *args):
    return cells(run(ROWNORM, *args, stdin=stream).out)


def test_the_example_scales_each_row_to_sum_1():
    found = scaled(counts(TEXT, "-w", 1))
    assert found == {("a", "b"): 0.75, ("a", "c"): 0.25, ("b", "a"): 1, ("c", "a"): 1}


def test_the_example_takes_weighted_counts():
    """Row a is 1 and 1/2, row b is 1, and row c is empty."""
    found = scaled(counts("a b c\n", "-w", 2, "--left", 0, "--weight", "harmonic"))
    assert found == pytest.approx({("a", "b"): 2 / 3, ("a", "c"): 1 / 3, ("b", "c"): 1})


def test_the_example_heeds_and_records_its_flag():
    run(ROWNORM, write("counts", counts(TEXT, "-w", 1)), "--above", 0.25, "-o", "scores")
    assert run("decode", "scores").lines == ["a\tb\t0.75", "b\ta\t1", "c\ta\t1"]
    settings = info(run("cat", "scores").out)
    assert [settings[key] for key in ("left", "measure", "above")] == ["1", "rownorm", "0.25"]


def test_the_example_scales_a_row_that_spans_jobs():
    words = [f"w{number}" for number in range(2**18)]
    stream = counts("".join(f"hub {word}\n" for word in words), "-w", 1, "--left", 0)
    found = scaled(stream, "-j", 3)
    assert found.keys() == {("hub", word) for word in words}
    (share,) = set(found.values())
    assert share == pytest.approx(2**-18)


def test_the_example_passes_on_no_cut_input():
    left = fails(ROWNORM, stdin=counts(TEXT)[:-1], saying="cut").out
    fails("decode", "--check", stdin=left)
