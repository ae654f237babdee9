"""Each step of CHANGELOG.md brings back what release 0.1 gave."""

import re
import shutil
from pathlib import Path

import pytest

from harness import ROOT, cells, counts, fails, run, sh, write

STORED = Path(__file__).parent
ROWS = re.findall(r"^\| (.+?) \| .+? \| `(.+?)`.*\|$", (ROOT / "CHANGELOG.md").read_text(), re.M)
STEPS = dict(ROWS)

# The row, a command with a place for the step, and the last line that 0.1 printed without the step.
CASES = [
    (
        "`encode`, for a word that is not in the vocabulary",
        "encode {} text | pairs --left 0 --right 1 | kmerge | decode | sort",
        "the\tof\t2",
    ),
    ("`tokenize`", "echo 'It’s ﬁne' | tokenize {}", "it’s ﬁne"),
    ("`tokenize --sentences`", "echo 'Mr. Lee left.' | tokenize --sentences {}", "lee left"),
    (
        "`collocates`: `mi` and `tscore`",
        "encode --oov drop text | pairs -w 1 | kmerge | collocates {} - the",
        "the\tof\t3\t2\t1.58\t1.15\t8.32\t14.58",
    ),
    (
        "`collocates`: frequencies",
        "echo the of | encode | pairs | kmerge | collocates {} - the | cut -f 4,8",
        "2\t13.00",
    ),
]


def test_every_step_has_a_test():
    """tests/python/test_corpus.py has Python's."""
    assert list(STEPS) == [row for row, _, _ in CASES] + ["Python: strings and `files=`"]


@pytest.mark.parametrize("row, command, old", CASES)
def test_a_step_gives_the_old_result_and_is_needed(row, command, old):
    run("vocab", "-m", 2, write("text", "the x of the y of\n"), "-o", "vocab.txt")
    assert sh(command.format(STEPS[row])).lines[-1] == old
    assert sh(command.format("")).lines[-1] != old


def test_a_rolling_corpus_goes_on_with_the_counts_that_release_0_1_stored():
    """The days were `a b` and `b c d`."""
    for name in "monday", "tuesday", "month":
        shutil.copy(STORED / f"v1-{name}.counts", f"{name}.cooc")
    words = run("decode", "--to", "rows", "month.cooc").lines
    write("vocab.txt", "".join(f"{word} 1\n" for word in words))
    write("wednesday.txt", "c e b\n")
    day = """vocab --extend vocab.txt -o vocab.txt wednesday.txt
             encode {} wednesday.txt | pairs | kmerge -o wednesday.cooc"""
    roll = "-o", "month.cooc", "month.cooc", "wednesday.cooc", "--subtract", "monday.cooc"

    sh(day.format(""))
    fails("kmerge", *roll, saying="--oov drop")
    assert Path("month.cooc").read_bytes() == (STORED / "v1-month.counts").read_bytes()

    sh(day.format("--oov drop"))
    assert "no frequencies" in run("kmerge", *roll).err
    fresh = counts("b c d\nc e b\n", vocab=Path("vocab.txt").read_text(), encode=["--oov", "drop"])
    assert cells(Path("month.cooc").read_bytes()) == cells(fresh)
