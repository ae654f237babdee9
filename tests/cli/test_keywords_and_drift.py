"""keywords and drift find what differs between two texts, and seldom find what does not."""

import functools
import math
import random
from pathlib import Path

import pytest

from harness import BUILD, fails, need_simd, run, sh, write

both_programs = pytest.mark.parametrize("program", [["keywords"], ["drift", "vectors"]], ids=str)


def rows(*args, **options):
    heading, *lines = (line.split("\t") for line in run(*args, **options).lines)
    return [dict(zip(heading, line)) for line in lines]


def words(*args):
    return [row["word"] for row in rows(*args)]


def write_documents(name, documents):
    return write(name, "".join(" ".join(tokens) + "\n" for tokens in documents))


def write_vectors(text):
    run("tally", "--from", "word2vec", "-o", "vectors", stdin=text)


@functools.cache
def bursty_corpus():
    """Documents with topics and repeats, and random vectors for their 2,000 commonest words."""
    text = run(BUILD / "bench/gencorpus", "4e5").text
    known = [line.split()[0] for line in run("vocab", "-n", 2000, stdin=text).lines]
    draw = random.Random(1)
    vectors = (" ".join([word, *(f"{draw.gauss(0, 1):.2f}" for _ in range(20))]) for word in known)
    return [line.split() for line in text.splitlines()], known, "\n".join(vectors)


def random_halves():
    documents, known, vectors = bursty_corpus()
    documents = random.Random(1).sample(documents, len(documents))
    write_vectors(vectors)
    return write_documents("a", documents[::2]), documents[1::2], known


def short_halves():
    first, second, _ = random_halves()
    return write_documents(first, second[:40]), "--against", write_documents("b", second[40:80])


@pytest.fixture
def small_sides():
    write("a", "tea cup tea pot the\n" * 6)
    write("b", "tea leaf the the the\n" * 6)
    write_vectors("tea 1 0\ncup 0 1\npot 1 1\nleaf -1 0\n")


def test_keywords_gives_the_figures_worked_out_by_hand(small_sides):
    """Each of 12 samples has 5 tokens, and no word varies more than chance would make it. So the
    llr of cup is 2 * 6 ln 2, and that of tea is 2 * (12 ln (12/9) + 6 ln (6/9))."""
    assert run("keywords", "a", "--against", "b").lines == [
        "word\ta\tb\tlogratio\tllr\tp\tq",
        "cup\t6\t0\t3.58\t8.32\t0.0039\t0.0065",
        "pot\t6\t0\t3.58\t8.32\t0.0039\t0.0065",
        "tea\t12\t6\t1.00\t2.04\t0.15\t0.15",
        "the\t6\t18\t-1.58\t-6.28\t0.012\t0.015",
        "leaf\t0\t6\t-3.58\t-8.32\t0.0039\t0.0065",
    ]


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ("llr", "cup leaf"),
        ("logratio", "cup leaf"),
        ("a", "tea the"),
        ("b", "the tea"),
        ("p", "cup leaf"),
        ("q", "cup leaf"),
    ],
)
def test_keywords_lists_the_strongest_of_each_side_by_any_column(small_sides, column, expected):
    assert (
        words("keywords", "a", "--against", "b", "--top", 1, "--sort", column) == expected.split()
    )


def test_a_word_in_one_burst_is_no_keyword():
    write("a", "steady x x x x\n" * 40 + "burst " * 40)
    write("b", "x x x x x\n" * 48)
    found = {row["word"]: row for row in rows("keywords", "a", "--against", "b")}
    assert found["steady"]["logratio"] == found["burst"]["logratio"]
    assert float(found["steady"]["p"]) < 1e-6 and float(found["burst"]["p"]) > 0.1


@pytest.mark.parametrize("program", [["keywords", "-n", 2000], ["drift", "vectors"]], ids=str)
def test_on_random_halves_one_word_in_twenty_has_a_p_below_5_percent(program):
    first, second, _ = random_halves()
    found = rows(*program, first, "--against", write_documents("b", second), "--top", 2000)
    assert len(found) > 1500
    assert 0.03 < sum(float(row["p"]) < 0.05 for row in found) / len(found) < 0.07
    assert min(float(row["q"]) for row in found) > 0.05


def test_keywords_finds_planted_words_where_the_plain_test_finds_hundreds():
    first, second, known = random_halves()
    planted = known[50:55]
    write_documents("b", ([*tokens, *planted] for tokens in second))
    found = rows("keywords", first, "--against", "b", "-n", 2000, "--top", 2000)
    assert {row["word"] for row in found if float(row["q"]) < 0.01} == set(planted)
    assert {row["word"] for row in found[-5:]} == set(planted)

    sizes = [len(Path(name).read_text().split()) for name in "ab"]

    def plain_g2(counts):
        expected = [sum(counts) * size / sum(sizes) for size in sizes]
        return 2 * sum(n * math.log(n / e) for n, e in zip(counts, expected) if n)

    assert sum(plain_g2([int(row["a"]), int(row["b"])]) > 3.84 for row in found) > 400


def test_drift_finds_planted_contexts_and_names_them():
    first, second, known = random_halves()
    planted = {known[100 + i]: [known[1500 + i], known[100 + i], known[1600 + i]] for i in range(5)}
    changed = ([new for word in tokens for new in planted.get(word, [word])] for tokens in second)
    args = "drift", "vectors", first, "--against", write_documents("b", changed), "--top", 20
    found = {row["word"]: row for row in rows(*args)}
    for word, (left, _, right) in planted.items():
        assert float(found[word]["q"]) < 0.001
        assert set(found[word]["contexts_b"].split()[:2]) == {left, right}


def test_vectors_of_one_side_alone_get_a_warning(small_sides):
    write("b", "tea leaf the the the cup cup\n" * 6)
    for texts, saying in ("a", "the first side alone"), ("b", "the second side alone"), ("a b", ""):
        sh(f"encode -m 1 {texts} | pairs --device cpu | kmerge | svd --device cpu -k 2 > vectors")
        warned = run("drift", "vectors", "a", "--against", "b").err
        assert saying in warned and bool(saying) == bool(warned)


@pytest.mark.parametrize("column", ["low", "effect", "a", "b", "p", "q"])
def test_drift_sorts_by_any_column(column):
    args = "drift", "vectors", *short_halves(), "--sort", column
    found = rows(*args, "--top", 2000)
    values = [float(row[column]) for row in found]
    assert values == sorted(values, reverse=column not in "pq")
    assert rows(*args) == found[:50]


def test_drift_takes_the_most_samples(small_sides):
    draw = random.Random(1)
    for name in "ab":
        write_documents(name, (draw.choices(["tea", "cup", "pot"], k=30) for _ in range(300)))
    found = rows("drift", "vectors", "a", "--against", "b", "--samples", 256)
    assert len(found) == 3 and min(float(row["q"]) for row in found) > 0.01


def test_a_much_shorter_side_gets_fewer_samples(small_sides):
    write_documents("long", [["tea", "cup"]] * 800)
    write_documents("short", [["tea", "cup"]] * 100)
    said = run("drift", "-v", "vectors", "short", "--against", "long").err
    assert "its 8 samples" in said and "its 32 samples" in said and "warning" not in said


def test_samples_of_very_different_lengths_get_a_warning(small_sides):
    args = "drift", "vectors", "a", "--against", *["b"] * 32
    assert "the second side's samples are 5 times as long" in run(*args).err
    assert run(*args, "--samples", 256).err == ""


@pytest.mark.parametrize("level", ["none", "avx2", "avx512"])
def test_drift_gives_the_bytes_of_one_portable_thread(level):
    env = need_simd(level)
    args = "drift", "vectors", *short_halves(), "--top", 300
    assert run(*args, "-j", 40, env=env).out == run(*args, "-j", 1, env=need_simd("none")).out


@both_programs
def test_a_text_does_not_differ_from_itself(small_sides, program):
    found = rows(*program, "a", "--against", "a")
    assert found and {float(row[column]) for row in found for column in "pq"} == {1}
    assert {row.get("contexts_a", "") + row.get("contexts_b", "") for row in found} == {""}


@both_programs
@pytest.mark.parametrize(
    ("args", "saying"),
    [
        ("few --against b", "the first side has only 4 documents with words, and at least 5"),
        ("a --against long", "the second side has only 1 document with words"),
        ("a --against empty", "the second side has no words"),
        ("--by-file a a a a empty --against b", "only 4 files with words"),
        ("a --against --files-from empty", "empty: it names no files"),
        ("a --against absent", "absent: "),
    ],
)
def test_too_few_samples_is_a_failure_that_says_why(small_sides, program, args, saying):
    write("few", "tea cup\n\n \n" * 4)
    write("long", "tea cup " * 100_000)
    write("empty", "")
    assert fails(*program, *args.split(), saying=saying).out == b""


@both_programs
@pytest.mark.parametrize(
    ("args", "saying"),
    [
        ("a b", "with --against between them"),
        ("a --against", "name the second text"),
        ("a --against b --against b", "only two sides"),
        ("--against -", "standard input can be read only once"),
        ("a --against b --samples 4", "from 5 to 256"),
        ("a --against b --samples 257", "from 5 to 256"),
        ("a --against b --sort size", "--sort needs"),
    ],
)
def test_wrong_usage(small_sides, program, args, saying):
    fails(*program, *args.split(), status=2, saying=saying)


@both_programs
def test_a_side_may_be_a_list_a_pipe_or_in_another_encoding(small_sides, program):
    expected = run(*program, "a", "a", "--against", "b").out
    write("names", "a\n")
    write("b16", Path("b").read_text().encode("utf-16le"))
    write("a16", Path("a").read_text().encode("utf-16le"))
    for sides in (
        "a --files-from names --against --files-from <(echo b)",
        "< <(cat a a) --against <(cat b)",
        "--encoding utf-16le a16 a16 --against b16",
    ):
        assert sh(f"{' '.join(program)} {sides}").out == expected


def test_a_table_without_words_gets_a_warning(small_sides):
    write_vectors("coffee 1 0\n")
    for program in ["keywords", "-m", 100], ["drift", "vectors"]:
        result = run(*program, "a", "--against", "b")
        assert len(result.lines) == 1 and "warning: no word" in result.err


@both_programs
def test_a_text_that_passes_the_budget_waits_in_a_temporary_file(small_sides, program):
    draw = random.Random(1)
    for name in "ab":
        write_documents(name, (draw.choices(["tea", "cup", "pot"], k=50) for _ in range(100)))
    args = *program, *["a"] * 50, "--against", *["b"] * 50, "-v"
    usual, small = run(*args), run(*args, "-S", "256K", "-T", ".")
    assert " 0 bytes spilled" in usual.err and " 0 bytes spilled" not in small.err
    assert small.out == usual.out
