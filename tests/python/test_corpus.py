"""Strings, lists and files are a corpus as the jobs read it."""

import inspect
import json
import re
import textwrap
from pathlib import Path

import pytest

import cooc
from harness import ROOT, need_module, run, write

pytestmark = pytest.mark.filterwarnings("error::cooc.ProgramWarning")

REVIEWS = [("Strong tea!", 5), ("Weak tea.\nCold, too.", 1), ("Tea’s good", 4)]


def saved(stream):
    stream.save("saved.cooc")
    return Path("saved.cooc").read_bytes()


def test_strings_are_tokenized_and_lists_are_not():
    assert cooc.count(["Freedom, at last.", "For freedom!"]).vocab["freedom"] == 2
    assert cooc.count([["Freedom,", "at"], ("freedom!",)]).rows == ["Freedom,", "at", "freedom!"]
    assert cooc.count(["Freedom, at"], tokenized=True).rows == ["Freedom,", "at"]


def test_a_column_may_have_missing_values():
    pandas, numpy = need_module("pandas"), need_module("numpy")
    values = ["Hot tea", None, float("nan"), pandas.NA, numpy.float32("nan"), "tea"]
    expected = [["hot", "tea"], [], [], [], [], ["tea"]]
    for column in values, pandas.Series(values), pandas.Series(values, dtype="string"):
        assert cooc.tokenize(column) == expected
        assert saved(cooc.count(column)) == saved(cooc.count(expected))
    assert cooc.tokenize(pandas.Series([["Tea"], None, numpy.array(["A"])])) == [["Tea"], [], ["A"]]
    with pytest.raises(TypeError, match="give one column"):
        cooc.count(values, exclude=pandas.DataFrame({"word": ["tea"]}))


def test_strings_that_look_like_wrapped_lines_stay_apart_but_a_files_lines_do_not():
    lines = textwrap.wrap(" ".join((ROOT / "LICENSE").read_text().split()), 60)
    name = write("wrapped.txt", "\n".join(lines))
    assert len(cooc.tokenize(lines)) == len(lines) > 10
    assert cooc.tokenize(files=name) == [sum(cooc.tokenize(lines), [])]
    for keywords in {"lines": True}, {"unwrap": False}:
        assert cooc.tokenize(files=name, **keywords) == cooc.tokenize(lines)


def test_a_mixed_corpus_keeps_its_order():
    documents = [["A."], "One. Two, too!", None, ["B", "C"], [], ["D"], "Three"]
    assert cooc.tokenize(documents) == [
        *(["A."], ["one", "two", "too"], [], ["B", "C"], [], ["D"], ["three"])
    ]
    assert cooc.tokenize(documents, sentences=True, keep_case=True) == [
        *(["A."], ["One"], ["Two", "too"], ["B", "C"], ["D"], ["Three"])
    ]
    for keywords in {}, {"sentences": True, "language": "fr"}:
        tokens = cooc.tokenize(documents, **keywords)
        assert saved(cooc.count(documents, **keywords)) == saved(cooc.count(tokens))
        assert cooc.vocab(documents, **keywords) == cooc.count(tokens).vocab


def test_no_documents_have_no_words():
    assert (cooc.tokenize([]), cooc.tokenize([], tokenized=True), cooc.vocab([])) == ([], [], {})


@pytest.mark.parametrize(
    "listed", [lambda words: words, lambda words: write("x", "\n".join(words))]
)
def test_word_lists_are_spelt_for_strings_and_as_typed_for_lists(listed):
    string, tokens = "I don't see The End", ["I", "i", "The", "don’t", "End"]
    words = listed(["I", "The", "don’t"])
    assert list(cooc.vocab([string], exclude=words)) == ["end", "see"]
    assert list(cooc.vocab([tokens], exclude=words)) == ["End", "i"]
    assert list(cooc.vocab([string, tokens], exclude=words)) == ["End", "end", "see"]

    assert cooc.count([string], vocab=words).vocab == {"i": 1, "the": 1, "don't": 1}
    assert cooc.count([tokens], vocab=words).vocab == {"I": 1, "The": 1, "don’t": 1}
    both = [("I", 1), ("The", 1), ("don’t", 1), ("i", 2), ("the", 1), ("don't", 1)]
    assert list(cooc.count([string, tokens], vocab=words).vocab.items()) == both


def test_folding_can_be_turned_off():
    assert cooc.tokenize(["ﬁne"]) == [["fine"]]
    assert cooc.tokenize(["ﬁne"], fold=False) == cooc.tokenize(["ﬁne"], no_fold=True) == [["ﬁne"]]


def test_a_folder_gives_the_jobs_bytes():
    Path("books/old").mkdir(parents=True)
    names = write("books/a.txt", "Hot tea."), write("books/old/b.txt", "Tea, again.")
    expected = run("cooc", "count", "books").out
    assert saved(cooc.count(files="books")) == saved(cooc.count(files=names)) == expected
    assert saved(cooc.count(files_from=write("list", "books\n"))) == expected


def test_records_are_chosen_by_their_fields():
    records = [json.dumps({"body": body, "stars": stars}) + "\n" for body, stars in REVIEWS]
    rows = ["body,stars\n", *(f'"{body}",{stars}\n' for body, stars in REVIEWS)]
    expected = saved(cooc.count(["Strong tea!", "Tea’s good"]))
    for name, lines, format in (
        ("a.jsonl", records, None),
        ("a.csv", rows, None),
        ("a", rows, "csv"),
    ):
        files = write(name, "".join(lines))
        found = cooc.count(files=files, format=format, field="body", where="stars>=4")
        assert saved(found) == expected
    found = cooc.tokenize(files="a.csv", field=["stars", "body"], where=("stars>1", "stars<5"))
    assert found == [["4", "tea's", "good"]]


def test_a_file_that_is_named_as_records_can_be_read_as_tokens():
    with pytest.warns(cooc.ProgramWarning, match="looks like CSV"):
        found = cooc.count(files=write("a.csv", "A,b c\n"), tokenized=True, format="text")
    assert found.rows == ["A,b", "c"]


@pytest.mark.parametrize("keywords", [{"field": "a"}, {"paragraphs": True}, {"format": "csv"}])
def test_what_is_only_for_files_is_refused_for_documents(keywords):
    with pytest.raises(TypeError, match=f"{next(iter(keywords))}= is for files="):
        cooc.count(["a"], **keywords)


def test_vectors_are_the_jobs_whose_last_stage_is_subwords():
    name = write("text", (ROOT / "README.md").read_text())
    expected = run("cooc", "vectors", name, "-k", 5, "--device", "cpu", "-q").out
    keywords = {"files": name, "dimensions": 5, "device": "cpu", "quiet": True}
    plain = cooc.vectors(**keywords, no_subwords=True)
    assert saved(cooc.vectors(**keywords)) == saved(plain.subwords(quiet=True)) == expected
    assert saved(plain) != expected


@pytest.mark.parametrize("job", ["text", "count", "vectors", "concord", "compare"])
def test_every_long_flag_of_a_job_is_a_keyword(job):
    function = cooc.tokenize if job == "text" else getattr(cooc, job)
    flags = set(re.findall(r"^  (?:-., |    )--([a-z-]+)", run("cooc", job, "--help").text, re.M))
    keywords = {name.replace("_", "-") for name in inspect.signature(function).parameters}
    assert flags - keywords - {"csv"} == {"from", "output", "dry-run", "help", "version"}
    assert keywords - flags - {"query", "against-where"} == {"format", "documents", "files"}
