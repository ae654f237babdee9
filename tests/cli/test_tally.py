"""tally: pairs from other programs, their values, GloVe's records and --scores."""

import gzip
import math
import random
import struct
from collections import Counter
from fractions import Fraction

import pytest

from harness import cells, counts, fails, info, on_terminal, run, write

LARGEST = 2**64 - 1


@pytest.fixture(autouse=True)
def vocabulary(own_folder):
    write("vocab.txt", "a\nb\nc\n")


def merged(*args, stdin=b""):
    return run("kmerge", stdin=run("tally", *args, stdin=stdin).out).out


def tallied(stdin, *args):
    return cells(merged(*args, stdin=stdin))


def decoded(stream):
    return run("decode", stdin=stream).out


def records(*cells):
    return b"".join(struct.pack("<iid", *cell) for cell in cells)


def numbered_words(count):
    return "".join(f"w{i}\n" for i in range(count))


def random_text(seed, tokens):
    draw = random.Random(seed)
    return " ".join(f"w{int(draw.paretovariate(0.4)) % 900}" for _ in range(tokens))


def test_repeats_add_up_in_one_direction_only():
    found = tallied("c a\na b 2\n\n  a\tb\r\nb b 0\nc  a 3.0e1")
    assert list(found.items()) == [(("a", "b"), 3), (("c", "a"), 31)]


@pytest.mark.parametrize("flags", [[], ["--from", "glove"], ["--scores"]])
def test_no_pairs_make_an_empty_matrix(flags):
    stream = run("tally", *flags).out
    assert cells(stream) == {}
    assert info(stream)["rows"] == "3"


def test_contexts_may_have_their_own_vocabulary():
    stream = merged("--context-vocab", write("contexts", "obj/b\na\n"), stdin="b a\nb obj/b 2\n")
    assert list(cells(stream).items()) == [(("b", "obj/b"), 2), (("b", "a"), 1)]
    assert info(stream)["columns"] == "2"


def test_an_equal_context_vocabulary_changes_no_byte():
    same = write("same", "a 5\nb 4\nc 3\n")
    assert merged("--context-vocab", same, stdin="a c\n") == merged(stdin="a c\n")


def test_unknown_words_are_left_out_with_one_warning():
    result = run("tally", stdin=f"a b\nemu b\na gnu 4\na {'x' * 1200}\n")
    assert cells(result.out) == {("a", "b"): 1}
    assert result.err.count("left out 3 of 4 pairs") == 1
    assert "'emu'" in result.err and "999" in result.err
    assert run("tally", "-q", stdin="emu b\n").err == ""


def test_files_may_be_listed_and_compressed():
    write("list", write("two.gz", gzip.compress(b"a b 2\n")) + "\n" + write("three", "a b 4"))
    assert tallied("", write("one", "a b"), "--files-from", "list") == {("a", "b"): 7}


@pytest.mark.parametrize("value", [3_000_000_000, 2**53 + 1, LARGEST])
def test_whole_values_are_exact(value):
    assert decoded(merged(stdin=f"a b {value - 1}\na b\n")) == b"a\tb\t%d\n" % value


@pytest.mark.parametrize("denominator", [2, 3, 1000, 232792560, 10**15 + 37, LARGEST])
def test_decimals_are_rounded_exactly_with_halves_up(denominator):
    draw = random.Random(denominator)
    texts = ["0.25", "0.0005", ".00049999999999999999999999999999999999999999", "+1.", "-0.0"]
    texts += ["0.1666666666666666666666666666666666666667", "1e-400", "0e400", "1000E-3"]
    for _ in range(300):
        digits = str(draw.getrandbits(draw.randint(1, 150)))
        point = draw.randint(0, len(digits))
        texts.append(f"{digits[:point]}.{digits[point:]}e{draw.randint(-6, 12) - point}")
    numerators = {t: math.floor(Fraction(t) * denominator + Fraction(1, 2)) for t in texts}
    texts = [text for text in texts if numerators[text] <= LARGEST]

    write("vocab.txt", numbered_words(len(texts)))
    lines = "".join(f"w0 w{i} {text}\n" for i, text in enumerate(texts))
    found = decoded(merged("--denominator", denominator, stdin=lines)).decode().split()
    assert [round(Fraction(value) * denominator) for value in found[2::3]] == [
        numerators[text] for text in texts if numerators[text]
    ]


def test_values_that_round_to_nothing_are_counted_in_a_warning():
    result = run("tally", "--denominator", 10, stdin="a a 0.04\na b 0.05\na c 0\n")
    assert cells(result.out) == {("a", "b"): 0.1}
    assert "left out 1 of 3 pairs" in result.err and "--denominator" in result.err


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("a b 0.5", "--denominator"),
        ("a b 1.00000000000000000000000000001", "--denominator"),
        ("a b 1e-99999999999999999999", "--denominator"),
        ("a b -1", "negative"),
        ("a b nan", "not finite"),
        ("a b -Infinity", "not finite"),
        (f"a b {LARGEST + 1}", "too large"),
        ("a b 1e99999999999999999999", "too large"),
        ("a b 1,5", "not a decimal number"),
        ("a b 0x10", "not a decimal number"),
        ("a b 1e", "not a decimal number"),
        ("a b .", "not a decimal number"),
        ("emu b c", "not a decimal number"),
        ("a", "1 field;"),
        ("a b 1 2", "4 fields"),
    ],
)
def test_a_bad_line_is_named(line, saying):
    fails("tally", write("pairs", f"a b\n\n{line}\n"), saying=["pairs: line 3", saying])


@pytest.mark.parametrize("line", ["c\ta\t", "c\t\t4", "\ta\t4"])
def test_a_line_with_an_empty_cell_is_left_out_and_named(line):
    result = run("tally", stdin=f"a\tb\t5\n{line}\n")
    assert cells(result.out) == {("a", "b"): 5} and "line 2 has an empty cell" in result.err


@pytest.mark.parametrize(
    "lines",
    [
        '"a"\t"b"\t"3"\n',
        '"a" "b" 3\n',
        "a, b, 3\n",
        "from to weight\na b 3\n",
        "a b\t1\na\t\tb\t1\na\tb 1\n",
        "a\tb\t\n" * 3,
        "\n" * 600_000 + "word,context,count\n" + "a,b,0\n" * 100_000 + "a,b,3\n",
    ],
    ids=range(7),
)
def test_pairs_as_they_are_saved(lines):
    result = run("tally", "-j3", write("pairs", lines))
    assert (cells(result.out), result.err) == ({("a", "b"): 3}, "")


@pytest.mark.parametrize("value", ["NA", "#DIV/0!", "about 3", "\uff13", "\u2013"])
def test_a_bad_value_in_the_first_line_is_no_heading(value):
    fails("tally", stdin=f"a\tb\t{value}\nb\tc\t1\n", saying="line 1: the value")


def test_a_point_between_semicolons_may_mean_thousands():
    fails("tally", stdin="a;b;3.000\n", saying=["line 1", "thousands"])


def test_each_file_has_its_own_heading_and_separator():
    files = write("one", "n;word;context\n2;a;b\n"), write("two", "a b 4\n")
    assert tallied("", *files) == {("a", "b"): 6}


def test_the_first_bad_line_is_named_whatever_the_threads():
    lines = "a b\n" * 200_000 + "a b -1\n" + "a b nan\n" * 200_000
    fails("tally", "-j", 4, write("pairs", lines), saying="line 200001:")
    fails("tally", "-j", 4, stdin=lines, saying="line 200001:")


def test_overflow_is_an_error():
    fails("tally", stdin=f"a b {LARGEST}\nc c\na b\n", saying=["'a b'", "overflow"])
    fails("tally", "--denominator", 2, stdin=f"a b {2**63}\n", saying="smaller --denominator")


def test_a_small_budget_makes_more_runs_of_the_same_counts():
    draw = random.Random(1)
    write("vocab.txt", numbered_words(70000))
    pairs = [(int(70000 ** draw.random()) - 1, draw.randrange(70000) & ~63) for _ in range(200_000)]
    write("pairs", "".join(f"w{word} w{context}\n" for word, context in pairs))
    expected = "".join(f"w{w}\tw{c}\t{n}\n" for (w, c), n in sorted(Counter(pairs).items()))

    one_run, several = (run("tally", "pairs", *f).out for f in (["-j", 1], ["-j", 3, "-S", "4M"]))
    assert decoded(one_run).decode() == expected
    assert len(decoded(several)) > len(expected)
    run("decode", "--check", stdin=several)
    assert run("kmerge", stdin=several).out == run("kmerge", stdin=one_run).out
    fails("tally", "pairs", "-S", "1M", saying="at least -S 4M")


def test_runs_merge_only_under_one_denominator():
    halves, thirds = (run("tally", "--denominator", d, stdin="a b\n").out for d in (2, 3))
    assert cells(run("kmerge", stdin=halves * 2).out) == {("a", "b"): 2}
    fails("kmerge", stdin=halves + thirds, saying="denominator")


@pytest.mark.parametrize("flags", [[], ["--weight", "harmonic", "-w", 20], ["--positional"]])
def test_decoded_counts_come_back_as_the_same_cells(flags):
    stream = counts(random_text(1, 8000), *flags)
    write("contexts", run("decode", "--to", "columns", stdin=stream).out)
    back = ["--context-vocab", "contexts", "--denominator", info(stream)["denominator"]]
    assert decoded(merged(*back, stdin=decoded(stream))) == decoded(stream)


def test_decoded_scores_come_back_as_the_same_cells_and_one_set_of_bytes():
    text = decoded(run("pmi", stdin=counts(random_text(2, 60000), "-w", 10)).out)
    stream = run("tally", "--scores", "-j", 4, stdin=text).out
    assert decoded(stream) == text
    assert run("tally", "--scores", "-j", 1, write("lines", text)).out == stream


def test_a_score_is_the_nearest_float():
    nearest = {
        "-0": 0,
        "1e-50": 0,
        "-.1": -struct.unpack("<f", bytes.fromhex("cdcccc3d"))[0],
        "16777217": 2**24,  # a tie goes to the even float
        "16777217.000000000000000000001": 2**24 + 2,  # a double would round to that tie first
        "3.4028235e38": 2**128 - 2**104,
    }
    for text, score in nearest.items():
        found = cells(run("tally", "--scores", stdin=f"a b {text}\n").out)["a", "b"]
        assert struct.pack("<f", found) == struct.pack("<f", score)


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("b b 2", "'b b' is repeated"),
        ("b a 2", "'b a' is out of order"),
        ("a c 2", "'a c' is out of order"),
        ("c c inf", "not finite"),
        ("c c -1e39", "too large"),
    ],
)
def test_a_bad_score_is_named(line, saying):
    fails("tally", "--scores", stdin=f"a a 1\nb b 1\n{line}\n", saying=["line 3", saying])


def test_scores_keep_their_order_from_file_to_file():
    files = write("one", "b b 1\n"), write("two", "\na a 1\n")
    fails("tally", "--scores", *files, saying="two: line 2")


def test_glove_records_are_added_in_any_order():
    write("list", write("two", records((1, 2, 1 / 3), (3, 3, 0), (1, 2, 1 / 7 + 1 / 42))))
    write("one", records((3, 1, 0.05)) * 40000)
    stream = merged("--from", "glove", "one", "--files-from", "list")
    assert cells(stream) == {("a", "b"): 0.5, ("c", "a"): 2000}
    assert info(stream)["denominator"] == "232792560"


def test_exported_records_come_back_as_the_same_cells():
    stream = counts(random_text(3, 8000), "--weight", "harmonic", "-w", 15)
    exported = run("decode", "--to", "glove", stdin=stream).out
    assert cells(merged("--from", "glove", stdin=exported)) == cells(stream)


def test_glove_records_may_be_scores():
    stream = run("tally", "--from", "glove", "--scores", stdin=records((1, 2, -1.5), (2, 1, 0))).out
    assert cells(stream) == {("a", "b"): -1.5, ("b", "a"): 0}


@pytest.mark.parametrize(
    ("bad", "flags", "saying"),
    [
        (records((0, 1, 1)), [], "word id 0"),
        (records((1, 4, 1)), [], "context id 4"),
        (records((1, 1, -1)), [], "negative"),
        (records((1, 1, math.nan)), [], "not finite"),
        (records((1, 1, 1e11)), [], "too large"),
        (records((1, 1, 0.5)), ["--denominator", 1], "fraction"),
        (records((1, 1, 1)), ["--scores"], "out of order"),
        (records((1, 1, 1))[:-1], [], "cut short"),
    ],
)
def test_a_bad_record_is_named(bad, flags, saying):
    stdin = records((2, 2, 1)) + bad
    fails("tally", "--from", "glove", *flags, stdin=stdin, saying=["record 2", saying])


def test_missing_files_are_named():
    fails("tally", "-V", "words.txt", saying=["words.txt", "| vocab >"])
    fails("tally", "--from", "glove", write("one", b""), "two", saying="two")
    fails("tally", "--from", "glove", ".", saying="directory")


@pytest.mark.parametrize(
    "flags",
    ["-V - -", "-V - --files-from -", "-V - --context-vocab - pairs", "--context-vocab - -"],
)
def test_standard_input_serves_one_purpose(flags):
    write("pairs", "a b\n")
    fails("tally", *flags.split(), stdin="a\nb\n", status=2, saying="standard input")


def test_a_second_list_of_files_is_refused_and_not_dropped():
    fails("tally", "--files-from", "one", "--files-from", "two", status=2, saying="only once")


def test_runs_are_kept_off_a_terminal():
    assert "terminal" in on_terminal("tally", stdin="a b\n", status=1).err


@pytest.mark.parametrize(
    "flags",
    ["--denominator 0", "--denominator 0.5", "--from text", "--scores --denominator 2", "-V -"],
)
def test_wrong_usage(flags):
    fails("tally", *flags.split(), status=2)
