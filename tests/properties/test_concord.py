"""concord finds the words planted in a text, and its pairs are the cells of cooc count."""

import bisect
import gzip
import random
import re
from dataclasses import dataclass
from fnmatch import fnmatchcase

import pytest

from drawing import seeds, threads
from harness import cells, run, write

# Each word as it may be written, and as it is spelt once it has been tokenized.
SCRIPTS = [
    {"tea": "tea", "Tea": "tea", "a": "a", "team": "team", "don’t": "don't", "ﬁne": "fine"},
    {"the\u0301": "thé", "THÉ": "thé", "Eté": "eté", "cre\u00adme": "creme", "x1": "x1"},
    {"чай": "чай", "Чай": "чай", "и": "и", "чайка": "чайка", "ΛΟΓΟΣ": "λογος", "𐐀𐐨": "𐐨𐐨"},
    {"葡萄酒": "葡萄酒", "我们": "我们", "咖啡": "咖啡", "사랑": "사랑", "사랑해": "사랑해"},
    {"चाय": "चाय", "हिन्दी": "हिन्दी", "شاي": "شاي", "תה": "תה", "ชา": "ชา"},
]
# Wrapping is recognised by the lines' even width, and by few of them starting with a capital.
ALPHABETS = {word: spelt for some in SCRIPTS[:3] for word, spelt in some.items() if word.islower()}
UNSPACED = "葡萄酒", "我们", "咖啡", "ชา"
GAPS = [" "] * 12 + [", ", ", ", " – ", "\t", "; (", ") ", "—", " * " * 30]
PLAINER_GAPS = {"wrapped": [" "] * 12 + [", ", ". "], "tokenized": [" ", " ", "\t", "  "]}
LAYOUTS = {
    "lines": ["--lines"],
    "one line": [],
    "wrapped": [],
    "paragraphs": ["--paragraphs"],
    "sentences": ["--paragraphs", "--sentences"],
    "tokenized": ["--tokenized"],
}


@dataclass
class Text:
    """Places count characters. A document is its start, its end and its words, each of which is a
    spelling, a start and an end."""

    content: str
    documents: list


def draw_document(draw, script, layout, size):
    """Its text and its words. No two words of an unspaced script are parted by a space alone, since
    wrapping there would join them."""
    written = draw.choices(list(script), k=size)
    gaps = draw.choices(PLAINER_GAPS.get(layout, GAPS), k=size)
    opening, closing = ("", "") if layout == "tokenized" else draw.choice(["“”", "()", ("", "")])
    parts, words, at = [opening], [], len(opening)
    for word, drawn in zip(written, gaps):
        gap = "、 " if layout != "tokenized" and word in UNSPACED and drawn.isspace() else drawn
        words.append((word if layout == "tokenized" else script[word], at, at + len(word)))
        parts += word, gap
        at += len(word) + len(gap)
    parts[-1] = ("!" if layout == "sentences" else "") + closing
    return "".join(parts), words


def wrap(text):
    """Line breaks take the place of spaces, so that no word moves."""
    return re.sub(r"(?=.{71})(.{1,69}\S) (?=\S)", "\\1\n", text)


def draw_text(draw, script, layout, size):
    """About `size` bytes of documents, which are copies of a few."""
    longest = 150 if layout == "wrapped" else draw.choice([4, 40, 3000])
    stock = [draw_document(draw, script, layout, draw.randint(1, longest)) for _ in range(20)]
    if layout == "wrapped":
        stock += [draw_document(draw, script, layout, 300) for _ in range(5)]
    if layout in ("wrapped", "paragraphs", "sentences"):
        stock = [(wrap(content), words) for content, words in stock]
    joints = {
        "one line": [" / "],
        "wrapped": ["\n\n"],
        "paragraphs": ["\n\n", "\n \t\n", "\n\n* * *\n\n\n"],
        "sentences": [" ", " ", "\n", "\n\n"],
    }.get(layout, ["\n", "\n", "\n\n"])
    parts, documents, at = [], [], 0
    while size > 0:
        content, words = draw.choice(stock)
        documents.append((at, at + len(content), [(w, at + a, at + b) for w, a, b in words]))
        parts += content, draw.choice(joints)
        at += len(content) + len(parts[-1])
        size -= len(content.encode())
    content = "".join(parts[:-1])
    if layout == "one line":
        documents = [(0, len(content), [word for *_, words in documents for word in words])]
    return Text(content + draw.choice(["", "\n"]), documents)


def starts_of(phrase, words):
    different = {word for word, _, _ in words}
    starts = range(len(words) - len(phrase) + 1)
    for offset, pattern in enumerate(phrase):
        fitting = {word for word in different if fnmatchcase(word, pattern)}
        starts = [at for at in starts if words[at + offset][0] in fitting]
    return starts


def expected_matches(text, phrase, near, left, right):
    """Each match's document, the number of its first word there, and its pairs."""
    for document in text.documents:
        words = document[2]
        others = set(starts_of([near], words)) if near else None
        for at in starts_of(phrase, words):
            after = at + len(phrase)
            window = [*range(at - left, at), *range(after, after + right)] if near else []
            pairs = sum(place in others for place in window)
            if pairs or not near:
                yield document, at, pairs


def expected_rows(text, matches, size, width, order):
    line_ends = [found.start() for found in re.finditer("\n", text.content)]
    flat = text.content.replace("\n", " ").replace("\t", " ")
    rows = []
    for (first, last, words), at, _ in matches:
        start, end = words[at][1], words[at + size - 1][2]
        cut = max(first, start - width), start, end, min(last, end + width)
        line = bisect.bisect(line_ends, start) + 1
        sides = {
            "left": words[max(0, at - 25) : at][::-1],
            "right": words[at + size : at + size + 25],
        }
        key = [word for word, _, _ in sides[order]] if order else []
        rows.append((key, [str(line), *(flat[a:b] for a, b in zip(cut, cut[1:]))]))
    return [row for _, row in sorted(rows, key=lambda keyed: keyed[0])]


def check(draw, layout, size, phrase_sizes):
    script = ALPHABETS if layout == "wrapped" else draw.choice(SCRIPTS)
    text = draw_text(draw, script, layout, size)
    content = text.content.replace("\n", draw.choice(["\n", "\n", "\r\n", "\r"])).encode()
    name = write("text", draw.choice([content, content, gzip.compress(content, 1)]))
    spelt = {word: word if layout == "tokenized" else script[word] for word in script}
    typed = draw.choices(list(script), k=draw.choice(phrase_sizes))
    phrase = [spelt[word] for word in typed]
    if draw.random() < 0.3:
        at = draw.randrange(len(typed))
        first, last = phrase[at][0], phrase[at][-1]
        typed[at] = phrase[at] = draw.choice(["*", f"{first}*", f"*{last}", f"{first}*{last}"])
    near = draw.choice(list(script))
    left, right = draw.choice(
        [(5, 5), (1, 1), (0, 3), (7, 0), (2, 40), (255, 255)][: 5 if size > 10**5 else 6]
    )
    window = ["--left", left, "--right", right]
    flags = [" ".join(typed), name, *LAYOUTS[layout]]

    matches = list(expected_matches(text, phrase, spelt[near], left, right))
    pairs = sum(pairs for _, _, pairs in matches)
    documents = len({document[0] for document, _, _ in matches})
    counted = run("concord", *flags, "--near", near, *window, "--count", *threads(draw)).lines[1]
    assert counted == f"{len(matches)}\t{pairs}\t{documents}"
    counts = cells(run("cooc", "count", name, *LAYOUTS[layout], *window).out)
    for word in draw.sample(sorted(script), 2):
        asked = [word, name, *LAYOUTS[layout], "--near", draw.choice([word, *script]), *window]
        cell = counts.get((spelt[word], spelt[asked[-5]]), 0)
        assert run("concord", *asked, "--count", *threads(draw)).lines[1].split("\t")[1] == str(
            cell
        )

    if draw.random() < 0.5:
        flags += ["--near", near, *window]
    else:
        matches = list(expected_matches(text, phrase, None, 0, 0))
    width = draw.choice([0, 1, 50, 50, 700, 300_000, 10**6])
    width = min(width, 3_000_000 // (len(matches) + 1))
    order = draw.choice([None, None, "left", "right"])
    flags += [
        "--width",
        width,
        *(["--sort", order, "-S", draw.choice(["1M", "1G"])] if order else []),
    ]
    rows = [line.split("\t") for line in run("concord", *flags, *threads(draw)).lines[1:]]
    assert [row[1:] for row in rows] == expected_rows(text, matches, len(phrase), width, order)

    sample = run("concord", *flags, "--sample", 40, *threads(draw)).lines[1:]
    remaining = iter(rows)
    assert len(sample) == min(40, len(rows))
    assert all(line.split("\t") in remaining for line in sample)


@pytest.mark.parametrize("layout", LAYOUTS)
@seeds(4)
def test_a_text_of_several_pieces(draw, layout):
    draw = random.Random(f"{draw.getstate()} {layout}")  # all layouts are given one generator
    check(draw, layout, draw.choice([5000, 30_000]), [1, 1, 2, 3])


@pytest.mark.parametrize("layout", LAYOUTS)
@seeds(1)
def test_a_text_of_several_blocks(draw, layout):
    draw = random.Random(f"{draw.getstate()} {layout}")  # all layouts are given one generator
    check(draw, layout, 1_400_000, [2, 3])
