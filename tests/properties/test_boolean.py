"""Boolean counts against sets of words, and coherence against gensim."""

import random

import pytest

import drawing
import naive
from drawing import assert_counts, resources, seeds, threads, write_vocabulary
from harness import counts, info, need_module, run, write


def boolean_counts(draw, text, size, oov):
    ids = run("encode", "-q", "--oov", oov, *threads(draw), stdin=text).out
    runs = drawing.pairs(draw, ids, ["--boolean", size], len(text.split()))
    return run("kmerge", *resources(draw, "kmerge"), stdin=runs).out


@seeds(60)
def test_counts_are_those_of_sets_however_they_are_made(draw):
    size = draw.choice([2, 3, 5, 10, 10, 31, 32, 33, 110, 1000, "document", "document", "document"])
    places = None if size == "document" else size
    lexicon = drawing.lexicon(
        draw, draw.choice([1, 3, 12, 40] if size in (110, 1000) else [2, 9, 200])
    )
    lines = drawing.corpus(draw, draw.choice([5, 300, 3000]), lexicon)
    text = "".join(lines)
    words = naive.vocabulary(text, max_words=draw.choice([None, None, 2, 8]))
    words = dict(draw.sample(list(words.items()), len(words)))
    write_vocabulary(words)
    oov = draw.choice(["drop", "gap"])

    found = boolean_counts(draw, text, size, oov)
    sets = naive.windows(naive.encode(text, words, oov), places)
    assert_counts(found, naive.count_windows(sets, words))
    assert int(info(found)["windows"]) == len(sets)
    run("decode", "--check", stdin=found)
    assert found == counts(
        text,
        "--boolean",
        size,
        "--device",
        "cpu",
        "-j1",
        vocab="\n".join(words),
        encode=["--oov", oov],
    )

    cut = draw.randint(0, len(lines))
    first, second = (
        boolean_counts(draw, "".join(part), size, oov) for part in (lines[:cut], lines[cut:])
    )
    assert run("kmerge", stdin=second + first).out == found
    assert run("kmerge", "--subtract", write("second", second), stdin=found).out == first


@pytest.mark.parametrize("size", [2, 4, "document"])
@pytest.mark.parametrize("segment", [1, 2, 3, 5])
def test_documents_and_windows_may_span_many_segments(size, segment):
    text = "a b c a d e b ? a f\n\nc\n? ?\nb a ? ? ? ? ? c d e f a b c\na a\n"
    words = naive.vocabulary(text, exclude={"?"})
    write_vocabulary(words)
    ids = run("encode", "--oov", "gap", stdin=text).out
    runs = run("pairs", "--boolean", size, stdin=ids, env={"COOC_SEGMENT": segment}).out
    found = run("kmerge", stdin=runs).out
    sets = naive.windows(naive.encode(text, words, "gap"), None if size == "document" else size)
    assert_counts(found, naive.count_windows(sets, words))
    assert int(info(found)["windows"]) == len(sets)


@pytest.mark.parametrize(
    ("size", "longest"),
    [(3, 200_000), (7, 9), (32, 200_000), (1000, 200_000), ("document", 40), ("document", 200_000)],
)
def test_a_corpus_of_many_slices_and_over_2_to_the_16_windows(size, longest):
    draw = random.Random(1)
    words = dict.fromkeys("abcdefgh", 1)
    tokens = draw.choices([*words, "?"], [50, 20, 9, 5, 1, 0.3, 0.1, 0.05, 30], k=140_000)
    text = " ".join(token + "\n" * (draw.random() < 1 / longest) for token in tokens)
    found = counts(text, "--boolean", size, "-j5", vocab="\n".join(words), encode=["--oov", "gap"])
    sets = naive.windows(naive.encode(text, words, "gap"), None if size == "document" else size)
    assert_counts(found, naive.count_windows(sets, words))
    assert int(info(found)["windows"]) == len(sets)
    run("decode", "--check", stdin=found)


@seeds(3)
def test_documents_give_scikit_learns_product(draw):
    features = need_module("sklearn.feature_extraction.text")
    lines = drawing.corpus(draw, 5000, drawing.lexicon(draw, 200))
    words = list(naive.vocabulary("".join(lines)))
    x = features.CountVectorizer(analyzer=str.split, binary=True, vocabulary=words).transform(lines)
    product = (x.T @ x).tocsr().sorted_indices().tocoo()
    wanted = {(words[a], words[b]): n for a, b, n in zip(product.row, product.col, product.data)}
    assert_counts(counts("".join(lines), "--boolean", "document"), wanted)


@pytest.mark.parametrize(
    ("measure", "theirs", "size"),
    [
        ("uci", "c_uci", 10),
        ("npmi", "c_npmi", 10),
        ("umass", "u_mass", "document"),
        ("cv", "c_v", 110),
    ],
)
def test_coherence_equals_gensims_where_no_word_repeats(measure, theirs, size):
    gensim = need_module("gensim")
    draw = random.Random(1)
    words = [f"w{n}" for n in range(400)]
    texts = [
        draw.sample(words[: draw.choice([200, 400])], draw.choice([1, 8, 30, 150]))
        for _ in range(150)
    ]
    topics = [draw.sample(words, 10) for _ in range(5)]
    given = {"texts": texts, "dictionary": gensim.corpora.Dictionary(texts), "coherence": theirs}
    wanted = gensim.models.CoherenceModel(
        topics=topics, processes=1, **given
    ).get_coherence_per_topic()
    stream = counts("".join(" ".join(text) + "\n" for text in texts), "--boolean", size)
    listed = write("topics", "".join(" ".join(topic) + "\n" for topic in topics))
    lines = run("coherence", "--measure", measure, "-", listed, stdin=stream).lines
    scores = [float(line.split("\t")[1]) for line in lines[1:]]
    assert scores == pytest.approx([*wanted, sum(wanted) / len(wanted)], abs=1e-6)
