"""Tables are lists for Python and pandas, and tables for a notebook."""

import pickle
from xml.etree import ElementTree

import cooc
from harness import need_module


def shown(table):
    """The text of each cell, and any text below the table."""
    page = ElementTree.fromstring(f"<div>{table._repr_html_()}</div>")
    return [[cell.text for cell in row] for row in page.iter("tr")], page.findtext("p")


def test_a_notebook_shows_a_word_as_text():
    table = cooc.count([["a", "<b>"], ["a", "&amp;"], ["a", "\udce9"]], quiet=True).contexts("a")
    rows = [["word", "value"], ["&amp;", "1.0"], ["<b>", "1.0"], ["\\udce9", "1.0"]]
    assert shown(table) == (rows, None)
    assert shown(table[:1]) == (rows[:2], None)
    assert table[:0]._repr_html_() is None


def test_a_notebook_shows_only_the_start_of_a_long_table():
    rows, rest = shown(cooc.count([["a", f"w{n}"] for n in range(250)]).contexts("a", top=250))
    assert (len(rows), rest) == (201, "and 50 more rows")


def test_pandas_and_pickle_take_a_table_as_it_is():
    counts = cooc.count(["a b", "a c"], boolean="document")
    for table in counts.collocates("a"), counts.coherence([["a", "b"], ["c"]]):
        frame = need_module("pandas").DataFrame(table)
        assert list(frame.columns) == list(table[0]._fields) and len(frame) == 2
        copy = pickle.loads(pickle.dumps(table))
        assert copy == table and shown(copy) == shown(table) and vars(copy) == vars(table)
    assert shown(table)[0][2] == ["2", "NA", "c"]
