"""vocab: order, the flags that choose words, merging, extending and spilling."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

from harness import fails, native_only, run, sh, write

TEXT = "d c b a\nc b a\nb a e\na\n"


def listing(counts):
    """The vocabulary of a Counter of bytes."""
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return b"".join(b"%s %d\n" % item for item in ranked)


def spilled(result):
    return int(re.search(r"(\d+) bytes spilled", result.err)[1])


@pytest.fixture(scope="module")
def tokens():
    """More words than a thread's cache holds: short, long, and alike but for their ends."""
    draw = random.Random(1)
    starts = [b"", b"", "слово".encode(), b"http://example.org/a/long/path/", b"\x01" * 22]
    words = [draw.choice(starts) + b"%x" % number for number in range(90_000)]
    words += [b"y" * size for size in range(1, 1000, 7)]
    chosen = words + [words[int(len(words) ** draw.random()) - 1] for _ in range(150_000)]
    draw.shuffle(chosen)
    return chosen


@pytest.mark.parametrize(
    ("flags", "wanted"),
    [
        ("", "a 4,b 3,c 2,d 1,e 1"),
        ("-m 2", "a 4,b 3,c 2"),
        ("-m 5", ""),
        ("-n 4", "a 4,b 3,c 2,d 1"),
        ("-n 0", ""),
        ("--min-count 3 --max-words 4", "a 4,b 3"),
        ("-x stop.txt", "a 4,c 2,e 1"),
        ("--exclude stop.txt -n 2", "a 4,c 2"),
    ],
)
def test_flags_choose_the_words(flags, wanted):
    write("stop.txt", "b\nd\nz\n")
    assert ",".join(run("vocab", *flags.split(), stdin=TEXT).lines) == wanted


@pytest.mark.parametrize("text", ["", "\n\n", " \t "])
def test_no_tokens_give_an_empty_vocabulary(text):
    assert run("vocab", stdin=text).out == b""


def test_ties_go_in_unsigned_byte_order():
    words = ["Z", "a", "abcdefgh", "abcdefgh\x01", "abcdefghi", "b", "é"]
    assert run("vocab", stdin=" ".join(reversed(words))).lines == [f"{word} 1" for word in words]


def test_words_of_every_length_stay_apart():
    counts = Counter(
        {b"x" * size + end: size % 3 + 1 for size in range(999) for end in (b"x", b"y")}
    )
    assert run("vocab", stdin=b" ".join(counts.elements())).out == listing(counts)


@pytest.mark.parametrize("threads", [1, 5])
@pytest.mark.parametrize("memory", ["256K", "4T"])
def test_counts_are_exact_in_any_memory(tokens, memory, threads):
    corpus = write("corpus.txt", b" ".join(tokens))
    result = run("vocab", "-v", "-S", memory, "-j", threads, "-T", ".", corpus)
    assert result.out == listing(Counter(tokens))
    assert (spilled(result) > 0) == (memory == "256K")
    assert [path.name for path in Path().iterdir()] == [corpus]


def test_flags_apply_to_totals_and_not_to_what_was_spilled(tokens):
    counts = Counter(tokens)
    stop = dict(counts.most_common(20)[::2])
    kept = Counter({word: n for word, n in counts.items() if n >= 3 and word not in stop})
    flags = ["-S", "256K", "-m", 3, "-x", write("stop.txt", b"\n".join(stop))]
    text = b"\n".join(tokens)
    assert run("vocab", *flags, stdin=text).out == listing(kept)
    first = run("vocab", *flags, "-n", 5000, stdin=text).out
    assert first.splitlines() == listing(kept).splitlines()[:5000]


@native_only
def test_spills_need_few_descriptors(tokens):
    write("corpus.txt", b" ".join(tokens))
    assert sh("ulimit -n 16; vocab -S 256K -j 16 corpus.txt").out == listing(Counter(tokens))


def test_a_spill_names_a_folder_that_it_cannot_use(tokens):
    fails("vocab", "-S", "256K", "-T", "absent", stdin=b" ".join(tokens), saying="absent")


def test_merge_adds_counts_before_the_flags_apply():
    write("one", "a 2\nb 3\nc 1\n")
    write("two", "c 2\r\n\r\nd\t1\r\na 5000000000\r\n")
    assert run("vocab", "--merge", "one", "two").text == "a 5000000002\nb 3\nc 3\nd 1\n"
    flags = ["--merge", "-m", 3, "-x", write("stop", "b"), "--files-from", write("list", "two\n")]
    assert run("vocab", *flags, "-", stdin="c 1\nb 7\n").text == "a 5000000000\nc 3\n"


def test_merged_shards_are_the_whole_in_little_memory(tokens):
    shards = [write(f"shard{i}", listing(Counter(tokens[i::3]))) for i in range(3)]
    assert run("vocab", "--merge", "-S", "256K", "-j", 3, *shards).out == listing(Counter(tokens))


@pytest.mark.parametrize(
    ("second", "saying"),
    [
        ("b 1\nc\n", ["two: line 2", "--merge"]),
        ("b 1\nb 1\n", ["two: line 2", "'b'"]),
        (f"a {2**64 - 1}\n", ["'a'", "64 bits"]),
    ],
)
def test_merge_refuses_what_it_cannot_add(second, saying):
    result = fails("vocab", "--merge", write("one", "a 1\n"), write("two", second), saying=saying)
    assert result.out == b""


def test_merge_looks_for_every_input_before_it_reads_one():
    fails("vocab", "--merge", write("bad", "a\n"), "absent", saying="absent")


@pytest.mark.parametrize(
    ("flags", "new"),
    [
        ("", ["a 4", "c 2", "d 1"]),
        ("-m 2", ["a 4", "c 2"]),
        ("-m 100", []),
        ("-n 4", ["a 4"]),
        ("-n 1", []),
        ("-x stop.txt", ["c 2", "d 1"]),
    ],
)
def test_extend_keeps_old_words_in_their_places(flags, new):
    write("stop.txt", "a\nb\n")
    result = run("vocab", "--extend", write("old", "z 7\ne\nb 10\n"), *flags.split(), stdin=TEXT)
    assert result.lines == ["z 7", "e 1", "b 13", *new]


def test_extend_can_merge_into_its_own_file():
    write("old", "b 1\na 1\n")
    run("vocab", "--merge", "--extend", "old", "-o", "old", write("new", "c 9\na 2\n"))
    assert Path("old").read_text() == "b 1\na 3\nc 9\n"


def test_extend_in_little_memory(tokens):
    half = len(tokens) // 2
    old, whole = Counter(tokens[:half]), Counter(tokens)
    write("old", b"".join(b"%s %d\n" % item for item in old.items()))
    grown = b"".join(b"%s %d\n" % (word, whole[word]) for word in old)
    new = Counter({word: n for word, n in whole.items() if word not in old})
    result = run("vocab", "--extend", "old", "-S", "256K", stdin=b" ".join(tokens[half:]))
    assert result.out == grown + listing(new)


@pytest.mark.parametrize(
    "flags",
    [
        "-m -1",
        "-m 5x",
        "-n",
        "-x a -x b",
        "-x -",
        "--extend a --extend b",
        "--extend - -x - file",
        "--merge=1",
    ],
)
def test_wrong_usage(flags):
    fails("vocab", *flags.split(), status=2)
