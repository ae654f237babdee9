"""collocates: the table's scores, its order, and where its frequencies come from."""

import math
import random
from fractions import Fraction
from pathlib import Path

import pytest

import naive
from harness import ROOT, cells, counts, fails, need, need_module, run, sh, write

TEXT = "red fox\nred fox\nred jay\n"
STORED = ROOT / "tests/stored"


def table(stream, *args):
    result = run("collocates", "-", *args, stdin=stream)
    assert result.lines[0] == "word\tcollocate\tcount\tfrequency\tmi\ttscore\tllr\tlogdice"
    return [line.replace("\t", " ") for line in result.lines[1:]]


def test_the_table_worked_out_by_hand():
    assert table(counts(TEXT, "-w", 1), "red") == [
        "red fox 2 2 1.00 0.71 3.82 13.68",
        "red jay 1 1 1.00 0.50 1.59 13.00",
    ]


def zipf_tokens(count, words=60):
    labels, odds = [f"w{n}" for n in range(words)], [1 / (n + 1) for n in range(words)]
    return random.Random(1).choices(labels, odds, k=count)


def lines_of(tokens, length):
    return "".join(
        " ".join(tokens[at : at + length]) + "\n" for at in range(0, len(tokens), length)
    )


def scores(stream, *args):
    """{(word, collocate): {column: number}}, for all of the words' collocates."""
    found = (line.split() for line in table(stream, "--top", 10**6, *args))
    return {(a, b): dict(zip(COLUMNS, map(float, numbers))) for a, b, *numbers in found}


COLUMNS = ["count", "frequency", "mi", "tscore", "llr", "logdice"]
ROUNDED = {"abs": 0.00501}


@pytest.mark.parametrize("column", COLUMNS)
@pytest.mark.parametrize("flags", [[], ["--uncorrected"], ["--uncorrected", "--tokens", 9000]])
def test_each_column_is_as_defined_and_can_give_the_order(column, flags):
    text, window = lines_of(zipf_tokens(1500), 40), naive.Window(1, 2, "harmonic")
    words = naive.vocabulary(text, max_words=45)
    documents = naive.encode(text, words)
    row_sums, column_sums, total = naive.full_sums(documents, window)
    rows = []
    for (word, other), n in naive.count(documents, words, window).items():
        if word == "w1" and n >= 1.5:
            a, b, sums = words[word], words[other], (row_sums[word], column_sums[other], total)
            tokens = 9000 if "--tokens" in flags else 1500
            chance = Fraction(a * b, tokens) if flags else sums[0] * sums[1] / total
            numbers = [n, b, math.log2(n / chance), (n - chance) / math.sqrt(n)]
            numbers += [naive.log_likelihood_ratio(n, *sums), 14 + math.log2(2 * n / (a + b))]
            rows.append((other, list(map(float, numbers))))
    rows.sort(key=lambda row: -row[1][COLUMNS.index(column)])

    stream = counts(text, "--left", 1, "--right", 2, "--weight", "harmonic", vocab="\n".join(words))
    listed = table(stream, "w1", "--sort", column, "--top", 15, "-m", 1.5, *flags)
    found = [line.split() for line in listed]
    assert len(rows) > 15 and [fields[1] for fields in found] == [other for other, _ in rows[:15]]
    for fields, (_, numbers) in zip(found, rows):
        assert list(map(float, fields[2:])) == pytest.approx(numbers, **ROUNDED)


@pytest.mark.parametrize("window", [[], ["--left", 0, "--weight", "linear"], ["--positional"]])
def test_a_pair_has_the_same_scores_under_any_vocabulary_or_subset(window):
    text = lines_of(zipf_tokens(3000), 25)
    whole = counts(text, *window)
    expected = scores(whole, "w2", "w7")
    write("five", "w7\nw30\nw2\nw11\nw1\n")
    write("stop", "w0\nw1\nw3\n")
    parts = [counts(text, *window, vocab=Path("five").read_text())]
    for flags in ["-m", 30], ["-x", "stop"]:
        parts.append(counts(text, *window, vocab=run("vocab", *flags, stdin=text).out))
    for flags in ["--words", "five"], ["--rows", "five"], ["--columns", "stop"], ["--above", 2]:
        parts.append(run("subset", *flags, stdin=whole).out)
    for part in parts:
        found = scores(part, "w2", "w7")
        assert found and found.items() <= expected.items()
        assert len(found) < len(expected) or part is parts[4]


@pytest.mark.parametrize("window", [[], ["--left", 1, "--right", 3, "--weight", "harmonic"]])
def test_without_gaps_every_cell_scores_as_in_pmi(window):
    text = lines_of(zipf_tokens(2000), 12)
    stream = counts(text, *window)
    found = scores(stream, *naive.vocabulary(text))
    for column, flags in (
        ("mi", "--base=2"),
        ("tscore", "--measure=tscore"),
        ("llr", "--measure=llr"),
    ):
        expected = cells(run("pmi", flags, stdin=stream).out)
        assert {cell: row[column] for cell, row in found.items()} == pytest.approx(
            expected, **ROUNDED
        )


@pytest.mark.parametrize("reach", [1, 4])
def test_on_a_long_document_the_scores_are_those_of_nltk(reach):
    """NLTK divides a pair's count by the span, so its t-score is smaller by the span's root. It
    also leaves out the windows that the document's end cuts short, which changes little."""
    nltk = need_module("nltk.collocations")
    tokens = zipf_tokens(20_000)
    finder = nltk.BigramCollocationFinder.from_words(tokens, window_size=reach + 1)
    vocab = run("vocab", "-n", 30, stdin=" ".join(tokens)).out
    found = scores(counts(" ".join(tokens), "--left", 0, "--right", reach, vocab=vocab), "w0", "w9")
    assert len(found) == 60
    for pair, row in found.items():
        mi, tscore, llr = (
            finder.score_ngram(getattr(nltk.BigramAssocMeasures, name), *pair)
            for name in ("pmi", "student_t", "likelihood_ratio")
        )
        assert row["mi"] == pytest.approx(mi, abs=0.01)
        assert row["tscore"] == pytest.approx(tscore * math.sqrt(reach), abs=0.06)
        assert abs(row["llr"]) == pytest.approx(llr * reach, abs=0.25)


def test_in_shuffled_english_few_collocates_pass_the_textbook_thresholds():
    need("/usr/share/dictd/gcide.dict.dz")
    tokens = sh(f"{ROOT}/demo/gcide.sh | sed -n 1,20000p").text.split()
    random.Random(1).shuffle(tokens)
    text = lines_of(tokens, 100)
    stream, words = counts(text), list(naive.vocabulary(text))[100:1000:3]

    def share_passing(*flags):
        rows = scores(stream, "-m", 5, *flags, *words).values()
        assert len(rows) > 3000
        return sum(row["mi"] >= 3 and row["tscore"] >= 2 for row in rows) / len(rows)

    assert share_passing() < 0.02 and share_passing("--uncorrected") > 0.5


def test_a_vocabulary_that_lies_in_the_folder_is_not_read():
    stream = counts(TEXT, "-w", 1)
    expected = table(stream, "red")
    write("vocab.txt", "red 300\nfox 200\njay 100\n")
    assert table(stream, "red") == expected
    assert table(stream, "red", "-V", "vocab.txt")[0] == "red fox 2 200 1.00 0.71 3.82 7.03"


def test_a_stop_list_is_taken_as_typed_and_folded_and_changes_no_score():
    stream = counts("red i\nred the\nred don't\nred NASA\nred élan\nred fox\n")
    stop = write("stop", "I\nThe\ndon’t\nNASA\nÉLAN\nfox-trot\n")
    assert table(stream, "red", "-x", stop) == [
        line for line in table(stream, "red") if "fox" in line
    ]


def test_patterns_choose_collocates_by_characters():
    stream = counts("red fox_NOUN\nred ran_VERB\nred ёж\nred a\n", "-w", 1)

    def matching(stream, *patterns):
        flags = [f"--match={pattern}" for pattern in patterns]
        assert set(table(stream, "red", *flags)) <= set(table(stream, "red"))
        return sorted(line.split()[1] for line in table(stream, "red", *flags))

    assert matching(stream, "*_NOUN") == ["fox_NOUN"]
    assert matching(stream, "??", "*_[V]ERB") == ["ran_VERB", "ёж"]
    positional = counts("a red b_NOUN\n", "-w", 1, "--positional")
    assert matching(positional, "*_NOUN") == ["b_NOUN_1"]
    assert matching(positional, "*_-1") == ["a_-1"]


def test_a_pattern_that_fits_no_word_at_all_gets_a_warning():
    stream = counts("red fox_noun\nran_verb far\n")
    said = {
        pattern: run("collocates", "-", "red", "--match", pattern, stdin=stream).err
        for pattern in ("*_NOUN", "*_noun", "*_verb")
    }
    assert "none of its words fits --match" in said.pop("*_NOUN")
    assert set(said.values()) == {""}


def test_counts_from_tally_take_their_sums_as_frequencies():
    write("vocab.txt", "eat\nsee\n")
    flags = ["--context-vocab", write("contexts", "obj/pie\nsubj/cat\n"), "--denominator", 2]
    runs = run("tally", *flags, stdin="eat obj/pie 3\neat subj/cat 1\nsee subj/cat 3.5\n").out
    stream = run("kmerge", stdin=runs).out
    llr = naive.log_likelihood_ratio(3, 4, 3, Fraction(15, 2))
    assert table(stream, "eat", "--match", "obj/*") == [
        f"eat obj/pie 3 3 0.91 0.81 {llr:.2f} 13.78"
    ]
    assert table(stream, "see")[0].startswith("see subj/cat 3.5 4.5 ")


def test_window_counts_of_an_earlier_release_lack_frequency_and_logdice():
    path = STORED / "v1-flat.counts"
    result = run("collocates", path, "c")
    assert "-V" in result.err
    assert [line.split("\t")[1:] for line in result.lines[1:]] == [
        ["d", "1", "NA", "1.74", "0.70", f"{naive.log_likelihood_ratio(1, 3, 1, 10):.2f}", "NA"],
        ["a", "1", "NA", "0.15", "0.10", "0.02", "NA"],
        ["b", "1", "NA", "0.15", "0.10", "0.02", "NA"],
    ]
    for flag in "--uncorrected", "--sort=logdice":
        fails("collocates", flag, path, "c", saying="-V")
    with_frequencies = run("collocates", "-V", write("v", "a 2\nb 2\nc 2\nd 1\n"), path, "c")
    assert with_frequencies.err == "" and "NA" not in with_frequencies.text


@pytest.mark.parametrize("flags", ["-n 3", "--top 1", "--above 1", "--rows list", "--words list"])
def test_counts_without_full_sums_are_refused_once_subset_has_cut_them(flags):
    write("list", "a\nb\n")
    part = run("subset", *flags.split(), STORED / "v1-flat.counts").out
    for stream in part, run("kmerge", stdin=part + part).out:
        fails("collocates", "-", "a", stdin=stream, saying=["subset", "--match"])


def test_twenty_are_listed_for_each_word_with_ties_by_id():
    stream = counts("".join(f"red w{n:02}\n" for n in range(30)))
    listed = [line.split()[1] for line in table(stream, "w05", "red")]
    assert listed == ["red", *(f"w{n:02}" for n in range(20))]


def test_a_word_is_its_own_collocate_except_in_boolean_counts():
    assert [line[:7] for line in table(counts("a a b\n", "-w", 1), "a")] == ["a a 2 2", "a b 1 1"]
    boolean = counts("a a b\nc\n", "--boolean", 2)
    write("vocab.txt", "not even a vocabulary\n")
    llr = naive.log_likelihood_ratio(1, 2, 1, 3)
    assert table(boolean, "a") == [f"a b 1 1 0.58 0.33 {llr:.2f} 13.42"]
    assert "leave out" in run("collocates", "-V", "vocab.txt", "-", "a", stdin=boolean).err


def test_frequencies_are_found_by_word():
    stream = run(
        "subset", "--columns", write("list", "jay"), stdin=counts(TEXT, "-w", 1, "--positional")
    ).out
    assert table(stream, "red", "-V", write("other", "jay 1\nfox 2\nred 3\n"))[0].startswith(
        "red jay_1 1 1 1.00"
    )


def test_mistakes_are_named():
    write("counts", counts(TEXT + "alone\n"))
    fails("collocates", "counts", "Red", saying="ask for 'red'")
    fails("collocates", "red", "counts", saying="the matrix goes first")
    fails("collocates", "-V", "absent", "counts", "red", saying="absent: ")
    fails("collocates", "--tokens", 9, "counts", "red", status=2, saying="--uncorrected")
    fails(
        "collocates", "-V", write("short", "red 3\n"), "counts", "red", saying=["short: ", "'fox'"]
    )
    fails("collocates", "-V", write("bare", "red\n"), "counts", "red", saying="no count")
    fails("collocates", "-", "red", stdin=run("pmi", "counts").out, saying="kmerge")
    assert "is empty" in run("collocates", "counts", "alone").err


def test_subsampled_counts_get_a_warning_beside_whole_frequencies():
    stream = counts(TEXT * 20, encode=["--subsample", 0.3])
    assert run("collocates", "-", "red", stdin=stream).err == ""
    assert "--subsample" in run("collocates", "-V", "vocab.txt", "-", "red", stdin=stream).err
