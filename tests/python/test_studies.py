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
