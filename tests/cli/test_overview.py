"""The worked example in cooc(7) shows what its commands really print."""

import re

from harness import ROOT, sh


def test_the_worked_example_is_true():
    page = (ROOT / "man/cooc.7").read_text().replace("\\e", "\\")
    steps = re.findall(r"^\$ (.*)\n((?:[^$.].*\n)*)", page, re.MULTILINE)
    assert sum(bool(shown) for _, shown in steps) >= 6
    for command, shown in steps:
        result = sh(command)
        assert (result.text, result.err) == (shown, ""), command
