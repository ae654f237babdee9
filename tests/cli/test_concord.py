"""concord and cooc concord: small cases whose rows are worked out by hand."""

import json
import re
import textwrap
from collections import Counter

import pytest

from harness import (
    BUILD,
    fails,
    job,
    native_only,
    need,
    need_simd,
    on_terminal,
    peak_memory,
    run,
    write,
)

WINE = "Red wine, white WINE.\n\nNo wines; red\twine is “wine”!\n"
NOVEL = "\n\n".join([textwrap.fill("She poured out the red wine. " * 30 + "He left.", 50)] * 3)


def rows(*args, stdin):
    """Without the heading and the file, and with | between the cells."""
    heading, *lines = run("concord", *args, stdin=stdin).lines
    assert heading == "file\tline\tleft\tword\tright"
    return [line.partition("\t")[2].replace("\t", "|") for line in lines]


def found(*args, stdin):
    return [row.split("|")[2] for row in rows(*args, stdin=stdin)]


def counted(*args, stdin=b""):
    heading, line = run("concord", *args, "--count", stdin=stdin).lines
    assert heading == "matches\tpairs\tdocuments"
    return line.replace("\t", " ")


def test_each_match_is_shown_as_it_was_written():
    assert rows("Wine", "--width", 7, stdin=WINE) == [
        "1|Red |wine|, white",
        "1| white |WINE|.",
        "3|s; red |wine| is “wi",
        "3|ne is “|wine|”!",
    ]


def test_files_are_named_and_numbered_one_by_one():
    files = write("a\tb", "x\nred wine"), write("empty", ""), "-", write("c", "wine\n")
    assert run("concord", "wine", *files, stdin="\n\nwine").lines[1:] == [
        "a b\t2\tred \twine\t",
        "-\t3\t\twine\t",
        "c\t1\t\twine\t",
    ]
    assert counted("wine", "--near", "wine", *files, stdin="wine") == "0 0 0"
    assert counted("wine", "--paragraphs", *files, stdin="wine") == "3 NA 3"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_as_people_save_it_gives_the_same_rows(encoding, line_end):
    saved = NOVEL.replace("\n", line_end).encode(encoding)
    assert rows("she", stdin=saved) == rows("she", stdin=NOVEL)


def test_hard_wrapped_text_is_unwrapped_unless_lines_are_asked_for():
    assert NOVEL.startswith("She poured out the red wine. She poured out the\nred wine. She")
    assert rows("the red", "--width", 4, stdin=NOVEL)[:2] == ["1|out |the red| win"] * 2
    assert counted("the red", stdin=NOVEL) == "90 NA 3"
    assert len(rows("the red", "--lines", stdin=NOVEL)) == NOVEL.count("the red") < 90
    assert rows("left", "--width", 10**6, stdin=NOVEL)[1].endswith("wine. He |left|.")


def test_a_sentence_keeps_its_own_punctuation():
    text = "Mr. Lee said: “Wine?” (Wine\nit was.) No wines.\n \x1b[0m\n- wine -\n"
    assert rows("wine", "--sentences", "--paragraphs", stdin=text) == [
        "1|Mr. Lee said: “|Wine|?”",
        "1|(|Wine| it was.)",
        "4|- |wine| -",
    ]


@pytest.mark.parametrize("level", ["none", "avx2"])
@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("wine*", "wine wines Winery"),
        ("*ine", "wine swine ﬁne"),
        ("w*n*y", "Winery wintry"),
        ("a*a", "aa"),
        ("ЧАЙ*", "чай чайка"),
        ("葡*", "葡萄酒"),
        ("*해", "사랑해"),
        ("* wine*", "wine_wines swine_Winery"),
        ("ꙁ*", "ꙁа"),
    ],
)
def test_a_star_stands_for_any_part_of_a_word(query, words, level):
    text = "wine wines swine Winery wintry ﬁne a aa\nчай чайка 葡萄酒 사랑해 ꙁа"
    lines = run("concord", query, stdin=text, env=need_simd(level)).lines[1:]
    assert [line.split("\t")[3].replace(" ", "_") for line in lines] == words.split()


def test_the_query_is_tokenized_as_the_text_is():
    assert found("Well-known, DON'T", stdin="well known don’t") == ["well known don’t"]
    assert found("Wine", "--keep-case", stdin="wine Wine") == ["Wine"]
    assert found("l'*", "--language", "fr", stdin="L’eau de l'île") == ["L’eau", "l'île"]
    assert found("a a", stdin="a, a; a") == ["a, a", "a; a"]


def test_tokenized_text_is_split_only_at_spaces():
    text = "good_ADJ wine_NOUN ,_PUNCT *_SYM Good_ADJ\n"
    assert found("*_ADJ", "--tokenized", stdin=text) == ["good_ADJ", "Good_ADJ"]
    assert found(",_PUNCT \\**", "--tokenized", stdin=text) == [",_PUNCT *_SYM"]


def test_near_counts_every_pair_within_the_window():
    text = "red red wine x x x x x red\nwine\nred x wine wine\n"
    assert counted("wine", stdin=text) == "4 NA 3"
    assert counted("wine", "--near", "red", stdin=text) == "3 4 2"
    assert counted("wine", "--near", "red", "-w", 6, stdin=text) == "3 5 2"
    assert counted("wine", "--near", "red", "--left", 0, "-w", 6, stdin=text) == "1 1 1"
    assert counted("wine", "--near", "wine", stdin=text) == "2 2 1"
    assert counted("red wine", "--near", "red", "-w", 1, stdin=text) == "1 1 1"
    assert counted("wine", "--near", "red red", "-w", 1, stdin=text) == "1 1 1"
    assert counted("wine", "--near", "x red", "-w", 4, stdin=text) == "0 0 0"


def test_sorting_goes_by_the_nearest_word_first_and_keeps_ties_in_order():
    text = "a Z, x b\nb a x ab\nx a c\na a x A b\nb a x AB\n"
    for side, lines in ("left", "3 4 2 5 1"), ("right", "4 3 2 5 1"):
        assert [row[0] for row in rows("x", "--sort", side, stdin=text)] == lines.split()


def test_a_sample_is_even_and_depends_only_on_its_seed():
    text = "".join(f"wine {number}\n" for number in range(200_000))
    sample = rows("wine", "--sample", 1000, "-j", 1, stdin=text)
    assert rows("wine", "--sample", 1000, "-j", 3, "-S", "1G", stdin=text) == sample
    assert rows("wine", "--sample", 1000, "--seed", 1, stdin=text) != sample
    lines = [int(row.partition("|")[0]) for row in sample]
    assert lines == sorted(set(lines)) and len(lines) == 1000
    tenths = Counter((line - 1) // 20_000 for line in lines)
    assert all(65 < tenths[tenth] < 135 for tenth in range(10))


def test_a_width_of_a_million_reaches_across_blocks():
    left, right = "я, " * 400_000, " 酒!" * 400_000
    assert rows("wine", "--width", 10**6, "-j", 3, stdin=f"wine\n{left}wine{right}\nx\n") == [
        "1||wine|",
        f"2|{left[-(10**6) :]}|wine|{right[: 10**6]}",
    ]


@native_only
def test_sorting_one_huge_line_stays_within_the_budget():
    write("text", "".join(f"{number % 997} " for number in range(40_000)))
    flags = "*", "text", "--sort", "left", "--width", 1000
    assert peak_memory("concord", *flags, "-S", "1M", "-o", "sorted") < 65 << 20
    assert peak_memory("concord", *flags, "-S", "1G", "-o", "/dev/null") > 65 << 20
    with open("sorted") as file:
        before = [line.split("\t", 3)[2].rsplit(None, 1)[-1:] for line in file][1:]
    assert before == sorted(before) and len(before) == 40_000


def test_on_a_terminal_the_matches_line_up_and_stand_out():
    text = "我们喝 tea 了\nthe\u0301 Teas\x1b!\n"
    assert on_terminal(
        "concord", "tea*", stdin=text, env={"TERM": "xterm", "NO_COLOR": ""}
    ).lines == [
        "file  line     left  word  right",
        "-        1  我们喝   \x1b[1;31mtea\x1b[0m    了",
        "-        2     the\u0301   \x1b[1;31mTeas\x1b[0m  \\x1b!",
    ]
    assert "\x1b" not in on_terminal("concord", "tea", stdin=text, env={"TERM": "dumb"}).text


def test_rows_fit_the_terminal_unless_a_width_is_given():
    name = write("a-very-long-name-for-a-file.txt", "酒" * 60 + " tea " + "x" * 60)
    row = on_terminal("concord", "tea", name, env={"TERM": "dumb"}).lines[1]
    assert re.fullmatch(r"…\S+-file.txt +1 +酒{16,}   tea    x{30,}", row)
    assert len(row) + row.count("酒") == 100
    row = on_terminal("concord", "tea", name, "--width", 50, env={"TERM": "dumb"}).lines[1]
    assert row.split() == [name, "1", "酒" * 49, "tea", "x" * 49]


def test_csv_keeps_every_context_as_text():
    assert run("concord", "a", "--csv", stdin='=1+1 a-b, "c"').text == (
        '\ufefffile,line,left,word,right\r\n\'-,1,"\'=1+1 ",a,"\'-b, ""c"""\r\n'
    )


@pytest.mark.parametrize(
    ("args", "saying"),
    [
        ([], "name a word"),
        (["?!"], "no word in '?!'"),
        (["a", "--near", ""], "no word in ''"),
        (["a", "--near", "b", "--near", "c"], "only once"),
        (["a", "-w", 3], "--width"),
        (["a", "--near", "b", "--left", 0, "--right", 0], "both 0"),
        (["a", "--tokenized", "--sentences"], "--sentences has no effect"),
    ],
)
def test_wrong_usage(args, saying):
    fails("concord", *args, status=2, saying=saying)
    assert saying in run("cooc", "concord", *args, status=2).err


def test_the_job_reads_a_folder_of_prose_as_concord_does(tmp_path):
    (tmp_path / "books").mkdir()
    files = write("books/1.txt", NOVEL), write("books/2.txt", WINE)
    for flags in [], ["--lines"], ["--near", "red", "--left", 0, "--sort", "left", "--csv"]:
        assert (
            job("concord", "wine", "books", *flags).out
            == run("concord", "wine", *files, *flags).out
        )
    assert job("concord", "--count", "--", "-wine", "books").lines[1] == "94\tNA\t5"


def test_the_job_numbers_records_and_never_joins_them():
    need(BUILD / "bin/plaintext")
    write("a.jsonl", "".join(json.dumps({"text": line}) + "\n" for line in NOVEL.splitlines()))
    shown = job("concord", "the red", "a.jsonl").out
    assert shown == run("concord", "the red", "--lines", stdin=NOVEL).out


def test_the_job_shows_the_tokens_of_a_treebank():
    need(BUILD / "bin/plaintext")
    tokens = "1\tGood\tgood\tADJ", "2\twines\twine\tNOUN"
    write("a.conllu", "".join(token + "\t_" * 6 + "\n" for token in tokens))
    result = job("concord", "good_ADJ", "--near", "*_NOUN", "a.conllu", "-f", "lemma", "-f", "upos")
    assert (result.lines[1:], result.err) == (["-\t1\t\tgood_ADJ\t wine_NOUN"], "")
    fails("cooc", "concord", "7", "--from", "u16", status=2, saying="no text to show")
