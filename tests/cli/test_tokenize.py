"""tokenize: Unicode words, lines and paragraphs, and an ASCII path that equals ICU."""

import gzip
import itertools
import json
import random
import re

import pytest

from harness import BUILD, ROOT, fails, need, run, sh, write

BLOCK = 256 << 10


@pytest.fixture(autouse=True)
def built_with_icu():
    need(BUILD / "bin/tokenize")


def tokenize(text, *args):
    result = run("tokenize", *args, stdin=text)
    assert result.err == ""
    return result.text


@pytest.mark.parametrize(
    ("prose", "words"),
    [
        ("Don't stop!", "don't stop"),
        ("well-known (U.S.)", "well known u.s"),
        ("$1,024.50, 3rd", "1,024.50 3rd"),
        ("snake_case ____ @", "snake_case"),
        ("“It’s over”—he said… 🦊", "it’s over he said"),
        ("AÇÃO, coraçãO", "ação coração"),
        ("Cafe\u0301 CAFÉ J\u030c", "café café \u01f0"),
        ("Привет, МИР!", "привет мир"),
        ("ΟΔΟΣ.", "οδος"),
        ("我们喜欢学习。", "我们 喜欢 学习"),
        ("私は学生です", "私 は 学生 です"),
        ("ภาษาไทย", "ภาษา ไทย"),
        ("안녕 세상!", "안녕 세상"),
        ("a\u00a0b\u3000c\u2003d\u2028e Quoi\u202f?", "a b c d e quoi"),
        ("\ufeffhy\u00adphen\u200e a\ufeffb", "hyphen ab"),
        ("\x1b[1;32mR\x1b[m\x1b[Ked\x1b[0m \x1bfox \x1b[7", "red fox 7"),
    ],
)
def test_prose_becomes_words(prose, words):
    assert tokenize(prose) == words + "\n"


def test_keep_case_still_normalises():
    assert tokenize("The CAFE\u0301.", "--keep-case") == "The CAFÉ\n"


def test_the_locale_changes_nothing():
    assert run("tokenize", stdin="IĞDIR", env={"LC_ALL": "tr_TR.UTF-8"}).text == "iğdir\n"


def test_each_line_gives_one_line():
    assert tokenize("Red\r\n\r\n...\rfox\njay") == "red\n\n\nfox\njay\n"
    assert tokenize("") == ""


@pytest.mark.parametrize("args", [[], ["--keep-case"]])
def test_the_ascii_path_equals_icu(args):
    """With no-break spaces for its spaces and one at its end, a whole line goes to ICU."""
    ascii_bytes = [chr(byte) for byte in range(1, 128) if chr(byte) not in "\r\n"]
    lines = ["".join(p) for p in itertools.product("aZ1.',;:_@\"- ", repeat=4)]
    lines += [a + b + c + a for a in "a1" for b in ascii_bytes for c in ["", *ascii_bytes]]
    lines += ["".join(p) for p in itertools.product("a1._@ ‘’“”–—…é\u0301", repeat=4)]
    draw = random.Random(1)
    alphabet = ascii_bytes + list("aB12 .',:") * 30
    lines += ["".join(draw.choices(alphabet, k=40)) for _ in range(5000)]
    for_icu = [re.sub("[ \t\v\f]", "\u00a0", line) + "\u00a0" for line in lines]
    fast, slow = (tokenize("\n".join(text), *args).split("\n") for text in (lines, for_icu))
    assert list(zip(lines, fast)) == list(zip(lines, slow))


def test_remembered_chunks_equal_fresh_ones():
    draw = random.Random(2)
    chunks = ["".join(draw.choices("aB1.'éЖ’中国_-", k=draw.randint(1, 25))) for _ in range(3000)]
    lines = [draw.choices(chunks, k=10) for _ in range(2000)]
    spaced, whole = ("\n".join(space.join(line) for line in lines) for space in " \u00a0")
    assert tokenize(spaced).split("\n") == tokenize(whole).split("\n")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_paragraphs_join_lines_and_end_at_blank_ones(ending):
    prose = "\n\n  Red\nfox\n* * *\nran.\n \t\n\n---\n\nBlue\n\u00a0\njay".replace("\n", ending)
    assert tokenize(prose, "--paragraphs") == "red fox ran\nblue\njay\n"


def test_paragraphs_mend_words_wrapped_in_scripts_without_spaces():
    assert tokenize("我们喜\n  欢学习\nred\nлиса\nлиса", "--paragraphs") == (
        "我们 喜欢 学习 red лиса лиса\n"
    )


@pytest.mark.parametrize(
    ("piece", "words"),
    [("Red fox, ", "red fox"), ("我们喜欢学习。", "我们 喜欢 学习"), ("Red-fox/", "red fox")],
)
def test_a_line_may_span_many_blocks(piece, words):
    assert tokenize(piece * 70_000, "-j3").split(" ") == (" ".join([words] * 70_000) + "\n").split(
        " "
    )


def test_a_huge_word_leaves_no_short_piece():
    words = tokenize("red " + "é" * (BLOCK + 3) + " fox").split()
    assert [word for word in words if len(word) < 1000] == ["red", "fox"]


@pytest.mark.parametrize("seed", range(4))
def test_lines_and_paragraphs_do_not_depend_on_where_blocks_end(seed):
    draw = random.Random(seed)
    pieces = ["red", "fox", "red", "fox", "!", " ", "\n", "\n", "\r\n", "\r"]
    sizes = [1, 1, 1, 2, BLOCK // 2, BLOCK]
    prose = "".join(draw.choice(pieces) + " " * draw.choice(sizes) for _ in range(60))
    prose += "".join(draw.choices(pieces, k=BLOCK))

    def words(text):
        return " ".join(re.findall("[a-z]+", text))

    lines = [*re.split("\r\n|\r|\n", prose + "x")]
    assert tokenize(prose + "x", "-j3").split("\n")[:-1] == [words(line) for line in lines]
    groups = itertools.groupby(lines, key=lambda line: not line.strip())
    paragraphs = [text for _, group in groups if (text := words(" ".join(group)))]
    assert tokenize(prose + "x", "-j3", "--paragraphs").split("\n")[:-1] == paragraphs


def test_files_keep_their_order_and_end_documents():
    texts = [f"File {n}\n" * 200_000 + "End" for n in range(3)]
    names = [write(f"{n}", gzip.compress(text.encode(), 1)) for n, text in enumerate(texts)]
    listed = write("list", "\n".join(names[1:]))
    wanted = "\n".join(texts).lower().split("\n")
    assert run("tokenize", "-j3", names[0], "--files-from", listed).lines == wanted
    assert (
        run("tokenize", "--paragraphs", write("a", "Red"), write("b", "fox")).text == "red\nfox\n"
    )


@pytest.mark.parametrize(
    ("encoding", "word"),
    [("latin1", "ação"), ("windows-1252", "œuvre’s"), ("koi8-r", "лиса"), ("utf-16le", "fox’s")],
)
def test_other_encodings_are_converted(encoding, word):
    assert tokenize(f"{word} {word}".encode(encoding), "--encoding", encoding) == f"{word} {word}\n"


def test_a_mark_overrules_the_encoding():
    for encoding in ("utf-8-sig", "utf-16"):
        assert tokenize("café".encode(encoding), "--encoding", "latin1") == "café\n"


def test_a_wrong_encoding_is_noticed():
    assert "--encoding" in run("tokenize", stdin=b"caf\xe9\n").err
    assert "already UTF-8" in run("tokenize", "--encoding", "latin1", stdin="café\n").err
    fails("tokenize", "--encoding", "ascii", stdin=b"caf\xe9\n", saying="byte 4")
    fails("tokenize", "--encoding", "klingon", saying="iconv -l", status=2)


def test_the_recipe_for_json_lines_keeps_a_document_on_one_line():
    need("jq")
    records = [{"id": 1, "text": "Red\r\nfox."}, {"id": 2}, {"text": "Café\njay"}]
    write("corpus.jsonl", "".join(json.dumps(record) + "\n" for record in records))
    recipe = re.search("^jq .*", (ROOT / "man/tokenize.1").read_text(), re.MULTILINE)[0]
    assert sh(recipe.replace("\\e", "\\")).text == "red fox\n\ncafé jay\n"
    assert "jq" in run("tokenize", "corpus.jsonl").err
