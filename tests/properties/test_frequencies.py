"""Frequencies and full sums are those of the ids, whichever programs they pass through."""

from collections import Counter

import drawing
import naive
from drawing import resources, seeds, threads, write_vocabulary
from harness import counts, info, run, write
from stream_totals import totals


def by_place(labels, values, unit=1):
    return {at: values[label] * unit for at, label in enumerate(labels) if values.get(label)}


def frequencies_in(documents):
    return Counter(token for tokens in documents for token in tokens)


def vocabulary_lines(words, documents):
    seen = frequencies_in(documents)
    return [f"{word} {seen[word]}" for word in words]


def draw_corpus(draw, tokens):
    text = "".join(drawing.corpus(draw, tokens))
    words = naive.vocabulary(text, draw.choice([1, 2, 3]), draw.choice([None, 0, 5, 200]))
    words = dict(draw.sample([*words.items(), ("never-seen", 1)], len(words) + draw.randint(0, 1)))
    write_vocabulary(words)
    return text, list(words)


@seeds(40)
def test_window_counts_carry_the_frequencies_and_the_full_sums(draw):
    window, flags = drawing.window(draw)
    tokens = drawing.tokens_for(draw, window) // 3 + 1
    text, words = draw_corpus(draw, tokens)
    oov = draw.choice(["gap", "gap", "drop"])
    ids = run("encode", "--oov", oov, *threads(draw), stdin=text).out
    runs = drawing.pairs(draw, ids, flags, tokens)
    merged = run("kmerge", *resources(draw, "kmerge"), stdin=runs).out

    documents = naive.encode(text, words, oov)
    rows, columns, total = naive.full_sums(documents, window)
    unit = int(info(merged)["denominator"])
    expected = (
        sum(map(len, documents)),
        by_place(words, frequencies_in(documents)),
        {},
        total * unit,
        by_place(words, rows, unit),
        by_place(window.columns(words), columns, unit),
    )
    assert totals(runs) == totals(merged) == expected
    assert info(runs)["tokens"] == info(merged)["tokens"] == str(expected[0])
    assert run("decode", "--to", "vocab", stdin=merged).lines == vocabulary_lines(words, documents)


@seeds(12)
def test_boolean_counts_carry_the_frequencies(draw):
    tokens = draw.choice([20, 3000])
    text, words = draw_corpus(draw, tokens)
    flags = ["--boolean", draw.choice([2, 10, 110, "document", "document"])]
    merged = run("kmerge", stdin=drawing.pairs(draw, run("encode", stdin=text).out, flags, tokens))
    seen = frequencies_in(naive.encode(text, words))
    assert totals(merged.out) == (tokens, by_place(words, seen), {}, 0, {}, {})


@seeds(6)
def test_subsampled_tokens_are_not_counted_unless_they_leave_gaps(draw):
    text, words = draw_corpus(draw, 2000)
    fate = draw.choice(["drop", "gap"])
    ids = run("encode", "--subsample", 0.001, "--subsampled", fate, stdin=text).out
    kept = Counter(run("decode", stdin=ids).text.split())
    found = totals(run("kmerge", stdin=drawing.pairs(draw, ids, [], 2000)).out)
    assert (found.tokens, found.frequencies) == (sum(kept.values()), by_place(words, kept))
    assert fate == "drop" or found.tokens == 2000


@seeds(10)
def test_a_subset_has_the_bytes_of_a_count_with_its_words_alone(draw):
    window, flags = drawing.window(draw)
    text = "".join(drawing.corpus(draw, drawing.tokens_for(draw, window)))
    chosen = "".join(f"{word}\n" for word in naive.vocabulary(text) if draw.random() < 0.4)
    part = run("subset", "--words", write("chosen", chosen), stdin=counts(text, *flags)).out
    assert part == counts(text, *flags, vocab=chosen)


@seeds(8)
def test_a_subset_of_rows_columns_or_cells_keeps_the_totals_of_its_words(draw):
    window, flags = drawing.window(draw)
    text = "".join(drawing.corpus(draw, drawing.tokens_for(draw, window) // 3 + 1))
    words = list(seen := naive.vocabulary(text))
    rows, contexts = words[::2], words[1::3]
    choice = ["--rows", write("rows", "\n".join(rows)), "--top", 2]
    choice += ["--columns", write("columns", "\n".join(contexts))]
    part = run("subset", *choice, stdin=counts(text, *flags)).out

    full_rows, full_columns, total = naive.full_sums(naive.documents(text), window)
    unit = int(info(part)["denominator"])
    assert totals(part) == (
        sum(seen.values()),
        by_place(rows, seen),
        by_place(contexts, seen),
        total * unit,
        by_place(rows, full_rows, unit),
        by_place(window.columns(contexts), full_columns, unit),
    )
    assert totals(run("kmerge", stdin=part + part).out).context_frequencies == by_place(
        contexts, seen, 2
    )


@seeds(3)
def test_scores_and_vectors_inherit_the_frequencies(draw):
    text = "".join(drawing.corpus(draw, 1500, drawing.lexicon(draw, 40)))
    words = naive.vocabulary(text, max_words=20)
    lines = [f"{word} {count}" for word, count in words.items()]
    whole = counts(text, "-w", 1, "--positional", vocab="\n".join(lines))

    def after(*command, source=whole):
        stream = run(*command, stdin=source).out
        assert info(stream)["tokens"] == "1500"
        return stream, run("decode", "--to", "vocab", stdin=stream).lines

    scores, listed = after("pmi", "-p")
    vectors, of_vectors = after("svd", "-k", 3, source=scores)
    assert listed == of_vectors == lines
    assert after("train", "-k", 3, "--epochs", 1, "--vectors", "words")[1] == lines
    for source in scores, vectors:
        assert after("subset", "-n", 4, source=source)[1] == lines[:4]
    assert after("svd", "-k", 3, "--vectors", "contexts")[1] == [
        f"{word}_{offset} {count}" for word, count in words.items() for offset in (-1, 1)
    ]
