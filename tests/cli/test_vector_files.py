"""Vectors out through decode and in through tally, and to and from gensim."""

import gzip
import struct

import pytest

from arrays import labels, vector_array, vectors_from
from harness import counts, fails, info, need_module, run, write

TEXT = "a 1 -2.5\nb 0.1 3e-20\n"
TABLE = "a\t1\t-2.5\nb\t0.1\t3e-20\n"
A, B = struct.pack("<2f", 1, -2.5), struct.pack("<2f", 0.1, 3e-20)
BINARY = b"2 2\na " + A + b"\nb " + B + b"\n"


def tally(content, kind="word2vec"):
    return run("tally", "--from", kind, write("input", content))


def table(result):
    return run("decode", stdin=result.out).text


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("word2vec", f"2 2\n{TEXT}".encode()),
        ("word2vec-binary", BINARY),
        ("glove", TEXT.encode()),
        ("rows", b"a\nb\n"),
    ],
)
def test_each_format(kind, expected):
    assert run("decode", "--to", kind, stdin=tally(TEXT).out).out == expected


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TABLE,
        f"2 2\n{TEXT}",
        f"2 2\n{TEXT}".replace("\n", " \n"),
        f"\ufeff2 2\n{TEXT}".replace("\n", "\r\n"),
        f"\n{TEXT}\n\n",
        TEXT.rstrip(),
        TEXT.encode("utf-16"),
        gzip.compress(TEXT.encode()),
    ],
    ids=range(9),
)
def test_text_as_it_is_saved(text):
    assert table(tally(text)) == TABLE


@pytest.mark.parametrize(
    "content", [BINARY, b"2 2\na " + A + b"b " + B, gzip.compress(BINARY)], ids=range(3)
)
def test_binary_as_it_is_saved(content):
    assert table(tally(content, "word2vec-binary")) == TABLE


def test_a_no_break_space_is_part_of_a_word():
    assert table(tally("a\xa0b 1 2\n")) == "a\xa0b\t1\t2\n"


@pytest.mark.parametrize("word", [" ", ". . .", "new york", "route 66"])
@pytest.mark.parametrize(("heading", "place"), [("3 2\n", 0), ("", 1), ("", 2)])
def test_a_word_with_a_space_is_left_out_and_named(word, heading, place):
    lines = TEXT.splitlines(keepends=True)
    lines.insert(place, f"{word} 0.5 7.5\n")
    result = tally(heading + "".join(lines))
    assert table(result) == TABLE
    assert f"a space, the first on line {place + 1 + bool(heading)};" in result.err


def test_gloves_heading_does_not_count_its_unknown_word():
    assert table(tally(f"2 2\n{TEXT}<unk> 1 2\n")) == f"{TABLE}<unk>\t1\t2\n"


def test_the_first_vector_of_a_repeated_word_stands():
    result = tally(f"{TEXT}a 7 7\n")
    assert table(result) == TABLE
    assert "such as 'a'" in result.err


@pytest.mark.parametrize(
    ("kind", "content", "saying"),
    [
        ("word2vec", f"3 2\n{TEXT}", "line 1 promises 3 words"),
        ("word2vec", f"1 2\n{TEXT}", "line 3: the heading promises only 1"),
        ("word2vec", f"2 2\n{TEXT}".replace(" 0.1", ""), "line 3: 'b' has 1 value"),
        ("word2vec", f"{TEXT}c 1 nan\n", "line 3: the value 'nan'"),
        ("word2vec", f"{TEXT}c 1 1e39\n", "line 3: the value '1e39'"),
        ("word2vec", f"{TEXT}c 1,5 2\n", "decimal points"),
        ("word2vec", f"{TEXT}c 1 2 3\n", "line 3: 'c' has 3 values"),
        ("word2vec", "", "no vectors"),
        ("word2vec", BINARY, "word2vec-binary"),
        ("word2vec-binary", BINARY[:-3], "vector 2 of 2"),
        ("word2vec-binary", BINARY + b"c", "more follows"),
        ("word2vec-binary", BINARY.replace(B, b"\xff" * 8), "'b' has a value that is not finite"),
        ("word2vec-binary", TEXT, "--from word2vec"),
    ],
    ids=range(13),
)
def test_bad_input_is_named(kind, content, saying):
    result = fails("tally", "--from", kind, write("input", content), saying=["input: ", saying])
    assert result.out == b""


@pytest.mark.parametrize("kind", ["word2vec", "word2vec-binary"])
def test_floats_of_any_size_read_back_exactly_through_many_frames(kind):
    np = need_module("numpy")
    bits = np.random.default_rng(1).integers(0, 0x7F800000, (900, 300), np.uint32)
    array = bits.view(np.float32) * np.resize(np.float32([1, -1]), 300)
    stream = vectors_from(array)
    assert (vector_array(stream) == array).all()
    saved = run("decode", "--to", kind, stdin=stream).out
    assert run("tally", "--from", kind, "-S", "4M", "-j", 3, stdin=saved).out == stream


def test_a_format_for_another_type_is_refused():
    vectors = tally(TEXT).out
    assert info(vectors).items() >= {"type": "vectors", "dimensions": "2"}.items()
    fails("decode", "--to", "npz", stdin=vectors, saying="--to npy")
    fails("decode", "--to", "singular-values", stdin=vectors, saying="svd")
    fails("decode", "--to", "word2vec", stdin=counts("a b\n"), saying="pmi -p | svd")


@pytest.mark.parametrize("kind", ["word2vec", "word2vec-binary"])
def test_gensim_reads_ours_and_we_read_gensims(kind):
    array = need_module("numpy").random.default_rng(1).normal(size=(200, 20))
    write("vectors", vectors_from(array, [*labels(199), "café"]))
    run("decode", "--to", kind, "-o", "ours", "vectors")
    binary = kind.endswith("binary")
    model = need_module("gensim").models.KeyedVectors.load_word2vec_format("ours", binary=binary)

    for words, question in [
        (["café"], {"positive": ["café"]}),
        (["w1", "--minus", "w2", "--plus", "w3"], {"positive": ["w1", "w3"], "negative": ["w2"]}),
    ]:
        ours = [line.split("\t")[1:] for line in run("nearest", "vectors", *words).lines]
        theirs = model.most_similar(**question)
        assert [(word, pytest.approx(float(cosine), abs=6e-5)) for word, cosine in ours] == theirs

    model.save_word2vec_format("theirs", binary=binary)
    assert table(run("tally", "--from", kind, "theirs")) == run("decode", "vectors").text
