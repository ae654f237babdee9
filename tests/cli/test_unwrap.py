"""tokenize --unwrap: which files are hard-wrapped, and what becomes of them."""

import gzip
import random
import textwrap

import pytest

from harness import BUILD, need, run, write

MIB = 1 << 20
ENGLISH = "the a of river and in mill stood water to wheel slowly miller's was it nevertheless by"
RUSSIAN = "и в река мельница стояла вода на колесо медленно было тем не менее у старого"
HINDI = "और में नदी चक्की खड़ी थी पानी पर पहिया धीरे का फिर भी"
CHINESE = "我们 喜欢 学习 中国 历史 的 河 水 慢慢"


@pytest.fixture(autouse=True)
def built_with_icu():
    need(BUILD / "bin/tokenize")


def phrases(count, least, most, words=ENGLISH, space=" "):
    draw = random.Random(count)
    return [
        space.join(draw.choices(words.split(), k=draw.randint(least, most))) for _ in range(count)
    ]


def paragraphs(count=12, words=ENGLISH, space=" ", stop="."):
    sentences = [text.capitalize() + stop for text in phrases(4 * count, 6, 25, words, space)]
    return [space.join(sentences[at : at + 4]) for at in range(0, len(sentences), 4)]


def wrap(texts, width=70, between="\n\n", **options):
    return between.join(textwrap.fill(text, width, **options) for text in texts) + "\n"


def wrap_unevenly(texts):
    """As a typist does: each line ends up to twelve columns early."""
    draw, lines = random.Random(1), []
    for text in texts:
        rest = text
        while rest:
            lines.append(textwrap.wrap(rest, draw.randint(60, 72))[0])
            rest = rest[len(lines[-1]) :].lstrip()
        lines.append("")
    return "\n".join(lines)


WRAPPED = {
    "novel": wrap(paragraphs()),
    "narrow": wrap(paragraphs(), 30),
    "wide": wrap(paragraphs(), 120),
    "uneven": wrap_unevenly(paragraphs()),
    "crlf": wrap(paragraphs()).replace("\n", "\r\n"),
    "cr": wrap(paragraphs()).replace("\n", "\r") + "The End\n",
    "margin": wrap(paragraphs(), initial_indent="\t", subsequent_indent="\t"),
    "quoted": wrap(paragraphs(), initial_indent="> ", subsequent_indent="> "),
    "indented paragraphs": wrap(paragraphs(), between="\n", initial_indent="    "),
    "unmarked paragraphs": wrap(paragraphs(), between="\n"),
    "capitals": wrap(paragraphs()).upper(),
    "no punctuation": wrap(phrases(1, 900, 900)),
    "ten lines": "".join(wrap([" ".join(paragraphs())]).splitlines(True)[:10]),
    "russian": wrap(paragraphs(words=RUSSIAN)),
    "hindi": wrap(paragraphs(words=HINDI, stop="।")),
    "chinese": wrap(paragraphs(words=CHINESE, space="", stop="。"), 30),
}


def lines_of_one_width(words=ENGLISH):
    return textwrap.wrap(phrases(1, 900, 900, words)[0], 60)


NOT_WRAPPED = {
    "nine lines": WRAPPED["ten lines"].splitlines()[:9],
    "paragraphs": paragraphs(),
    "sentences": [text.capitalize() + "." for text in phrases(99, 6, 25)],
    "even sentences": [text + "." for text in lines_of_one_width()],
    "verse": [text.capitalize() for text in lines_of_one_width()],
    "russian verse": [text.capitalize() for text in lines_of_one_width(RUSSIAN)],
    "chinese verse": ["我们喜欢学习，中国历史的河，", "河水慢慢学习，我们喜欢中国。"] * 20,
    "posts": phrases(99, 3, 25),
    "ten words a line": phrases(99, 10, 10),
    "made-up words": phrases(99, 15, 15, " ".join(f"w{n}" for n in range(100))),
    "log": [f"12:{n:02} {text}" for n, text in enumerate(lines_of_one_width())],
    "log in small letters": [f"info: {text}" for text in lines_of_one_width()],
    "word list": ENGLISH.split(),
    "wrapped licence above documents": wrap(paragraphs(5)).splitlines() + paragraphs(9),
}


@pytest.mark.parametrize("name", WRAPPED)
def test_wrapped_text_is_joined_or_gets_a_warning(name):
    write("in", WRAPPED[name])
    joined, plain = run("tokenize", "--unwrap", "in"), run("tokenize", "in")
    assert joined == run("tokenize", "--paragraphs", "in") and joined.err == ""
    assert len(plain.lines) == len(WRAPPED[name].splitlines())
    assert plain.err.count("\n") == 1 and "--unwrap" in plain.err and "--paragraphs" in plain.err


@pytest.mark.parametrize("name", NOT_WRAPPED)
def test_other_text_keeps_a_document_a_line(name):
    write("in", "\n".join(NOT_WRAPPED[name]))
    found = run("tokenize", "--unwrap", "in")
    assert found == run("tokenize", "in") and found.err == ""
    assert len(found.lines) == len(NOT_WRAPPED[name])


@pytest.mark.parametrize("flags", [[], ["--sentences"]])
def test_each_file_has_its_own_verdict(flags):
    names = [write("a", WRAPPED["novel"]), write("b", "Red\nfox\n"), write("c", WRAPPED["narrow"])]
    found = run("tokenize", "--unwrap", "-v", *flags, *names)
    unwrapped = [*paragraphs(), "Red", "fox", *paragraphs()]
    assert found.out == run("tokenize", *flags, stdin="\n".join(unwrapped)).out
    assert found.err.splitlines()[:3] == [
        "tokenize: a: hard-wrapped",
        "tokenize: b: not hard-wrapped",
        "tokenize: c: hard-wrapped",
    ]
    assert run("tokenize", *flags, *names).err.count("\n") == 1


@pytest.mark.parametrize("is_wrapped", [True, False])
def test_the_first_mebibyte_decides_however_the_text_arrives(is_wrapped):
    def repeat(text, size):
        return text * (size // len(text))

    wrapped, long_lines = WRAPPED["novel"], "\n".join(paragraphs()) + "\n"
    usual, other = (wrapped, long_lines) if is_wrapped else (long_lines, wrapped)
    write("in", text := repeat(other, MIB // 5) + repeat(usual, MIB) + repeat(other, MIB))
    write("in.gz", gzip.compress(text.encode(), 1))
    wanted = run("tokenize", *["--paragraphs"] * is_wrapped, "in").out
    for args in ["-j1", "in"], ["-j4", "in"], ["-j4", "in.gz"], ["-j4"]:
        assert run("tokenize", "--unwrap", *args, stdin=text).out == wanted
