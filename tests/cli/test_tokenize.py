"""tokenize: Unicode words, lines and paragraphs, and an ASCII path that equals ICU."""

import gzip
import itertools
import random
import re

import pytest

from harness import BUILD, fails, need, run, write

BLOCK = 256 << 10
FIRST_BLOCK = 1 << 20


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
        ("“It’s over”—he said… 🦊", "it's over he said"),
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
    copies = (FIRST_BLOCK + 2 * BLOCK) // len(piece.encode())
    wanted = (" ".join([words] * copies) + "\n").split(" ")
    assert tokenize(piece * copies, "-j3").split(" ") == wanted
    assert tokenize("", "-j3", write("in", piece * copies)).split(" ") == wanted


def test_a_huge_word_leaves_no_short_piece():
    words = tokenize("red " + "é" * (FIRST_BLOCK + 3) + " fox").split()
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
    assert run("tokenize", "-j3", "--paragraphs", write("in", prose + "x")).lines == paragraphs


def test_a_file_and_a_pipe_are_cut_alike_where_there_is_no_good_place():
    text = "red " * 999 + "".join(f"{n}x" for n in range(300_000)) + " fox"
    words = tokenize(text).split()
    assert len(words) > 1001 and tokenize("", "-j3", write("in", text)).split() == words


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
    text = f"{word} {word}\n"
    assert tokenize(text.encode(encoding), "--no-fold", "--encoding", encoding) == text


def test_a_mark_overrules_the_encoding():
    for encoding in ("utf-8-sig", "utf-16"):
        assert tokenize("café".encode(encoding), "--encoding", "latin1") == "café\n"


def test_a_wrong_encoding_is_noticed():
    assert "--encoding" in run("tokenize", stdin=b"caf\xe9\n").err
    assert "already UTF-8" in run("tokenize", "--encoding", "latin1", stdin="café\n").err
    fails("tokenize", "--encoding", "ascii", stdin=b"caf\xe9\n", saying="byte 4")
    fails("tokenize", "--encoding", "klingon", saying="iconv -l", status=2)


@pytest.mark.parametrize(
    ("prose", "flags", "words"),
    [
        ("stop\u200d🛑 now", "", "stop now"),
        (
            "中国\u200d😀 12\u200d😀 go🏽 go1\ufe0f\u20e3 ℹ\ufe0finfo 한\u0301",
            "",
            "中国 12 go go1 info 한\u0301",
        ),
        ("tea\ufe0f tea\u200d tea\u200c tea", "", "tea tea tea tea"),
        ("\u200dtea te\u034fa tea\U000e0067 te\u2062a tea\u3164tea", "", "tea tea tea tea tea tea"),
        ("葛\U000e0100 葛", "", "葛 葛"),
        ("می\u200cروم می\u200c\u200cروم", "", "می\u200cروم می\u200cروم"),
        ("gar\u00ad\nden gar\u00ad \r\n  den", "--paragraphs", "garden garden"),
        ("it’s it's it`s it´s itʼs it‘s it＇s", "", " ".join(["it's"] * 7)),
        ("ﬁne ｆine _fine_ CO₂ snake_case", "", "fine fine fine co2 snake_case"),
        ("Brand™ 1½ ﷺ", "", "brand 1 1⁄2 صلى الله عليه وسلم"),
        ("İzmir izmir i\u0307zmir", "", "izmir izmir izmir"),
        ("It’s it's ﬁne _fine_", "--fold --no-fold", "it’s it's ﬁne _fine_"),
        ("It’s it's ﬁne _fine_", "--no-fold --fold", "it's it's fine fine"),
        ("ﬁNE_", "--keep-case", "fiNE"),
        ("ILIK İzmir Iğdır'ı", "--language tr", "ılık izmir ığdır'ı"),
        ("ILIK İzmir", "--language AZ-Latn", "ılık izmir"),
        ("l'eau aujourd'hui", "--language fr", "l' eau aujourd'hui"),
        (
            "Jusqu’à l'11 d'aujourd'hui l' eau 's'",
            "--language fr_FR.UTF-8",
            "jusqu' à l' 11 d' aujourd'hui l' eau s",
        ),
        ("L’été qu'l'on quelqu'un", "--language fra", "l' été qu' l' on quelqu'un"),
        ("dell'anno un'ora O'Brien", "--language it", "dell' anno un' ora o'brien"),
        ("l'aigua porta'l", "--language ca", "l' aigua porta'l"),
        ("l'eau", "--language en", "l'eau"),
        ("Mr. Lee left. We stayed.", "--sentences", "mr lee left\nwe stayed"),
        (
            "Dr. J. K. Lee, e.g. Bo. So do I. No",
            "--sentences --language en",
            "dr j k lee e.g bo\nso do i\nno",
        ),
        ("Mr. Lee! ... ?\n\nOne\ntwo", "--sentences --language und", "mr\nlee\none\ntwo"),
        ("One\ntwo. Three\n\nfour", "--sentences --paragraphs", "one two\nthree\nfour"),
        ("我们喜欢学习。我们学习。", "--sentences", "我们 喜欢 学习\n我们 学习"),
    ],
)
def test_each_word_has_one_spelling(prose, flags, words):
    assert tokenize(prose, *flags.split()) == words + "\n"


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("pt", "Moro no Brasil.|Ele gosta de futebol.|Fim.|O Sr. Silva leu a pág. 3 do Art. 5."),
        ("de", "Er ist hier.|Wir trinken Bier.|Sie kam am 3. Mai an.|Dr. Weiß mag z. B. Äpfel."),
        ("de", "Er starb 1990.|Müller blieb.|Es stand 3:1.|Bayern führte.|Wir waren 12.|Dann 13."),
        ("de", "Vgl. Abb. 3 zum II. Weltkrieg.|Am 24.12. Abends kam sie.|So ist es.|Schluss."),
        ("en", "Let it go on.|All is OK.|He said no.|Go.|See No. 5 Main Street.|I am.|Bo is."),
        ("en", "“Mr. Lee” met MRS.\u00a0LEE.|The U.S. Army left the U.S.|They met J. A. Smith."),
        ("en", "Acme Inc. Chairman Lee left on Jan. 5.|He sold Acme Inc.|The price fell."),
        ("es", "Vivo en Madrid.|La Sra. Díaz es de EE. UU.|Pero vive aquí.|Es el mar.|Fin."),
        ("fr", "Il est en mer.|M. Le Pen cite l'art. 3 du Code.|Elle a un chat.|Fin."),
        ("it", "Vado al mare.|Il dott. Rossi cita l'art. 3 del Codice.|Non lo è.|Fine."),
        ("ru", "Он дома.|А. С. Пушкин жил в г. Москве.|Это было в 1830 г.|Он уехал."),
        ("tr", "Prof. Dr. Kaya 2. Dünya Savaşı'nı anlattı.|Bitti."),
        ("el", "Τι κάνεις;|Καλά."),
        ("sv", "A. Lindgren skrev.|Slut."),
    ],
)
def test_only_a_whole_abbreviation_keeps_a_sentence_going(language, sentences):
    found = tokenize(sentences.replace("|", " "), "--sentences", "--language", language)
    assert found == tokenize(sentences.replace("|", "\n"), "--language", language)


@pytest.mark.parametrize("tag", ["", "french", "xx", "-"])
def test_an_unknown_language_is_wrong_usage(tag):
    fails("tokenize", "--language", tag, saying="--language", status=2)


@pytest.mark.parametrize("flags", ["--sentences", "--sentences --paragraphs"])
@pytest.mark.parametrize(
    ("piece", "lines"),
    [
        ("Mr. Lee left. We, e.g. Bo, etc. sat! ", "mr lee left\nwe e.g bo etc sat\n"),
        ("The U.S. Army left the U.S. ", "the u.s army left the u.s\n"),
        ("我们学习。", "我们 学习\n"),
    ],
)
def test_sentences_do_not_depend_on_where_blocks_end(flags, piece, lines):
    copies = (FIRST_BLOCK + 3 * BLOCK) // len(piece.encode())
    found = tokenize(piece * copies, "-j3", *flags.split())
    assert found.split("\n") == (lines * copies).split("\n")


def test_a_soft_hyphen_joins_across_a_block_border():
    filler = "a " * (FIRST_BLOCK // 2 - 8)
    names = [write(f"{n}", filler + " " * n + "gar\u00ad\r\nden red") for n in range(16)]
    assert {line[-12:] for line in run("tokenize", "--paragraphs", *names).lines} == {
        "a garden red"
    }


@pytest.mark.parametrize("flags", [[], ["--no-fold"]])
def test_a_letter_under_a_million_accents_is_no_hang(flags):
    """Accents of two classes must be sorted, which takes ICU the square of their number."""
    words = tokenize("red a" + "\u0301\u0323" * 500_000 + " fox", *flags).split()
    assert [word for word in words if len(word) < 1000] == ["red", "fox"]


@pytest.mark.parametrize("text", ["Go. Stop! ", "Go.\nStop?\n"])
def test_sentences_of_one_word_stay_apart_at_the_borders_of_blocks(text):
    for flags in ["--sentences"], ["--sentences", "--paragraphs"]:
        found = run("tokenize", *flags, write("text", text * 100_000)).lines
        assert found == ["go", "stop"] * 100_000
