"""The examples in the docstrings and in docs/python.md give what they show."""

import doctest
import importlib
import inspect
import pathlib
import pkgutil

import pytest

import cooc
from harness import ROOT, need_module

# These import libraries that may be missing, and have no examples.
NEED_LIBRARIES = ("_arrays", "_from_arrays", "_geometry", "_parquet_records", "_token_numbers")
MODULES = [
    importlib.import_module(f"cooc.{found.name}")
    for found in pkgutil.iter_modules(cooc.__path__)
    if found.name not in NEED_LIBRARIES
]
DOCSTRINGS = [
    docstring
    for module in (cooc, *MODULES)
    for docstring in doctest.DocTestFinder().find(module, globs={"cooc": cooc, "pathlib": pathlib})
    if docstring.examples
]


@pytest.mark.parametrize("docstring", DOCSTRINGS, ids=lambda docstring: docstring.name)
def test_an_example_is_true(docstring):
    if "gensim" in docstring.name:
        need_module("gensim")
    if "plot" in docstring.name:
        need_module("matplotlib")
    assert doctest.DocTestRunner().run(docstring).failed == 0


def test_every_public_function_and_method_has_an_example():
    public = list(filter(inspect.isfunction, vars(cooc).values())) + [
        getattr(kind, name)
        for kind in (cooc.Counts, cooc.Scores, cooc.Vectors)
        for name in dir(kind)
        if not name.startswith("_") and callable(getattr(kind, name))
    ]
    names = {f"{function.__module__}.{function.__qualname__}" for function in public}
    assert names <= {docstring.name for docstring in DOCSTRINGS}


def test_the_manuals_example_runs():
    need_module("gensim")
    page = (ROOT / "docs/python.md").read_text()
    names = {}
    exec(page.partition("```python")[2].partition("```")[0], names)
    assert names["keyed"].most_similar("king")[0][0] == "queen"
