"""evaluate, against SciPy, gensim and small cases."""

import gzip
from pathlib import Path

import pytest

from arrays import scores_from, vectors_from
from harness import counts, fails, native_only, need_module, peak_memory, run, write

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
        RATINGS.replace(" ", ";").replace(".", ","),
        RATINGS.replace(".", ","),
        RATINGS.replace("king ", "king\t\t").replace(" ", "\t"),
        RATINGS.replace("é", "e\u0301"),
        RATINGS.replace("man 9.5", "man N 9.5"),
        "".join("{}-n {}-j {}\n".format(*line.split()) for line in RATINGS.splitlines()),
        "".join(f"{number} {line}\n" for number, line in enumerate(RATINGS.splitlines())),
        ",word1,word2,similarity\n0," + RATINGS.replace(" ", ",").replace("\n", "\n1,") + ",,\n",
    ],
    ids=range(19),
)
def test_ratings_as_they_are_saved(ratings):
    assert score(evaluate(ratings)) == ["spearman", "0.8000", "4", "4"]


@pytest.mark.parametrize(
    ("heading", "value", "saying"),
    [
        ("w1,w2,r1,r2,Average", "0.8000", ""),
        ("w1,w2,score 1,score SD,Human (mean)", "0.8000", ""),
        ("Word 1,Word 2,1,2,score", "0.8000", ""),
        ("w1,w2,mean_freq,r2,similarity", "-0.8000", "column 3, 'mean_freq', is taken"),
        ("w1,w2,r1,r2,r3", "-0.8000", "column 3, 'r1', is taken"),
        ("", "-0.8000", "column 3 is taken"),
    ],
)
def test_the_heading_chooses_among_columns_of_numbers(heading, value, saying):
    lines = (line.split() for line in RATINGS.splitlines())
    result = evaluate(f"{heading}\n" + "".join(f"{a},{b},-{n},5,{n}\n" for a, b, n in lines))
    assert score(result)[1] == value
    assert saying in result.err and bool(saying) == bool(result.err)


@pytest.mark.parametrize(
    "analogy",
    [
        "man king woman NN_NNS queen",
        "7 man king woman queen",
        "word1 word2 word3 word4\nman king woman queen",
        "man\u00a0 king woman \u2009queen",
        ",type,word1,word2,word3,target\n0,royal,man,king,woman,queen",
    ],
)
def test_analogies_as_they_are_published(analogy):
    result = evaluate(analogy)
    assert (score(result), result.err) == (["accuracy", "1.0000", "1", "1"], "")


def write_long_vectors(array):
    """Each takes 64 KiB."""
    saved = b"".join(b"w%d %b" % (row, vector.tobytes()) for row, vector in enumerate(array))
    run(
        "tally",
        "--from",
        "word2vec-binary",
        "-o",
        "vectors",
        stdin=b"%d 16384\n" % len(array) + saved,
    )


@native_only
def test_ratings_of_many_words_stay_within_the_budget():
    np = need_module("numpy")
    array = np.zeros((1280, 16384), "float32")
    array[:, 0], array[1::2, 1] = 1, np.linspace(0, 2, 640)  # each pair is further apart
    write_long_vectors(array)
    write("set", "".join(f"w{row} w{row + 1} {row}\n" for row in range(0, 1280, 2)))
    assert peak_memory("evaluate", "-S", "4M", "vectors", "set", "-o", "out") < (4 + 64) << 20
    assert Path("out").read_text().endswith("\t-1.0000\t640\t640\n")


def test_analogies_of_more_words_than_fit_at_once_are_all_answered():
    array = need_module("numpy").eye(280, 16384, dtype="float32")
    array[3::4] = array[1::4] - array[::4] + array[2::4]
    write_long_vectors(array)
    write("set", "".join(f"w{a} w{a + 1} w{a + 2} w{a + 3}\n" for a in range(0, 280, 4)))
    assert score(run("evaluate", "-S", "16M", "vectors", "set"))[1:] == ["1.0000", "70", "70"]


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
        (RATINGS.replace(" ", "|"), "tabs, commas, semicolons or spaces"),
        ("king man 1 0.5\nman woman 2 0.5\nking queen NA 0.5\n", "line 3: the rating 'NA'"),
        ("king,man,1,0.5\nman,woman,2,0.5\nking,queen,,0.5\n", "line 3"),
        ("w1,w2,score\nking,man,1\nman,woman,2\nking,queen,9,5\n", "line 4"),
        ("man\tking\nwoman\tqueen/empress\n", "as in BATS"),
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
