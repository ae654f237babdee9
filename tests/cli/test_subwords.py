"""subwords, against a naive statement of its method."""

import collections
import math
import random

import pytest

from arrays import vector_array, vectors_from
from harness import (
    counts,
    fails,
    info,
    native_only,
    need_module,
    need_simd,
    peak_memory,
    run,
    write,
)

STEMS = "walk", "talk", "jump", "paint", "cook", "banana", "a", "ab"
WORDS = [stem + ending for ending in ("", "s", "ed", "ing") for stem in STEMS] + ["aaaaaaaaa"]
FREQUENCIES = [5 + 3000 // rank**2 for rank in range(1, len(WORDS) + 1)]


def ngrams(word, shortest):
    characters = ("start", *word, "end")
    parts = [characters] if len(characters) <= 64 else [characters[:32], characters[-32:]]
    return [
        part[first : first + length]
        for part in parts
        for first in range(len(part))
        for length in range(shortest, 7)
        if first + length <= len(part)
        and part[first : first + length] not in [("start",), ("end",)]
    ]


def unit(array):
    np = need_module("numpy")
    lengths = np.linalg.norm(array, axis=1, keepdims=True)
    return array / np.where(lengths > 0, lengths, 1)


def reference(words, array, frequencies, added=(), shortest=3):
    np = need_module("numpy")
    result = unit(np.vstack([array, np.zeros((len(added), array.shape[1]))]))
    frequency = np.array([*frequencies, *[0] * len(added)]) * result.any(axis=1)
    families, share = collections.defaultdict(list), np.zeros(len(result))
    for row, word in enumerate([*words, *added]):
        share[row] = len(ngrams(word, shortest)) ** -0.5
        for ngram in dict.fromkeys(ngrams(word, shortest)):
            families[ngram].append(row)

    def size(rows):
        return sum(row < len(words) for row in rows)

    unexplained = result.copy()
    for rows in sorted(families.values(), key=size):
        f, a = frequency[rows], share[rows]
        trust = f / (f + 40)
        vector = (trust * a) @ unexplained[rows] / (trust @ a**2 + 0.4 + 0.03 * size(rows))
        gain = 0.7 + 12 / np.sqrt(f + 1) + 7 * size(rows) / (size(rows) + 250)
        unexplained[rows] -= np.outer(a, vector)
        result[rows] += np.outer(a * gain, vector)
    return unit(result)


def random_array(rows, dimensions=10):
    return need_module("numpy").random.default_rng(1).normal(size=(rows, dimensions))


def vocabulary(words, frequencies):
    return write("vocab", "".join(f"{word} {n}\n" for word, n in zip(words, frequencies)))


def subwords(*args, words=WORDS, array=None, frequencies=FREQUENCIES, **options):
    stream = vectors_from(random_array(len(words)) if array is None else array, words)
    return run("subwords", "-V", vocabulary(words, frequencies), *args, stdin=stream, **options)


def assert_close(stream, expected):
    assert abs(vector_array(stream) - expected).max() < 1e-5


def random_words(count, letters, lengths):
    draw = random.Random(1)
    drawn = ("".join(draw.choices(letters, k=draw.choice(lengths))) for _ in range(count))
    return list(dict.fromkeys(drawn))


def test_two_words_by_hand():
    """Each has 6 n-grams, and they share only <ab. With a frequency of 40, the trust is 1/2."""
    kept = 1 - 1 / 12 / (1 / 12 + 0.43)  # of a residual, by an n-gram that is the word's alone
    gain = 0.7 + 12 / math.sqrt(41)
    shared = kept**5 / 12 / (2 / 12 + 0.46) * (gain + 14 / 252)
    own = 1 + (1 - kept**5) * (gain + 7 / 251) + shared
    found = subwords(words=["abc", "abd"], array=[[3, 0], [0, 7]], frequencies=[40, 40]).out
    expected = [value / math.hypot(own, shared) for value in (own, shared, shared, own)]
    assert list(vector_array(found).flat) == pytest.approx(expected)


@pytest.mark.parametrize("dimensions", [1, 7, 8, 30])
def test_vectors_equal_the_reference(dimensions):
    array = random_array(len(WORDS), dimensions)
    result = subwords(array=array)
    assert result.err == ""
    assert_close(result.out, reference(WORDS, array, FREQUENCIES))


@pytest.mark.parametrize(("threads", "level"), [(2, "none"), (5, "avx2"), (64, "avx512")])
def test_many_words_give_the_bytes_of_one_portable_thread(threads, level):
    env = need_simd(level)
    words = random_words(3000, "abcde", range(1, 12))
    given = {"words": words, "array": random_array(len(words), 60), "frequencies": range(9, 9999)}
    found = subwords("-j", 1, env=need_simd("none"), **given).out
    assert_close(found, reference(words, given["array"], range(9, 9 + len(words))))
    write("vectors", vectors_from(given["array"], words))
    assert run("subwords", "-V", "vocab", "-j", threads, "vectors", env=env).out == found


@pytest.mark.parametrize("first", ["\N{CYRILLIC SMALL LETTER A}", "ぁ", "\U00010428"])
def test_letters_of_several_bytes_are_single_characters(first):
    words = ["".join(chr(ord(first) + ord(letter) - ord("a")) for letter in w) for w in WORDS]
    assert (vector_array(subwords(words=words).out) == vector_array(subwords().out)).all()


def test_a_byte_that_is_not_utf8_is_a_character():
    words = [word.replace("k", "\udce9").replace("g", "\udcf0") for word in WORDS]
    rows = (f"{w} ".encode(errors="surrogateescape") for w in words)
    values = (row.astype("<f4").tobytes() for row in random_array(len(words)))
    binary = b"%d 10\n" % len(words) + b"".join(map(bytes.__add__, rows, values))
    streams = (
        run("tally", "--from", "word2vec-binary", stdin=binary).out,
        vectors_from(random_array(len(words)), WORDS),
    )
    odd, plain = (vector_array(run("subwords", stdin=stream).out) for stream in streams)
    assert abs(odd - plain).max() < 1e-5


def test_single_characters_count_in_a_script_with_hundreds():
    words = random_words(400, [chr(0x4E00 + i) for i in range(300)], [1, 2, 2, 3])
    array, frequencies = random_array(len(words)), [20] * len(words)
    added = [words[0][0] + "猫", "猫"]
    flags = "--add", write("added", "\n".join(added))
    found = subwords(*flags, words=words, array=array, frequencies=frequencies).out
    assert_close(found, reference(words, array, frequencies, added, shortest=1))
    assert [row.any() for row in vector_array(found)[-2:]] == [True, False]


def test_only_the_edges_of_a_long_word_count():
    words = random_words(30, "ab", [61, 62, 63, 64, 200, 999])
    array, frequencies = random_array(len(words)), [20] * len(words)
    found = subwords(words=words, array=array, frequencies=frequencies).out
    assert_close(found, reference(words, array, frequencies))


@native_only
def test_memory_does_not_follow_the_length_of_long_words():
    words = random_words(4000, "abcdefghijklmnopqrstuvwxyz", [999])
    write("vectors", vectors_from(random_array(len(words), 2), words))
    assert peak_memory("subwords", "-j", "2", "-S", "40M", "vectors") < (40 + 64) * 2**20


def test_the_lengths_of_the_vectors_do_not_matter():
    array = random_array(len(WORDS))
    expected = reference(WORDS, array, FREQUENCIES)
    assert_close(subwords(array=array * 1e-30).out, expected)
    array[:3] *= [[1e37], [1e20], [1e-3]]
    assert_close(subwords(array=array).out, expected)


@pytest.mark.parametrize("scale", [0, 1e-7])
def test_a_vector_that_is_zero_to_rounding_is_made_from_spelling(scale):
    array, row = random_array(len(WORDS)), WORDS.index("walked")
    array[row] *= scale
    found = subwords(array=array).out
    array[row] = 0
    assert_close(found, reference(WORDS, array, FREQUENCIES))
    assert vector_array(found)[row].any()


def test_added_words_come_last_and_change_no_others():
    added = ["walker", "cookie", "bananaz", "qqq"]
    result = subwords("--add", write("added", "\n".join(["talk", *added, "walker"])))
    assert "1 word got zeros" in result.err and "'qqq'" in result.err
    assert_close(result.out, reference(WORDS, random_array(len(WORDS)), FREQUENCIES, added))
    assert (vector_array(result.out)[: len(WORDS)] == vector_array(subwords().out)).all()
    expected = [f"{word} {n}" for word, n in zip(WORDS + added, FREQUENCIES + [0] * 4)]
    assert run("decode", "--to", "vocab", stdin=result.out).lines == expected
    assert run("nearest", "-", "bananaz", stdin=result.out).lines[0].startswith("bananaz\tbanana")


def test_marked_vectors_only_gain_words():
    marked = subwords().out
    assert info(marked)["subwords"] == "yes"
    assert run("subwords", stdin=marked).out == marked
    longer = vector_array(
        run("subwords", "--add", "-", write("marked", marked), stdin="walker").out
    )
    assert (longer[:-1] == vector_array(marked)).all()
    expected = reference(WORDS, vector_array(marked), FREQUENCIES, ["walker"])
    assert abs(longer[-1] - expected[-1]).max() < 1e-5


def test_frequencies_come_from_the_stream():
    text = " ".join(random.Random(1).choices(WORDS, FREQUENCIES, k=3000))
    stream = run("svd", "-k", 5, stdin=counts(text)).out
    seen = collections.Counter(text.split())
    words = run("decode", "--to", "rows", stdin=stream).lines
    result = run("subwords", stdin=stream)
    assert result.err == ""
    assert_close(result.out, reference(words, vector_array(stream), [seen[w] for w in words]))


def test_without_frequencies_they_are_estimated_from_the_order():
    array = random_array(len(WORDS))
    result = run("subwords", stdin=vectors_from(array, WORDS))
    assert "estimated" in result.err and "-V" in result.err
    estimates = [5 * (len(WORDS) / rank) ** 1.5 for rank in range(1, len(WORDS) + 1)]
    assert_close(result.out, reference(WORDS, array, estimates))


def test_a_vocabulary_may_lack_a_few_words_but_not_most():
    result = subwords(frequencies=FREQUENCIES[:-1])
    assert "lacks 1 of" in result.err and "'aaaaaaaaa'" in result.err
    assert_close(result.out, reference(WORDS, random_array(len(WORDS)), [*FREQUENCIES[:-1], 0]))
    assert "lacks most" in subwords(frequencies=FREQUENCIES[:3], status=1).err
    assert "2^64" in subwords(frequencies=[2**63] * len(WORDS), status=1).err


def test_inputs_that_are_refused():
    write("vectors", vectors_from([[1, 2]], ["tea"]))
    fails("subwords", "-V", write("list", "tea\n"), "vectors", saying=["list", "count"])
    fails("subwords", "--add", "-", status=2, saying="standard input")
    fails("subwords", stdin=counts("a b\n"), saying="svd")


def test_no_words_or_only_zeros():
    empty = run("svd", "-k", 2, stdin=counts("")).out
    assert vector_array(run("subwords", stdin=empty).out).shape == (0, 2)
    for stream in empty, vectors_from([[0, 0]], ["tea"]):
        result = run("subwords", "--add", write("added", "teas"), stdin=stream)
        assert not vector_array(result.out).any() and "got zeros" in result.err
