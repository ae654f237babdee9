"""The stand-ins for GloVe's vocab_count and cooccur."""

import os
import struct

import pytest

from harness import BUILD, fails, run, write

VOCAB_COUNT = BUILD / "glove" / "vocab_count"
COOCCUR = BUILD / "glove" / "cooccur"


def records(text, *args, program=COOCCUR, **options):
    out = run(program, *args, stdin=text, **options).out
    return {(word, context): value for word, context, value in struct.iter_unpack("<iid", out)}


@pytest.fixture(autouse=True)
def vocabulary(own_folder):
    write("vocab.txt", "a 3\nb 2\nc 1\n")


@pytest.mark.parametrize(
    ("args", "wanted"),
    [
        ((), "b 3\na 2\nc 1\n"),
        (("-min-count", 2), "b 3\na 2\n"),
        (("-max-vocab", 1), "b 3\n"),
        (("-max-vocab", 0, "-min-count", -1), "b 3\na 2\nc 1\n"),
        (("-max-vocab", 10**12), "b 3\na 2\nc 1\n"),
        (("-min-count", 3, "-min-count", 1), "b 3\n"),
        (("-min-count", "09"), ""),
    ],
)
def test_vocab_count(args, wanted):
    assert run(VOCAB_COUNT, *args, stdin="c b a b\na b\n").text == wanted


def test_by_default_the_window_is_15_on_both_sides_and_weighted_by_distance():
    assert records("a unknown b\n") == {(1, 2): 1, (2, 1): 1}
    assert records("a " + "c " * 14 + "b\n")[2, 1] == 1 / 15
    assert (1, 2) not in records("a " + "c " * 15 + "b\n")


def test_one_sided_counts_have_the_earlier_word_first():
    assert records("c b a\n", "-symmetric", 0) == {(3, 2): 1, (3, 1): 0.5, (2, 1): 1}


def test_the_window_the_weights_and_the_vocabulary_can_be_chosen():
    args = ("-window-size", 2, "-distance-weighting", 0, "-symmetric", 0, "-vocab-file")
    found = records("x y y z\n", *args, write("my words", "z 1\ny 2\nx 1\n"))
    assert found == {(3, 2): 2, (2, 2): 1, (2, 1): 2}


@pytest.mark.parametrize("memory", ["4.0", "0.0001", "1e3", "8"])
def test_flags_for_memory_leave_the_result_alone(memory):
    os.mkdir("big disk")
    args = ("-memory", memory, "-overflow-file", "big disk/overflow")
    more = ("-max-product", 10, "-overflow-length", 100)
    assert records("a b\n", *args, *more) == {(1, 2): 1, (2, 1): 1}
    assert os.listdir("big disk") == []


def test_verbose_decides_what_is_said():
    write("vocab.txt", "<unk> 2\n")
    said = [run(COOCCUR, "-verbose", level, stdin="<unk> <unk>\n").err for level in range(3)]
    assert said[0] == ""
    assert "<unk>" in said[1]
    assert ["kmerge: " in err for err in said] == [False, False, True]


def test_a_failed_stage_is_a_failure():
    result = run(COOCCUR, "-vocab-file", "gone.txt", stdin="a b\n", status=1)
    assert result.out == b""
    assert "gone.txt" in result.err
    with open("/dev/full", "wb") as full:
        run(COOCCUR, stdin="a b\n", stdout=full, status=1)
        run(VOCAB_COUNT, stdin="a b\n", stdout=full, status=1)


def test_a_link_from_elsewhere_finds_the_programs_without_the_path():
    os.symlink(COOCCUR, "count")
    found = records("a b\n", "-symmetric", 0, program="./count", env={"PATH": os.defpath})
    assert found == {(1, 2): 1}


@pytest.mark.parametrize(
    ("program", "args", "saying"),
    [
        (VOCAB_COUNT, ("-mincount", 5), "-mincount"),
        (VOCAB_COUNT, ("-min-count",), "needs a value"),
        (VOCAB_COUNT, ("-min-count", "5x"), "5x"),
        (VOCAB_COUNT, ("-verbose", "yes"), "yes"),
        (VOCAB_COUNT, ("corpus.txt",), "standard input"),
        (COOCCUR, ("-min-count", 5), "-min-count"),
        (COOCCUR, ("-window-size", 256), "1 to 255"),
        (COOCCUR, ("-window-size", 0), "1 to 255"),
        (COOCCUR, ("-memory", "4G"), "4G"),
    ],
)
def test_wrong_usage(program, args, saying):
    assert fails(program, *args, saying=saying, status=2).out == b""


def test_help():
    assert "-max-vocab" in run(VOCAB_COUNT, "-help").text
    assert "-window-size" in run("sh", "-c", '"$0" < /dev/null', COOCCUR).text
