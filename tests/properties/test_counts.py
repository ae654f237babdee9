"""Random corpora and options, from text to counts, against the naive reference."""

import math
import struct

import pytest

import drawing
import naive
from drawing import assert_counts, resources, seeds, threads, write_vocabulary
from harness import info, run, write


def decoded_documents(ids):
    lines = run("decode", stdin=ids).lines
    return [[None if token == "<gap>" else token for token in line.split(" ")] for line in lines]


@seeds(25)
def test_vocabulary(draw):
    lines = drawing.corpus(draw, draw.choice([0, 10, 500, 30_000]))
    text = "".join(lines)
    least, most = draw.choice([1, 1, 2, 5]), draw.choice([1, 6, 250, 10**6])
    stop_list = [word for word in naive.vocabulary(text) if draw.random() < 0.1]
    cut = draw.randint(0, len(lines))
    files = [write("a", "".join(lines[:cut]).rstrip()), write("b", "".join(lines[cut:]))]
    flags = [
        "-m",
        least,
        "-n",
        most,
        "-x",
        write("stop", "\n".join(stop_list)),
        *resources(draw, "vocab"),
    ]

    expected = naive.vocabulary(text, least, most, set(stop_list))
    lines = [f"{word} {count}" for word, count in expected.items()]
    assert run("vocab", *flags, *files).lines == lines
    assert run("vocab", *flags, stdin=text).lines == lines


@seeds(80)
def test_counts(draw):
    window, flags = drawing.window(draw)
    tokens = drawing.tokens_for(draw, window)
    text = "".join(drawing.corpus(draw, tokens))
    words = naive.vocabulary(text, draw.choice([1, 1, 2]), draw.choice([None, None, 5, 200]))
    if draw.random() < 0.3:  # ids need not go by frequency
        words = dict(draw.sample(list(words.items()), len(words)))
    write_vocabulary(words)
    oov = draw.choice(["drop", "gap"])

    ids = run("encode", "--oov", oov, *threads(draw), stdin=text).out
    counts = run(
        "kmerge", *resources(draw, "kmerge"), stdin=drawing.pairs(draw, ids, flags, tokens)
    ).out

    expected = naive.count(naive.encode(text, words, oov), words, window)
    assert_counts(counts, expected)
    for side, labels, to in [(0, words, "row-sums"), (1, window.columns(words), "column-sums")]:
        sums = naive.margin(expected, side)
        found = dict(line.split("\t") for line in run("decode", "--to", to, stdin=counts).lines)
        assert list(found) == list(labels)
        for label, value in found.items():
            assert math.isclose(float(value), sums.get(label, 0), rel_tol=1e-15)

    plain_runs = run("pairs", "--device", "cpu", "-j", 1, *flags, stdin=ids).out
    assert counts == run("kmerge", "-j", 1, stdin=plain_runs).out


@pytest.mark.parametrize("segment", [1, 2, 3, 4, 7])
def test_a_window_may_be_wider_than_several_segments(segment):
    text = "a b c a d e b ? a f\n\nc\nb a ? ? c d e f a b c\n"
    words = naive.vocabulary(text, exclude={"?"})
    write_vocabulary(words)
    ids = run("encode", "--oov", "gap", stdin=text).out
    for left in (6, 2):
        flags = ["-w", 6, "--left", left, "--weight", "harmonic"]
        runs = run("pairs", *flags, stdin=ids, env={"COOC_SEGMENT": segment}).out
        window = naive.Window(left, 6, "harmonic")
        expected = naive.count(naive.encode(text, words, "gap"), words, window)
        assert_counts(run("kmerge", stdin=runs).out, expected)


@seeds(3)
def test_rows_longer_than_a_frame_and_ids_wider_than_16_bits(draw):
    rare = [f"w{number}" for number in range(draw.randint(66_000, 70_000))]
    text = " the ".join(draw.sample(rare, 20_000)) + "\n"
    words = dict.fromkeys(draw.sample(["the", *rare], len(rare) + 1), 1)
    write_vocabulary(words)
    window = naive.Window(draw.choice([1, 2]), 2, draw.choice(["flat", "harmonic"]))
    flags = ["-w", 2, "--left", window.left, "--weight", window.weight, *threads(draw)]

    ids = run("encode", *threads(draw), stdin=text).out
    runs = run("pairs", *flags, stdin=ids, env={"COOC_SEGMENT": draw.choice([9000, 50_000])}).out
    counts = run("kmerge", *threads(draw), stdin=runs).out
    assert_counts(counts, naive.count(naive.encode(text, words), words, window))


@seeds(15)
def test_subsampled_counts_are_those_of_the_tokens_kept(draw):
    window, flags = drawing.window(draw)
    tokens = drawing.tokens_for(draw, window)
    text = "".join(drawing.corpus(draw, tokens))
    words = naive.vocabulary(text, max_words=draw.choice([None, 20]))
    write_vocabulary(words)
    threshold = draw.choice([0.1, 0.01, 0.0001])
    oov, fate = draw.choice(["drop", "gap"]), draw.choice(["drop", "gap"])
    encode = ["--subsample", threshold, "--seed", draw.getrandbits(32), "--oov", oov]
    encode += ["--subsampled", fate]

    ids = run("encode", *encode, *threads(draw), stdin=text).out
    kept = decoded_documents(ids)
    assert kept == decoded_documents(run("encode", *encode, "-j", 1, write("text", text)).out)

    survivors = [token for document in kept for token in document if token is not None]
    originals = iter(text.split())
    assert all(token in originals for token in survivors)  # a subsequence
    total = sum(words.values())
    odds = {word: min(1, math.sqrt(threshold * total / count)) for word, count in words.items()}
    mean = sum(count * odds[word] for word, count in words.items())
    variance = sum(count * odds[word] * (1 - odds[word]) for word, count in words.items())
    assert abs(len(survivors) - mean) <= 5 * math.sqrt(variance) + 1

    counts = run("kmerge", stdin=drawing.pairs(draw, ids, flags, tokens)).out
    assert_counts(counts, naive.count(kept, words, window))


@seeds(10)
def test_token_numbers_count_as_their_text_does(draw):
    window, flags = drawing.window(draw)
    tokens = drawing.tokens_for(draw, window)
    size = draw.choice([1, 9, 300])
    words = [str(number) for number in range(size)]
    documents = naive.documents("".join(drawing.corpus(draw, tokens, words)))
    kind, code = draw.choice([("u16", "H"), ("u32", "I")])
    eos = draw.choice([size, 65535])
    numbers = [int(token) for document in documents for token in [*document, eos]]

    encode = ["--from", kind, "--size", size, "--eos", eos, *threads(draw)]
    ids = run("encode", *encode, stdin=struct.pack(f"<{len(numbers)}{code}", *numbers)).out
    counts = run("kmerge", stdin=drawing.pairs(draw, ids, flags, tokens)).out
    assert_counts(counts, naive.count(documents, words, window))


@seeds(12)
def test_counts_come_back_through_text_and_tally(draw):
    window, flags = drawing.window(draw)
    text = "".join(drawing.corpus(draw, drawing.tokens_for(draw, window)))
    words = naive.vocabulary(text)
    write_vocabulary(words)
    runs = run("pairs", *flags, stdin=run("encode", stdin=text).out).out
    contexts = write("contexts.txt", "".join(f"{label}\n" for label in window.columns(words)))
    lines = run("decode", stdin=runs).lines
    draw.shuffle(lines)

    tally = ["--context-vocab", contexts, "--denominator", info(runs)["denominator"]]
    runs = run("tally", *tally, *resources(draw, "tally"), stdin="\n".join(lines)).out
    expected = naive.count(naive.encode(text, words), words, window)
    assert_counts(run("kmerge", *resources(draw, "kmerge"), stdin=runs).out, expected)
