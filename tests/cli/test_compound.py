"""compound: which phrases are joined, in lines of any length."""

import gzip

import pytest

import naive
from drawing import seeds, threads
from harness import counts, fails, native_only, on_terminal, peak_memory, run, write

BLOCK = 256 << 10


def compound(phrases, text, *args):
    return run("compound", write("list", phrases), *args, stdin=text).text


@pytest.mark.parametrize(
    ("phrases", "text", "joined"),
    [
        (
            "new york\nnew york times\nyork times\n",
            "the new york times\nnew\nyork\n",
            "the new_york_times\nnew\nyork\n",
        ),
        ("a a\n", "a a a\n", "a_a a\n"),
        ("a b c d\na b\nc e\n", "a b c e", "a_b c_e\n"),
        ("a b", " a \t b\0c \r\n\r\n\ufeffa b\r\rb\n", "a_b c\n\na_b\n\nb\n"),
        ("\ufeffa\tb\t-1.5e3\r\n\r\nb 52\r\nc  d \t 7\r\n", "a b b 52 c d 7\n", "a_b b_52 c_d 7\n"),
        ("", "a  b\n", "a b\n"),
        ("a b", "", ""),
    ],
)
def test_leftmost_then_longest_and_never_across_lines(phrases, text, joined):
    assert compound(phrases, text) == joined


def test_decodes_output_serves_as_the_list():
    listed = run("decode", stdin=run("pmi", stdin=counts("São Paulo\n", "--left", 0)).out).out
    assert compound(listed, "São Paulo São\n", "--joiner", "·") == "São·Paulo São\n"


@pytest.mark.parametrize(
    "score",
    [
        "0,75",
        "1,234.5",
        "1.234,5",
        "1'234",
        "1\u202f234",
        "\u22120.5",
        "(0.5)",
        "0.5-",
        "1,5E-03",
        "7%",
    ],
)
def test_a_score_may_be_as_a_spreadsheet_shows_it(score):
    assert compound(f"a\tb\t{score}\n", "a b c\n") == "a_b c\n"


@pytest.mark.parametrize("word", ["9-11", "3d", ".", "-", "%", "e5"])
def test_a_last_word_that_resembles_a_score_stays(word):
    assert compound(f"a\t{word}\n", f"a {word}\n") == f"a_{word}\n"


@pytest.mark.parametrize(
    ("phrases", "saying"),
    [
        ("a\tb\t0.5\nb\tc\tNaN\n", "line 2: the last field is not a number"),
        ("b\tc\tNaN\na\tb\t0.5\n", "line 1: the last field is not a number"),
        ("b\tc\t#DIV/0!\na\tb\t0.5\n", "line 1: the last field is not a number"),
        ("x\ty\tpmi\nb\tc\tlow\na\tb\t0.5\n", "line 2: the last field is not a number"),
        ("x\ty\tz\t1\nb\tc\tNA\na\tb\t0.5\n", "line 2: the last field is not a number"),
        ('"a"\t"b"\n', "none of its phrases"),
        ("A B\n", "none of its phrases"),
        ("a\tb\t3\t0.5\n", "none of its phrases"),
        ("\n", "no phrases"),
    ],
)
def test_a_list_that_is_misread_gets_a_warning(phrases, saying):
    assert saying in run("compound", write("list", phrases), stdin="a b c\n").err


def test_a_heading_a_phrase_with_no_score_and_an_empty_text_get_no_warning():
    listed = write("list", "word\tcontext\tnpmi\na\tb\t0.5\nc\td\t\ne f g\n")
    result = run("compound", listed, stdin="a b c d e f g\n")
    assert (result.text, result.err) == ("a_b c_d e_f_g\n", "")
    assert run("compound", listed, stdin="").err == ""


def test_files_keep_their_order_and_end_lines():
    files = write("a", "x a"), write("b.gz", gzip.compress(b"b a b"))
    assert compound("a b", "", files[0], "--files-from", write("names", files[1])) == "x a\nb a_b\n"


def test_control_bytes_are_escaped_on_a_terminal_only():
    text = "a b \x1b]0;X\x07\né\n"
    assert (
        on_terminal("compound", write("list", "a b"), stdin=text).text == "a_b \\x1b]0;X\\x07\né\n"
    )
    assert compound("a b", text) == text.replace("a b", "a_b")


def test_mistakes_are_named():
    fails("compound", write("list", "a b\nnew_york\t3\n"), saying=["list: line 2", "one word"])
    fails("compound", write("list", "a " * 501), saying=["line 1", "999"])
    fails("compound", "--joiner", " ", "list", saying="white space", status=2)
    fails("compound", "-", saying="standard input", status=2)
    fails("compound", saying="list", status=2)


@seeds(12)
def test_long_lines_give_what_the_reference_does(draw):
    """With few words there is no token at which a block could safely end."""
    words = ["a", "é", "ccc", "d" * 40][: draw.randint(1, 4)]
    phrases = {tuple(draw.choices(words, k=draw.randint(2, 5))) for _ in range(draw.randint(1, 6))}
    words += ["other"] * draw.randint(0, 1)
    lines = [draw.choices(words, k=draw.choice([0, 7, 150_000])) for _ in range(3)]
    text = "".join(" ".join(tokens) + "\n" for tokens in lines)
    found = compound("\n".join(map(" ".join, phrases)), text, *threads(draw))
    assert [line.split() for line in found.splitlines()] == [
        naive.join_phrases(tokens, phrases) for tokens in lines
    ]


@pytest.mark.parametrize("size", [BLOCK - 4, BLOCK, 5 * BLOCK])
def test_a_token_or_a_space_may_be_longer_than_a_block(size):
    assert compound("a b", f"a b {'x' * size} a{' ' * size}b a") == f"a_b {'x' * size} a_b a\n"


@native_only
def test_memory_does_not_follow_a_line():
    words = write("list", "a a"), write("text", "a " * 30_000_000)
    assert peak_memory("compound", "-j2", *words, "-o", "/dev/null") < 25 << 20
