"""cooc(7) and the README show every program, and the worked example what it really prints."""

import re

from harness import ROOT, need, run, sh

PAGES = {page.stem for page in ROOT.glob("man/*.1")} - {"cooc"}
ON_THE_PATH = PAGES - {"cooc-glove"}


def subsection(heading):
    return (ROOT / "man/cooc.7").read_text().partition(f".Ss {heading}\n")[2].partition(".Ss ")[0]


def test_the_picture_has_every_program_once():
    assert sorted(re.findall(r"\[(.+?)\]", subsection("The programs"))) == sorted(ON_THE_PATH)


def test_the_front_command_says_what_every_program_is_for():
    listed = re.findall(r"^  (\w+) ", run("cooc", "--help").text, re.MULTILINE)
    assert set(listed) >= {page.removeprefix("cooc-") for page in ON_THE_PATH}


def test_the_page_fits_80_columns():
    need("mandoc")
    shown = re.sub(".\b", "", run("mandoc", "-T", "ascii", ROOT / "man/cooc.7").text)
    assert [line for line in shown.expandtabs().splitlines() if len(line) > 80] == []


def test_the_readme_lists_every_program():
    listed = re.findall(r"^\| `(.+?)` \|", (ROOT / "README.md").read_text(), re.MULTILINE)
    assert set(listed) >= ON_THE_PATH


def test_the_worked_example_is_true():
    page = (ROOT / "man/cooc.7").read_text().replace("\\e", "\\")
    steps = re.findall(r"^\$ (.*)\n((?:[^$.].*\n)*)", page, re.MULTILINE)
    assert sum(bool(shown) for _, shown in steps) >= 5
    for command, shown in steps:
        result = sh(command)
        assert (result.text, result.err) == (shown, ""), command
