"""Every kind of list takes the same separators, quotes, headings and spaces."""

import csv
import io
import itertools

import pytest

from arrays import vectors_from
from harness import cells, counts, run, write

TEXT = "red fox jay\nfox owl\nowl red red fox\n"
VECTORS = {"red": (4, 0, 3), "fox": (9, 0, 0), "jay": (0, 2, 0), "owl": (0, 4, 3)}


def vocabulary(name):
    result = run("vocab", "--merge", name)
    return result.text, result.err


def stop_list(name):
    result = run("vocab", "-x", name, stdin=TEXT)
    return result.text, result.err


def pairs(name):
    result = run("tally", "-V", write("words", "red\nfox\njay\nowl\n"), name)
    return cells(result.out), result.err


def phrases(name):
    result = run("compound", name, stdin=TEXT)
    return result.text, result.err


def scores(name):
    result = run("evaluate", "-", name, stdin=vectors_from(VECTORS.values(), VECTORS))
    return result.lines[1].split("\t")[2:], result.err


def topics(name):
    result = run("coherence", "-", name, stdin=counts(TEXT, "--boolean", "document"))
    return [line.split("\t")[2] for line in result.lines[1:-1]], result.err


COUNTS = [["red", 3], ["fox", 2]]
PAIRS = [["red", "fox", 9], ["jay", "owl", 8], ["fox", "jay", 1]]
FOURS = [["fox", "red", "jay", "owl"], ["red", "fox", "owl", "jay"]]

# How each kind is read, its heading and its rows, and the right result.
KINDS = {
    "vocabulary": (vocabulary, ["word", "count"], COUNTS, "red 3\nfox 2\n"),
    "stop list": (stop_list, ["word", "count"], COUNTS, "owl 2\njay 1\n"),
    "pairs": (pairs, ["word", "context", "n"], PAIRS, {(a, b): n for a, b, n in PAIRS}),
    "phrases": (
        phrases,
        ["word1", "word2", "pmi"],
        PAIRS,
        "red_fox jay\nfox owl\nowl red red_fox\n",
    ),
    "ratings": (scores, ["Word 1", "Word 2", "Score"], PAIRS, ["0.8660", "3", "3"]),
    "analogies": (scores, ["word1", "word2", "word3", "word4"], FOURS, ["1.0000", "2", "2"]),
    "topics": (topics, ["V1", "V2", "V3", "V4"], FOURS, ["fox red jay owl", "red fox owl jay"]),
}


def table(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def numbered(heading, rows, first):
    return [["", *heading], *([number, *row] for number, row in enumerate(rows, first))]


def as_r_writes(heading, rows):
    named = [heading, *([str(number), *row] for number, row in enumerate(rows, 1))]
    return table(named, delimiter=" ", quoting=csv.QUOTE_NONNUMERIC)


FORMS = {
    "no heading": lambda heading, rows: table(rows),
    "commas": lambda heading, rows: table([heading, *rows], lineterminator="\n"),
    "semicolons": lambda heading, rows: "sep=;\n" + table([heading, *rows], delimiter=";"),
    "tabs in quotes": lambda heading, rows: table(rows, delimiter="\t", quoting=csv.QUOTE_ALL),
    "tabs": lambda heading, rows: table([heading, *rows], delimiter="\t"),
    "spaces at the edges": lambda heading, rows: table(rows).replace(",", " , "),
    "empty cells": lambda heading, rows: table(
        [*([*row, ""] for row in [heading, *rows]), ["", ""]]
    ),
    "pandas": lambda heading, rows: table(numbered(heading, rows, 0)),
    "write.csv": lambda heading, rows: table(numbered(heading, rows, 1), quoting=csv.QUOTE_ALL),
    "write.table": as_r_writes,
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("kind", KINDS)
def test_each_form_gives_the_clean_result(kind, form):
    read, heading, rows, right = KINDS[kind]
    assert read(write("list", FORMS[form](heading, rows))) == (right, "")


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "topics"])
def test_a_heading_lets_the_columns_come_in_any_order_among_others(kind):
    read, heading, rows, right = KINDS[kind]
    shuffled = [["type", *heading[::-1]], *(["a, b", *row[::-1]] for row in rows)]
    assert read(write("list", table(shuffled))) == (right, "")


@pytest.mark.parametrize("kind", KINDS)
def test_a_no_break_space_at_a_cells_edge_is_dropped(kind):
    read, heading, rows, right = KINDS[kind]
    assert (
        read(write("list", table([heading, *rows]).replace("red", "\u00a0red\u202f")))[0] == right
    )


@pytest.mark.parametrize("kind", KINDS)
def test_a_title_above_the_heading_is_left_out_with_a_warning(kind):
    read, heading, rows, right = KINDS[kind]
    found, err = read(write("list", table([["Table 1"], [], heading, *rows])))
    assert found == right and "'Table 1' stands above the heading" in err


MARKED = ['"', '""', '"a"', '"a', ",", ";", "#", "|", "1,000", "a,1", "a;b", "7", "a\u00a0", "word"]
UNIFORM = [['"n"', '"x"'], ["a,1", "b,2"], ["1,000", "2,000"], ["a,", "b,"], ["the", "1", "2"]]


@pytest.mark.parametrize("words", [MARKED, ["word", "count"], *UNIFORM], ids=" ".join)
def test_what_vocab_and_decode_write_reads_back_exactly(words):
    stream = counts(" ".join(words), "-w", 20)
    assert run("vocab", "--merge", "vocab.txt").text == run("vocab", stdin=" ".join(words)).text

    labels = run("decode", "--to", "rows", stdin=stream).out
    write("rows", labels)
    assert (
        run("vocab", "-x", "rows", stdin=" ".join([*words, "a", "other"])).text == "a 1\nother 1\n"
    )

    write("cells", run("decode", stdin=stream).out)
    tallied = run("tally", "-V", "rows", "cells").out
    assert run("decode", "--to", "rows", stdin=tallied).out == labels
    assert cells(tallied) == dict.fromkeys(itertools.permutations(words, 2), 1)

    text = "".join(f"{a} {b}\n" for a, b in itertools.permutations(words, 2))
    assert run("compound", "cells", stdin=text).text == text.replace(" ", "_")


@pytest.mark.parametrize(
    ("listed", "saying"), [("red,3\nfox,2\n", "if this is CSV"), ('"red"\n"fox"\n', "its quotes")]
)
def test_a_list_that_decode_could_have_written_gets_a_cure_that_works(listed, saying):
    found, err = stop_list(write("list", listed))
    assert "red" in found and saying in err and "name in .csv" in err
    assert stop_list(write("list.csv", listed)) == ("owl 2\njay 1\n", "")


def test_a_name_above_a_single_column_stays_a_word_with_a_warning():
    result = run("vocab", "-x", write("list.csv", "word\nred\n"), stdin="red word fox\n")
    assert result.text == "fox 1\n" and "if it is a heading" in result.err
