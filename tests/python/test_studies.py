"""cooc.concord and cooc.compare give their jobs' tables."""

import json
import random

import pytest

import cooc
from harness import run, write

pytestmark = pytest.mark.filterwarnings("error::cooc.ProgramWarning")

WINES = ["Wine, red wine.", None, "White\nwine?\tNo: red <b>wines</b>"]


def speeches(seed, drink, place):
    """In each, `drink` is frequent, and "bank" stands beside `place`."""
    choices = random.Random(seed)
    words = [f"w{n}" for n in range(40)] + [drink] * 5 + [f"{place} Bank, {place}"] * 2
    return [" ".join(choices.choices(words, k=60)) + "." for _ in range(40)]


EARLY, LATE = speeches(1, "Tea", "river"), speeches(2, "gin", "money")


def parsed(field):
    try:
        return float(field)
    except ValueError:
        return field.split()


def table(*arguments):
    heading, *rows = (line.split("\t") for line in run("cooc", *arguments).lines)
    return heading, [(word, *map(parsed, fields)) for word, *fields in rows]


def test_lines_have_the_texts_own_spelling_and_the_documents_number():
    assert cooc.concord("wine", WINES, width=8) == [
        (None, 1, "", "Wine", ", red wi"),
        (None, 1, "ne, red ", "wine", "."),
        (None, 3, "White ", "wine", "? No: re"),
    ]
    assert [row.word for row in cooc.concord("red * wine*", WINES)] == ["red <b>wines"]
    assert cooc.concord("gin", WINES) == []
    with pytest.raises(TypeError, match=r"the query: .* is not a string"):
        cooc.concord(["gin", "wine"], WINES)


def test_the_pairs_that_are_counted_are_the_cell():
    for documents in WINES, cooc.tokenize(WINES), [*WINES, ["red", "wine", "Wine"]]:
        (found,) = cooc.concord("wine", documents, near="red", window=2, count=True)
        assert found.pairs == cooc.count(documents, window=2)["wine", "red"] >= 3
    assert cooc.concord("wine", WINES, count=True) == [cooc.Matches(3, None, 2)]


def test_a_query_among_lists_is_taken_as_typed():
    documents = [["-ing", "Wine"], ["wine"]]
    assert [row.line for row in cooc.concord("Wine", documents)] == [1]
    assert [row.word for row in cooc.concord("-ing", documents)] == ["-ing"]


def test_lines_of_files_name_them():
    names = write("a.txt", "Tea.\nMore tea"), write("b\tc\nd", "tea")
    found = cooc.concord("tea", files=names, sort="left")
    assert [(row.line, row.left) for row in found] == [(1, ""), (1, ""), (2, "More ")]
    assert found[0].file == "a.txt" and found[1].file.startswith("b")
    records = write("a.csv", "text\nGin\nTea\n")
    assert cooc.concord("tea", files=records) == [(None, 2, "", "Tea", "")]


@pytest.mark.parametrize(
    ("keywords", "flags", "first"),
    [
        ({"top": 3, "exclude": ["River"]}, ["--top", 3, "-x", "stop"], "tea"),
        ({"by": "context", "dimensions": 9}, ["--by", "context", "-k", 9], "bank"),
    ],
)
def test_a_comparison_is_the_jobs_in_every_form(keywords, flags, first):
    write("stop", "river")
    early, late = write("early", "\n".join(EARLY)), write("late", "\n".join(LATE))
    records = [{"text": text, "year": year} for year, text in enumerate(EARLY + LATE)]
    write("all.jsonl", "".join(json.dumps(record) + "\n" for record in records))
    heading, expected = table("compare", "--device", "cpu", *flags, early, "--against", late)
    assert expected[0][0] == first

    def compare(*corpora, **more):
        return cooc.compare(*corpora, **keywords, **more, device="cpu")

    found = compare(EARLY, iter(LATE))
    assert found == expected and list(found[0]._fields) == heading
    assert compare(EARLY, cooc.tokenize(LATE)) == expected
    assert compare(files=early, against=[late]) == expected
    assert compare(files="all.jsonl", where="year<40", against_where=["year>=40"]) == expected


def test_a_comparison_needs_two_sides_with_enough_samples():
    with pytest.raises(TypeError, match="give a second corpus"):
        cooc.compare(EARLY)
    with pytest.raises(TypeError, match="against_where= is for files="):
        cooc.compare(EARLY, against_where="year>1")
    with pytest.raises(cooc.Error, match="samples"):
        cooc.compare(EARLY, LATE[:2])
