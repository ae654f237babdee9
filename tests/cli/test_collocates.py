"""collocates: the table's scores, its order, and where its frequencies come from."""

import math
import random

import pytest

import naive
from harness import cells, counts, fails, run, write

TEXT = "red fox\nred fox\nred jay\n"


def table(stream, *args):
    result = run("collocates", "-", *args, stdin=stream)
    assert result.lines[0] == "word\tcollocate\tcount\tfrequency\tmi\ttscore\tllr\tlogdice"
    return [line.replace("\t", " ") for line in result.lines[1:]]


def test_the_table_worked_out_by_hand():
    assert table(counts(TEXT, "-w", 1), "red") == [
        "red fox 2 2 1.00 0.71 3.82 13.68",
        "red jay 1 1 1.00 0.50 1.59 13.00",
    ]


@pytest.mark.parametrize("column", ["count", "frequency", "mi", "tscore", "llr", "logdice"])
def test_each_column_can_give_the_order(column):
    draw = random.Random(1)
    text = " ".join(
        draw.choices([f"w{n}" for n in range(60)], [1 / (n + 1) for n in range(60)], k=1500)
    )
    stream = counts(text, "-w", 2, "--weight", "harmonic")
    frequency, llr = naive.vocabulary(text), cells(run("pmi", "--measure", "llr", stdin=stream).out)
    rows, a = [], frequency["w1"]
    for (word, other), n in cells(stream).items():
        if word == "w1" and n >= 1.5:
            b = frequency[other]
            row = {"count": n, "frequency": b, "mi": math.log2(n / b * (9000 / a))}
            row["tscore"] = (n - a * b / 9000) / math.sqrt(n)
            rows.append(
                (other, row | {"llr": llr[word, other], "logdice": 14 + math.log2(2 * n / (a + b))})
            )
    rows.sort(key=lambda row: -row[1][column])

    found = [
        line.split()
        for line in table(stream, "w1", "--sort", column, "--top", 15, "-m", 1.5, "--tokens", 9000)
    ]
    assert len(rows) > 15 and [fields[1] for fields in found] == [other for other, _ in rows[:15]]
    for fields, (_, row) in zip(found, rows):
        assert list(map(float, fields[2:])) == pytest.approx(list(row.values()), abs=0.00501)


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
    assert "leave out" in run("collocates", "--tokens", 5, "-", "a", stdin=boolean).err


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
    fails("collocates", "-V", "absent", "counts", "red", saying=["absent: ", "-V"])
    fails(
        "collocates", "-V", write("short", "red 3\n"), "counts", "red", saying=["short: ", "'fox'"]
    )
    fails("collocates", "-V", write("bare", "red\n"), "counts", "red", saying="no count")
    fails("collocates", "-", "red", stdin=run("pmi", "counts").out, saying="kmerge")
    assert "is empty" in run("collocates", "counts", "alone").err


def test_subsampled_counts_get_a_warning():
    write("vocab.txt", "red 3\nfox 2\njay 1\n")
    for flags in [], ["--subsample", 0.3]:
        runs = run("pairs", stdin=run("encode", *flags, stdin=TEXT * 20).out).out
        result = run("collocates", "-", "red", stdin=run("kmerge", stdin=runs).out)
        assert ("--subsample" in result.err) == bool(flags)


@pytest.mark.parametrize("flags", [["--top", 1], ["--above", 1]])
def test_counts_that_have_lost_cells_get_a_warning_unless_boolean(flags):
    write("vocab.txt", "red 3\nfox 2\njay 1\n")
    for window in [], ["--boolean", 2]:
        part = run("subset", *flags, stdin=counts(TEXT, *window)).out
        assert ("llr comes from" in run("collocates", "-", "red", stdin=part).err) == (not window)
