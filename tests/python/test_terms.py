"""Terms, and token numbers from arrays."""

from pathlib import Path

import pytest

import cooc
from harness import need_module, run, write

pytestmark = pytest.mark.filterwarnings("error::cooc.ProgramWarning")

TEXT = ["Miss Bennet met Mr. Darcy.", "Lizzy, Lizzy! Darcy said"]
SEQUENCES = [[1, 2, 3, 7], [7, 1, 2, 2], [3, 3, 0, 0]]


def saved(stream):
    stream.save("saved.cooc")
    return Path("saved.cooc").read_bytes()


def test_a_mapping_is_the_file_of_its_labels_and_spellings():
    name = write("terms", "Lizzy B\tLizzy\nLizzy B\tMiss Bennet\nDarcy\tDarcy\n")
    expected = run("cooc", "count", "--terms", name, stdin="\n".join(TEXT)).out
    for spellings in ["Lizzy", "Miss Bennet"], [["Lizzy"], ("Miss", "Bennet"), ""]:
        found = cooc.count(TEXT, terms={"Lizzy B": spellings, "Darcy": "Darcy"})
        assert saved(found) == saved(cooc.count(TEXT, terms=name)) == expected
    assert found.vocab == {"Lizzy_B": 3, "Darcy": 2} and found["Lizzy_B", "Darcy"] == 3


def test_a_list_of_spellings_is_labelled_as_it_was_typed():
    found = cooc.count(TEXT, terms=["Mr. Darcy", "", "Darcy"], nested=True, boolean="document")
    assert found.rows == ["Mr._Darcy", "Darcy"] and found["Mr._Darcy", "Darcy"] == 1


@pytest.mark.parametrize("spelling", ["name alias", '"a"', "a,b", "a;1", "# a", "1 2", "1,000"])
def test_any_tokens_can_be_a_term(spelling):
    label = spelling.replace(" ", "_")
    for terms in [spelling], {label: spelling}:
        assert cooc.count([spelling.split() * 2], terms=terms).vocab == {label: 2}


def test_a_term_has_both_spellings_in_a_mixed_corpus():
    documents = ["In New York, new york.", ["New", "York", "NEW", "YORK"]]
    assert cooc.count(documents, terms=["New York", "in"]).vocab == {"New_York": 3, "in": 1}


@pytest.mark.parametrize(
    ("terms", "saying"),
    [({"a": "x", "b": "X"}, "'b' is already one of 'a'"), ({"a": []}, "'a' needs both")],
)
def test_a_mistake_in_the_terms_is_named(terms, saying):
    with pytest.raises(cooc.Error, match=saying):
        cooc.count(TEXT, terms=terms)


@pytest.mark.parametrize("keywords", [{"size": 8}, {"terms": {"a": [1, 2], "b": [[7], "3"]}}])
def test_token_numbers_are_counted_as_their_file_is(keywords):
    numpy = need_module("numpy")
    array = numpy.array(SEQUENCES)
    array.astype("<u2").tofile("numbers")
    expected = cooc.count(files="numbers", format="u16", document_length=4, **keywords)
    assert expected.array.sum() == (36 if "size" in keywords else 10)
    for documents, more in [
        (array, {}),
        (numpy.asfortranarray(array, "uint16"), {}),
        (array.reshape(-1), {"document_length": 4}),
        (iter([*SEQUENCES, []]), {"format": "u32"}),
        (SEQUENCES, {"format": "u16", "eos": 99}),
    ]:
        assert saved(cooc.count(documents, **keywords, **more)) == saved(expected)


@pytest.mark.parametrize(
    ("documents", "keywords", "saying"),
    [
        ([[1], [-100]], {}, "document 2: a number is negative"),
        ([[1.5]], {}, "document 1: this is not a sequence of whole numbers"),
        ([[1, 2]], {"document_length": 1}, "is for a flat array"),
    ],
)
def test_what_is_not_token_numbers_is_refused(documents, keywords, saying):
    with pytest.raises((cooc.Error, TypeError), match=saying):
        cooc.count(documents, format="u32", size=9, **keywords)
