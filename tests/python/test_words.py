"""tokenize and vocab take every corpus that count takes."""

import gzip

import pytest

import cooc
from harness import write

pytestmark = pytest.mark.filterwarnings("error::cooc.ProgramWarning")


def test_files_that_are_tokenized_already_are_taken_as_they_are():
    corpus = {"files": [write("a.gz", gzip.compress(b"B a,\n\n")), write("b", "B")]}
    assert cooc.tokenize(**corpus, tokenized=True) == [["B", "a,"], [], ["B"]]
    assert cooc.vocab(**corpus, tokenized=True) == {"B": 2, "a,": 1}
