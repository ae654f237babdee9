"""pairs --boolean, and what kmerge, pmi and coherence make of its counts."""

import math

import pytest

import naive
from harness import ROOT, cells, counts, fails, ids, info, run, write


@pytest.mark.parametrize(
    ("text", "size", "windows", "wanted"),
    [
        ("a b a\n", 3, 1, {"aa": 1, "ab": 1, "ba": 1, "bb": 1}),
        ("a b a\n", 20, 1, {"aa": 1, "ab": 1, "ba": 1, "bb": 1}),
        ("a a b\n", 2, 2, {"aa": 2, "ab": 1, "ba": 1, "bb": 1}),
        ("a x x b\n", 2, 3, {"aa": 1, "bb": 1}),
        ("x x x\n\nx\n", 2, 3, {}),
        ("a b a\n\nx\nb\n", "document", 3, {"aa": 1, "ab": 1, "ba": 1, "bb": 2}),
        ("", 2, 0, {}),
    ],
)
def test_a_cell_is_the_windows_that_hold_both_words(text, size, windows, wanted):
    found = counts(text, "--boolean", size, vocab="a\nb\n", encode=["--oov", "gap"])
    assert cells(found) == {tuple(pair): value for pair, value in wanted.items()}
    assert (
        info(found).items()
        >= {"type": "counts", "boolean": str(size), "windows": str(windows)}.items()
    )


def test_windows_are_counted_with_no_words_at_all():
    assert (
        info(counts("x y z\n", "--boolean", 2, vocab="", encode=["--oov", "gap"]))["windows"] == "2"
    )


def test_the_type_is_one_that_a_reader_of_ordinary_counts_does_not_know():
    assert b"type\tboolean-counts\n" in counts("a b\n", "--boolean", 2)


@pytest.mark.parametrize(
    "flags",
    [
        "1",
        "1001",
        "line",
        "2 -w 2",
        "2 --left 1",
        "2 --right 1",
        "2 --weight flat",
        "2 --positional",
    ],
)
def test_wrong_usage(flags):
    fails("pairs", "--boolean", *flags.split(), stdin=ids("a b\n"), saying="--boolean", status=2)


@pytest.mark.parametrize("segment", [0, 10_000])
def test_a_document_of_too_many_words_is_refused(segment):
    text = " ".join(f"w{n}" for n in range(65_536))
    cure = ["standard input: ", "65,535", "lines"]
    fails(
        "pairs",
        "--boolean",
        "document",
        stdin=ids(text),
        env={"COOC_SEGMENT": segment},
        saying=cure,
    )


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("segment", [0, 10_000])
@pytest.mark.parametrize("place", [0, 1, 3])
def test_the_refusal_of_a_document_names_its_input(place, segment, threads):
    write("long.ids", ids(" ".join(f"w{n}" for n in range(65_536))))
    write("short.ids", run("encode", stdin="w1 w2\n").out)
    inputs = ["short.ids"] * 3
    inputs.insert(place, "long.ids")
    flags = ["--boolean", "document", "-j", threads]
    fails("pairs", *flags, *inputs, env={"COOC_SEGMENT": segment}, saying="long.ids: a document")


def test_kmerge_names_what_differs():
    ordinary, boolean = (
        write("ordinary", counts("a b\n")),
        write("two", counts("a b\n", "--boolean", 2)),
    )
    fails("kmerge", ordinary, boolean, saying=["two: these counts are boolean", "ordinary"])
    fails("kmerge", boolean, ordinary, saying="ordinary: these counts are ordinary")
    fails(
        "kmerge", boolean, write("three", counts("a b\n", "--boolean", 3)), saying="'boolean' is 3"
    )


def of(text):
    return counts(text, "--boolean", 2, vocab="a\nb\n", encode=["--oov", "gap"])


def test_subtracting_what_was_never_added_is_found_out():
    fails("kmerge", "--subtract", write("gaps", of("x\nx\n")), stdin=of("a\n"), saying="below 0")
    fails("kmerge", "--subtract", write("gap", of("x\n")), stdin=of("a\n"), saying="below 0")
    whole, apart = of("a b\na b\nc\nc\n"), write("apart", of("a\nb\n"))
    fails("kmerge", "--subtract", apart, stdin=whole, saying=["apart: ", "(a, b)", "diagonal"])


def test_impossible_counts_that_an_earlier_release_wrote_are_not_scored():
    impossible = (ROOT / "tests/stored/v1-impossible.counts").read_bytes()
    for words in ["pmi"], ["coherence", "-", write("topics", "a b")], ["collocates", "-", "a"]:
        fails(*words, stdin=impossible, saying="subtract only what was added")


@pytest.mark.parametrize(
    ("measure", "wanted"),
    [
        ("pmi", math.log(2 * 6 / (3 * 3))),
        ("npmi", math.log(2 * 6 / (3 * 3)) / math.log(3)),
        ("tscore", (2 - 1.5) / math.sqrt(2)),
        ("llr", naive.log_likelihood_ratio(2, 3, 3, 6)),
    ],
)
def test_pmi_takes_the_diagonal_and_the_windows(measure, wanted):
    scores = run("pmi", "--measure", measure, stdin=of("a b\nb a\na\nb b\nx\nx\n")).out
    assert cells(scores) == pytest.approx({("a", "b"): wanted, ("b", "a"): wanted})


def test_pmi_refuses_to_smooth_them():
    fails("pmi", "--cds", 0.75, stdin=of("a b\n"), saying=["boolean", "--cds"])


def coherence(topics, *flags, text="a b\n\nc d\n"):
    return run(
        "coherence",
        *flags,
        "-",
        write("topics", topics),
        stdin=counts(text, "--boolean", "document"),
    )


@pytest.mark.parametrize(
    ("measure", "score"),
    [("uci", "0.693147"), ("npmi", "1.000000"), ("umass", "0.000000"), ("cv", "1.000000")],
)
def test_two_words_that_always_meet(measure, score):
    assert coherence("a b\n", "--measure", measure).lines == [
        "topic\tscore\twords",
        f"1\t{score}\ta b",
        f"mean\t{score}\t",
    ]


def test_a_word_in_no_window_is_left_out_and_named():
    result = coherence("a c\na zebra\nb, zebra,a\tyak\n")
    assert result.lines[1:] == [
        "1\t-0.949828\ta c",
        "2\tNA\ta",
        "3\t1.000000\tb a",
        "mean\t0.025086\t",
    ]
    assert result.err.count("\n") == 1 and ": zebra yak;" in result.err
    assert coherence("zebra\n").lines[1:] == ["1\tNA\t", "mean\tNA\t"]


def test_a_repeated_word_is_scored_as_given_and_named():
    result = coherence("a b\nc d c\nb b\n")
    assert result.lines[2] == "2\t1.000000\tc d c"
    assert result.err.count("\n") == 1 and "topic 2 repeats 'c'" in result.err
    assert coherence("a b\nb a\n").err == coherence("a b a\n", "--top", 2).err == ""


def test_a_pair_in_every_window_has_an_npmi_of_1():
    assert coherence("a b\n", text="a b\n").lines[1] == "1\t1.000000\ta b"


def test_umass_conditions_on_the_earlier_word():
    scores = coherence("a b\nb a\n", "--measure", "umass", text="a b\na\n").lines[1:3]
    assert scores == ["1\t-0.693147\ta b", "2\t0.000000\tb a"]


def test_top_takes_the_first_words_known_or_not():
    assert coherence("\ufeffa zebra b c\r\n\r\n", "--top", 3).lines[1:-1] == ["1\t1.000000\ta b"]


@pytest.mark.parametrize(
    "topics",
    ["a;b;\r\nc;d;\r\n;;\r\n", '"a","b",""\n"c","d",""\n', '"a";"b"\n"c";"d"\n', '"a"\t"b"\nc d'],
)
def test_topics_may_be_saved_as_csv(topics):
    result = coherence(topics)
    assert (result.lines[1:3], result.err) == (["1\t1.000000\ta b", "2\t1.000000\tc d"], "")


def test_a_quote_or_a_semicolon_may_be_part_of_a_word():
    assert coherence('"a" b;\n', text='"a" b;\n').lines[1] == '1\t1.000000\t"a" b;'


@pytest.mark.parametrize(
    ("measure", "window", "usual"),
    [("cv", 10, "110"), ("cv", 110, None), ("umass", 10, "document"), ("npmi", 20, None)],
)
def test_a_score_of_an_unusual_window_comes_with_a_warning(measure, window, usual):
    stream = counts("a b\nc d\n", "--boolean", window)
    result = run("coherence", "--measure", measure, "-", write("topics", "a b\n"), stdin=stream)
    assert result.lines[1] == f"1\t{0 if measure == 'umass' else 1:.6f}\ta b"
    assert result.err.endswith(f"pairs --boolean {usual}\n") if usual else not result.err


def test_coherence_refuses_other_input():
    fails("coherence", "-", write("topics", "a b"), stdin=counts("a b\n"), saying="--boolean")
    fails(
        "coherence", "-", write("none", "\n"), stdin=of("a b\n"), saying="none: there is no topic"
    )
    cut = run("subset", "--above", 1, stdin=of("a b\n")).out
    fails("coherence", "-", "topics", stdin=cut, saying="subset")
