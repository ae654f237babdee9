"""evaluate, against SciPy, gensim and small cases."""

import gzip

import pytest

from arrays import scores_from, vectors_from
from harness import counts, fails, need_module, run, write

WORDS = {"king": (4, 0, 3), "man": (9, 0, 0), "woman": (0, 2, 0), "queen": (0, 4, 3)}
WORDS |= {"élite": (-1, 0, 5), "nothing": (0, 0, 0)}

# The cosines fall in this order, and the ratings' ranks are 4, 2, 3, 1.
RATINGS = "king man 9.5\nking élite 3.5\nking queen 8\nman woman 1\n"


def evaluate(test_set, *args, status=0):
    write("vectors", vectors_from(WORDS.values(), WORDS))
    return run("evaluate", *args, "vectors", write("set", test_set), status=status)


def score(result):
    heading, line = result.lines
    assert heading == "set\tmeasure\tvalue\tcovered\ttotal"
    return line.split("\t")[1:]


@pytest.mark.parametrize(
    "ratings",
    [
        RATINGS,
        RATINGS.upper(),
        RATINGS.replace(" ", "\t"),
        RATINGS.replace(" ", "\t").replace(".", ","),
        RATINGS.replace(" ", "   "),
        "\ufeffWord 1,Word 2,Human (mean)\r\n" + RATINGS.replace(" ", ",").replace("\n", "\r\n"),
        RATINGS.replace(" ", ",").replace("king", '"king"'),
        f"# a title\n\n: a section\n{RATINGS}\n",
        "".join("{}\t{}\tN\t{}\t0.5\n".format(*line.split()) for line in RATINGS.splitlines()),
        RATINGS.encode("utf-16"),
        gzip.compress(RATINGS.encode()),
    ],
    ids=range(11),
)
def test_ratings_as_they_are_saved(ratings):
    assert score(evaluate(ratings)) == ["spearman", "0.8000", "4", "4"]


def test_unknown_words_and_zero_vectors_are_not_covered():
    assert score(evaluate(f"{RATINGS}king duke 1\nnothing man 2\n"))[1:] == ["0.8000", "4", "6"]
    analogies = "man king woman queen\nman king woman élite\nman king woman nothing\na b c d\n"
    assert score(evaluate(analogies)) == ["accuracy", "0.5000", "2", "4"]


@pytest.mark.parametrize("test_set", ["king man 1\n", "king man 1\nman woman 1\n", "a b c d\n"])
def test_too_little_covered_has_no_value(test_set):
    assert score(evaluate(test_set))[1] == "NA"


@pytest.mark.parametrize(
    ("test_set", "saying"),
    [
        ("", "nothing to test"),
        (f"{RATINGS}king man\n", "line 5"),
        ("a b c d\na b c\n", "line 2"),
        (RATINGS.replace(" ", ";"), "tabs, commas or spaces"),
    ],
)
def test_a_malformed_set_is_named(test_set, saying):
    result = evaluate(test_set, status=1)
    assert result.out == b""
    assert "set: " in result.err
    assert saying in result.err


def test_analogies_need_vectors():
    fails("evaluate", "-", write("set", "a b a b\n"), stdin=counts("a b\n"), saying="svd")


@pytest.mark.parametrize("stream_from", [vectors_from, scores_from])
def test_tied_ratings_give_scipys_correlation(stream_from):
    np = need_module("numpy")
    draw = np.random.default_rng(1)
    array = draw.normal(size=(60, 600)) * (draw.random((60, 600)) < 0.6)
    units = array / np.linalg.norm(array, axis=1, keepdims=True)
    pairs = draw.integers(0, 60, (200, 2))
    cosines = [round(units[a] @ units[b], 9) for a, b in pairs]
    ratings = (np.array(cosines) * 30 + draw.normal(size=200)).round()
    write("set", "".join(f"w{a} w{b} {rating}\n" for (a, b), rating in zip(pairs, ratings)))
    expected = need_module("scipy.stats").spearmanr(cosines, ratings)[0]
    found = score(run("evaluate", "-", "set", stdin=stream_from(array)))
    assert found == ["spearman", f"{expected:.4f}", "200", "200"]


@pytest.mark.parametrize("words", [400, 250])
def test_gensim_gives_the_same_scores(words):
    draw = need_module("numpy").random.default_rng(1)
    stems, endings = draw.normal(size=(2, 20, 1, 12))
    array = (stems + endings[:, 0]).reshape(400, 12) + draw.normal(0, 0.4, (400, 12))
    write("vectors", vectors_from(array))
    run("decode", "--to", "word2vec", "-o", "text", "vectors")
    model = need_module("gensim").models.KeyedVectors.load_word2vec_format("text")

    picks = [draw.choice(21, 4, replace=False) for _ in range(500)]
    questions = ([20 * s + e for s in pick[:2] for e in pick[2:] % 20] for pick in picks)
    lines = ("w{} w{} w{} w{}\n".format(*four) for four in questions if len(set(four)) == 4)
    write("analogies", ": all\n" + "".join(lines))
    write("ratings", "".join(f"w{a}\tw{20 * b + c}\t{d}\n" for a, b, c, d in picks))

    table = run("evaluate", "-n", words, "vectors", "analogies", "ratings").lines
    ours = [line.split("\t") for line in table[1:]]
    accuracy, (*_, total) = model.evaluate_word_analogies("analogies", restrict_vocab=words)
    assert 0.2 < accuracy < 0.98
    assert ours[0][2:4] == [f"{accuracy:.4f}", str(len(total["correct"] + total["incorrect"]))]
    assert float(ours[1][2]) == pytest.approx(model.evaluate_word_pairs("ratings")[1][0], abs=2e-4)


@pytest.mark.parametrize("flags", [[], ["-n", 4], ["-S", "64K"]])
@pytest.mark.parametrize("padding", [0, 3000])  # such long vectors are not all held at once
def test_each_of_many_sets_scores_as_it_does_alone(flags, padding):
    write("vectors", vectors_from([(*v, *[0] * padding) for v in WORDS.values()], WORDS))
    right, wrong = "man king woman queen\n", "Man king woman élite\n"
    texts = [right, RATINGS, (right + wrong * 3) * 50, "a b c d\n", "man king nothing queen\n"]
    texts += [(right * 2 + wrong) * 60, "King ÉLITE 1\nman woman 0\n", wrong]
    names = [write(f"set{number}", text) for number, text in enumerate(texts)]
    alone = [run("evaluate", *flags, "vectors", name).lines[1] for name in names]
    assert run("evaluate", *flags, "vectors", *names).lines[1:] == alone
    expected = "1.0000\t50" if "-n" in flags else "0.2500\t200"
    assert alone[2] == f"set2\taccuracy\t{expected}\t200"
