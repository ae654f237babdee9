"""encode: unknown words, subsampling and token numbers."""

import gzip
import random
import struct
from collections import Counter
from pathlib import Path

import pytest

from harness import cells, counts, fails, ids, info, native_only, peak_memory, run, sh, write


def shown(stream):
    return run("decode", stdin=stream).lines


def numbers(width, *values):
    return struct.pack(f"<{len(values)}{'H' if width == 'u16' else 'I'}", *values)


@pytest.fixture(scope="module")
def documents():
    """Several blocks of text, with words of 1 to 44 bytes. Those that end in 7 are unknown."""
    draw = random.Random(2)
    words = ["ж" * (number % 21) + str(number) for number in range(5000)]
    lengths = [draw.randrange(1, 30) for _ in range(6000)] + [60_000]
    return [[words[int(5000 ** draw.random()) - 1] for _ in range(length)] for length in lengths]


def text_of(documents):
    return "".join(" ".join(document) + "\n" for document in documents)


def vocabulary_of(documents):
    counts = Counter(word for document in documents for word in document)
    return "".join(f"{word} {n}\n" for word, n in counts.items() if not word.endswith("7"))


@pytest.mark.parametrize(
    ("flags", "wanted", "setting"),
    [
        (["--oov", "drop"], ["a b", "b"], "drop"),
        ([], ["a <gap> b", "<gap>", "<gap> <gap> b <gap>"], "gap"),
    ],
)
def test_an_unknown_word_is_dropped_or_leaves_a_gap(flags, wanted, setting):
    stream = ids("a x b\nx\n\ny z b x", *flags, vocab="a\nb\n")
    assert shown(stream) == wanted
    assert info(stream)["oov"] == setting
    assert "subsample" not in info(stream)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_long_text_comes_back(documents, threads):
    write("vocab.txt", vocabulary_of(documents))
    corpus = write("corpus.txt", text_of(documents))
    gaps = [["<gap>" if word.endswith("7") else word for word in line] for line in documents]
    assert shown(run("encode", "-j", threads, corpus).out) == [*map(" ".join, gaps)]
    kept = [" ".join(word for word in line if word != "<gap>") for line in gaps]
    assert shown(run("encode", "-j", threads, "--oov", "drop", corpus).out) == [*filter(None, kept)]


def test_the_densest_text_fits_its_buffers():
    stream = ids("a\n" * 200_000 + "\r" * 600_000 + "a a", vocab="a\n")
    assert (info(stream)["tokens"], info(stream)["documents"]) == ("200002", "200001")


@native_only
def test_many_files_need_few_descriptors():
    write("vocab.txt", "a\n")
    for number in range(300):
        write(f"part{number}", "a a")
    assert shown(sh("ulimit -n 16; encode -j 4 part*").out) == ["a a"] * 300


def test_a_missing_vocabulary_gives_the_command_that_makes_it():
    fails("encode", write("corpus.txt", "a\n"), saying="vocab -m 5 corpus.txt > vocab.txt")
    fails("encode", "-V", "mine", saying=["mine: ", "vocab -m 5 CORPUS > mine"])


def test_the_vocabulary_may_come_on_standard_input():
    assert shown(run("encode", "-V", "-", write("text", "a b\n"), stdin="b\na\n").out) == ["a b"]


def test_a_vocabulary_of_another_text_is_warned_of():
    write("vocab.txt", "a 5\n")
    assert run("encode", stdin="a\n" * 9 + "fox\n").err == ""
    text = "a\n" * 8 + "fox\n"
    warning = run("encode", stdin=text).err
    for words in ["1 of 9 tokens", "'fox'", "run vocab again"]:
        assert words in warning
    assert run("encode", "-q", stdin=text).err == ""


@pytest.mark.parametrize("vocab", ["a 8\n", "a\nb\n"], ids=["cut", "chosen"])
def test_words_left_out_on_purpose_get_a_warning_only_if_they_are_dropped(vocab):
    write("vocab.txt", vocab)
    text = "a\n" * 8 + "fox\n" * 20
    assert run("encode", stdin=text).err == ""
    assert "far apart" in run("encode", "--oov", "drop", stdin=text).err
    assert "3 of 3 tokens" in run("encode", stdin="A A B\n").err


def test_a_rare_word_does_not_make_neighbours_of_the_words_round_it():
    text = "the x of the y of\n"
    vocab = run("vocab", "-m", 2, stdin=text).out
    assert cells(counts(text, "--left", 0, "--right", 1, vocab=vocab)) == {("of", "the"): 1}


@pytest.mark.parametrize("flags", ["-m 2 -V vocab.txt", "-n 5 --from u16 --size 9", "-x - -"])
def test_finding_the_words_is_at_odds_with_other_labels(flags):
    fails("encode", *flags.split(), status=2)


def test_finding_the_words_reads_no_vocabulary_and_warns_of_no_unknown_word():
    write("vocab.txt", "not even a vocabulary\n")
    result = run("encode", "-m", 2, stdin="a b c a\nd e\n")
    assert (shown(result.out), result.err) == (["a <gap> <gap> a", "<gap> <gap>"], "")


def test_too_small_a_budget_for_finding_words_is_refused():
    fails("encode", "-m", 1, "-S", "1K", saying="give at least -S")


@native_only
def test_millions_of_different_tokens_stay_within_the_budget():
    sh("{ seq 3000000; seq 20; seq 20; } > text")
    peak = peak_memory("encode", "-m", 3, "-S", "4M", "-T", ".", "text", "-o", "ids")
    assert peak < (4 + 64) * 2**20
    assert info(Path("ids").read_bytes())["rows"] == "20"


def test_verbose_gives_the_totals():
    write("vocab.txt", "a\n")
    assert "4 tokens, 1 unknown" in run("encode", "-v", stdin="a a\r\n\nb a").err


def test_subsampling_keeps_a_word_by_the_root_of_its_frequency():
    # With T = 0.01, frequencies of 0.64, 0.16 and 0.01 give chances of 1/8, 1/4 and 1.
    vocab = "a 64\nb 16\nc 1\nd 19\nz 0\n"
    stream = ids("a b c z\n" * 40_000, "--subsample", 0.01, vocab=vocab)
    kept = Counter(" ".join(shown(stream)).split())
    assert kept["c"] == kept["z"] == 40_000
    assert kept["a"] == pytest.approx(5000, abs=300)  # the deviation is 66
    assert kept["b"] == pytest.approx(10_000, abs=400)  # and 87
    assert shown(stream).count("a b c z") == pytest.approx(1250, abs=160)  # and 35


@pytest.mark.parametrize(
    ("flags", "wanted", "subsampled"),
    [
        ("", "b <gap>", "drop"),
        ("--oov drop", "b", "drop"),
        ("--oov gap", "<gap> b <gap> <gap>", "gap"),
        ("--subsampled gap", "<gap> b <gap> <gap>", "gap"),
        ("--oov drop --subsampled gap", "<gap> b <gap>", "gap"),
        ("--oov gap --subsampled drop", "b <gap>", "drop"),
    ],
)
def test_a_token_that_is_not_kept_is_dropped_or_leaves_a_gap(flags, wanted, subsampled):
    stream = ids("a b x a\n", "--subsample", "1e-18", *flags.split(), vocab=f"a {10**18}\nb 0\n")
    assert shown(stream) == [wanted]
    assert float(info(stream)["subsample"]) == 1e-18
    assert info(stream)["subsampled"] == subsampled


def test_draws_depend_on_the_seed_and_not_on_how_the_text_arrives(documents):
    write("vocab.txt", vocabulary_of(documents))
    text = text_of(documents)

    def sample(*args, **options):
        return shown(run("encode", "--subsample", 1e-3, *args, **options).out)

    wanted = sample("-j", 1, write("plain", text))
    assert sample("-j", 4, "--seed", 0, "plain") == wanted
    assert sample("-j", 3, stdin=text.replace("\n", " \r\n")) == wanted
    assert sample(write("packed", gzip.compress(text.encode("utf-16"), 1))) == wanted
    assert sample("--seed", 1, "plain") != wanted

    twice = sample("-j", 1, "plain", "plain")
    assert twice[: len(wanted)] == wanted != twice[len(wanted) :]
    assert sorted(sample("-j", 4, "packed", "packed")) == sorted(twice)


def test_the_seed_is_not_in_the_stream():
    assert ids("a\n", "--subsample", 1, "--seed", 7) == ids("a\n", "--subsample", 1)


def test_subsampling_needs_counts():
    write("vocab.txt", "a 1\nb\n")
    fails("encode", "--subsample", 0.1, saying=["line 2", "--subsample"])


@pytest.mark.parametrize("width", ["u16", "u32"])
@pytest.mark.parametrize("eos", [1, 65535])
def test_a_number_is_a_line_of_the_vocabulary(width, eos):
    data = numbers(width, 0, 2, eos, eos, 2, 0)
    stream = ids(data, "--from", width, "--eos", eos, vocab="red\n</s>\nfox\n")
    assert shown(stream) == ["red fox", "fox red"]


def test_size_labels_numbers_as_themselves_and_a_file_ends_a_document():
    write("one", numbers("u32", 69_999, 0))
    write("two", numbers("u32", 2**32 - 1, 7))
    flags = ["--from", "u32", "--size", 70_000, "--eos", 2**32 - 1]
    listed = write("list", f"{write('empty', '')}\none\ntwo\n")
    stream = run("encode", *flags, "one", "--files-from", listed).out
    assert shown(stream) == ["69999 0", "69999 0", "7"]
    assert info(stream)["rows"] == "70000"


def test_numbers_are_never_taken_for_gzip():
    data = gzip.compress(b"red fox", mtime=0)[:10]
    stream = run("encode", "--from", "u16", "--size", 65536, stdin=data).out
    assert shown(stream) == [" ".join(map(str, struct.unpack("<5H", data)))]


@pytest.mark.parametrize("count", [2**18, 2**19 + 5])
def test_numbers_are_subsampled_as_their_text_is(count):
    values = random.Random(count).choices(range(4), [50, 20, 5, 1], k=count)
    text = " ".join("abc\n"[value] for value in values)
    options = {"vocab": "a 50\nb 20\nc 5\n"}
    wanted = shown(ids(text, "--subsample", 0.1, **options))
    flags = ["--subsample", 0.1, "--from", "u16", "--eos", 3, "-j", 3]
    assert shown(ids(numbers("u16", *values), *flags, **options)) == wanted


@pytest.mark.parametrize(
    ("data", "saying"),
    [
        (numbers("u32", 1, 3, 4), ["number 3 at byte 4", "--eos"]),
        (numbers("u32", 2**32 - 1), ["number 4294967295 at byte 0"]),
        (
            bytes(2**21) + numbers("u32", 8) + bytes(2**20) + numbers("u32", 9),
            ["8 at byte 2097152"],
        ),
        (bytes(6), ["6 bytes", "--from"]),
    ],
    ids=["range", "highest", "first of two", "cut"],
)
def test_bad_numbers_are_named_and_leave_no_whole_stream(data, saying):
    result = fails("encode", "--from", "u32", "--size", 3, write("data", data), saying=saying)
    fails("decode", "--check", stdin=result.out)


@pytest.mark.parametrize(
    "flags",
    [
        "--oov keep",
        "--subsample 0",
        "--subsample nan",
        "--seed -1",
        "--from u8",
        "--eos 0",
        "--size 5",
        "--from u16 --size 0",
        "--from u16 --size 5 -V vocab.txt",
        "--from u16 --size 5 --subsample 0.1",
        "-V -",
    ],
)
def test_wrong_usage(flags):
    fails("encode", *flags.split(), status=2)


@pytest.mark.parametrize("flags", ["-V /dev/stdin", "-V /dev/fd/0 -", "-V - /dev/stdin"])
def test_the_vocabulary_cannot_share_standard_input_by_another_name(flags):
    fails("encode", *flags.split(), stdin="red 1\n", status=2, saying="standard input")


def test_spare_is_a_least_threshold_in_tokens():
    text = "a " * 900 + "b " * 100

    def kept(*flags):
        return run("decode", stdin=run("encode", "-m", 1, *flags, stdin=text).out).text

    spared = kept("--subsample", 0.001, "--spare", 100)
    assert spared.count("b") == 100 and 250 < spared.count("a") < 350
    assert kept("--subsample", 0.5, "--spare", 100) == kept("--subsample", 0.5)
    fails("encode", "-m", 1, "--spare", 100, status=2, saying="--subsample")


def test_a_least_count_that_no_word_reaches_gets_a_warning():
    assert "occurs 3 times; lower -m" in run("encode", "-m", 3, stdin="a b a").err
    assert run("encode", "-m", 2, stdin="a b a").err == ""
