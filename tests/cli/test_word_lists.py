"""Vocabularies and stop lists are read as people type them."""

import gzip
from pathlib import Path

import pytest

from harness import cells, counts, fails, ids, run, write


def labels(vocab):
    return run("decode", "--to", "rows", stdin=ids("", vocab=vocab)).lines


@pytest.mark.parametrize(
    "vocab",
    [
        "red\nfox\njay",
        "red 3\nfox\t2\njay\n",
        "  red \t 3 \r\n\r\n \r\nfox 002\r\njay 0\r\n\r\n",
        "red 3.0\rfox 18446744073709551615\rjay\r",
        "\ufeffred 3\n\ufefffox 2\njay 1\n",
        "red\t3\r\nfox\t2\r\njay\t1\r\n".encode("utf-16"),
        gzip.compress(b"red\nfox\njay\n"),
        "word\tcount\nred\t2\nfox\t1\njay\t1\n",
        "\nWord form  Frequency\r\n\r\nred 2\nfox 1\njay 1\n",
    ],
    ids=range(9),
)
def test_each_way_of_typing_gives_the_same_words(vocab):
    assert labels(vocab) == ["red", "fox", "jay"]


def test_counts_may_be_written_as_r_and_data_frames_write_them():
    listed = write("list", "a 1e+05\nb 1.25E3\nc 12.0\nd 2.00e+00\n")
    assert run("vocab", "--merge", listed).text == "a 100000\nb 1250\nc 12\nd 2\n"


@pytest.mark.parametrize(
    "count", ["1.000", "1.25e1", "1e-1", "2e19", "1e", "1.", "1e2x", "NA", '"2"']
)
def test_a_count_that_is_not_surely_whole_is_refused(count):
    fails("encode", "-V", write("list", f"red {count}\n"), saying=["line 1", f"'{count}'"])


def test_a_number_on_its_own_line_is_a_word():
    assert labels("7\n12\nred\nfox\n") == ["7", "12", "red", "fox"]


@pytest.mark.parametrize(
    ("vocab", "saying"),
    [
        ("red 2\nfox 1\nred 2\n", ["line 3", "'red'", "line 1"]),
        ("\r\n\r\nred\r\n\r\nfox\r\n\r\nred\r\n\r\njay", ["line 7", "already on line 3"]),
        ("word count\nred\n", ["line 1", "'count'", "heading"]),
        ("red 2\nfox -1\n", ["line 2", "'-1'"]),
        ("red 2\rfox 1.5\r", ["line 2", "'1.5'"]),
        ("red 1,200\n", ["line 1", "'1,200'"]),
        ("red 18446744073709551616\n", ["line 1", "2^64"]),
        ("      2 red\n", ["line 1", "word first"]),
        ("red 2\n\nnew york 5\n", ["line 3", "third field"]),
        ("red\n" + "x" * 1000, ["line 2", "999 bytes"]),
        ("red\n" + "x " * 500_000, ["line 2", "65536 bytes"]),
        ("word,count\nred,2\nfox,1,200\n", ["line 3", "third field"]),
        ("word,count\nred,2\n,1\n", ["line 3", "no word"]),
        ("red\t2\nnew york\t1\n", ["line 2", "several words"]),
    ],
    ids=range(14),
)
def test_a_bad_line_is_named(vocab, saying):
    fails("encode", "-V", write("list", vocab), saying=["list: ", *saying])


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("last", ["w7", "fox jay"])
def test_lines_are_counted_across_blocks(pack, last):
    vocab = "".join(f"w{n}\r\n\r\n" for n in range(60_000)) + last
    fails("encode", "-V", write("list", pack(vocab.encode())), saying="line 120001")


@pytest.mark.parametrize(
    ("vocab", "saying"),
    [
        ('"red";"2"\n"fox";"1"\n', "CSV"),
        ("Red\nFox\n", "none of its words, such as 'Fox'"),
        ('"red" 2\n"fox" 1\n', "quotes"),
        (b"red\ncaf\xe9\n", "not UTF-8"),
        ("red\u00a02\n", "Unicode space"),
    ],
)
def test_a_list_that_would_match_nothing_gets_a_warning(vocab, saying):
    assert saying in run("vocab", "-x", write("list", vocab), stdin="red").err


def test_extending_a_list_that_matches_nothing_gets_a_warning():
    assert (
        "none of its words" in run("vocab", "--extend", write("list", "red,2\n"), stdin="red").err
    )


def test_words_that_only_resemble_a_table_get_no_warning():
    assert run("encode", "-V", write("list", 'red\n1,000\n"fox"\n'), stdin="red").err == ""


@pytest.mark.parametrize(("total", "is_warned"), [(5, True), (1, False)])
def test_a_row_of_totals_gets_a_warning(total, is_warned):
    result = run("vocab", "--merge", write("list", f"red\t3\nfox\t2\nTotal\t{total}\n"))
    assert ("the sum of the others" in result.err) == is_warned


def test_a_stop_list_may_repeat_a_word():
    stop = write("stop", "\ufeffthe\r\n\r\na\r\nthe\r\n")
    assert run("vocab", "-x", stop, stdin="the fox a\n").text == "fox 1\n"


def test_token_numbers_allow_blank_lines_only_at_the_end():
    fails("encode", "--from", "u16", "-V", write("list", "red\n\nfox\n"), saying="line 2 is blank")
    result = run("encode", "--from", "u16", "-V", write("list", "red\nfox\n\n"), stdin=b"\1\0")
    assert run("decode", stdin=result.out).text == "fox\n"


@pytest.mark.parametrize(
    "stop",
    [
        " | A title\nthe | article\nof   | preposition\n",
        "# common words\nthe\nof # a preposition\n",
        "the|an article\nof 12 | with its count\n|" + "-" * 2000 + " a rule\n",
        "word count\nthe 9\nof 8\n",
        "word\tscore\nthe\t0.75\nof\t-1,5\n",
        "the\t3,000\nof\t12\t0.4%\n",
    ],
)
def test_a_published_stop_list_serves_as_it_stands(stop):
    result = run("vocab", "-x", write("stop", stop), stdin="the title of word\n")
    assert (result.text, result.err) == ("title 1\nword 1\n", "")


@pytest.mark.parametrize(
    "stop", ["the\nin spite of\n", "in spite\nthe\n", "the\nin 2.55\n", "the\nin spite\t0.5\n"]
)
def test_an_entry_of_several_words_is_skipped_with_a_warning(stop):
    result = run("vocab", "-x", write("stop", stop), stdin="the in\n")
    assert result.text == "in 1\n" and "1 line of several words" in result.err


def test_a_line_that_is_an_entry_is_no_comment():
    stop = write("stop", "#\n#tag\n| 12\na|b\n")
    assert run("vocab", "-x", stop, stdin="# #tag | a|b a\n").text == "a 1\n"


def test_chosen_rows_may_have_comments_and_a_vocabulary_may_not():
    write("list", "# my words\nred | a colour\n")
    assert list(cells(run("pmi", "--rows", "list", stdin=counts("red fox\n")).out)) == [
        ("red", "fox")
    ]
    fails("encode", "-V", "list", saying="line 1")


def test_token_numbers_start_below_a_heading():
    write("list", "word count\nred 2\nfox 1\n")
    assert (
        run("decode", stdin=run("encode", "--from", "u16", "-V", "list", stdin=b"\1\0").out).text
        == "fox\n"
    )


@pytest.mark.parametrize(
    "word",
    [
        b"%PDF-1.4",
        b"{\\rtf1",
        b"PK\3\4",
        b"BZh91AY&SY",
        b"\x1f\x8b",
        b"\xff\xfe",
        b"\x28\xb5\x2f\xfd",
    ],
)
def test_whatever_vocab_writes_is_read(word):
    text = b"red " + word + b" " + word + b"\n"
    assert run("decode", stdin=ids(text)).out == text
    assert Path("vocab.txt").read_bytes().startswith(word)
