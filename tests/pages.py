"""The blocks of code in the docs, by the heading above them."""

import re

from harness import ROOT

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks_by_heading(page):
    sections = re.split(r"^## ", (ROOT / page).read_text(), flags=re.MULTILINE)[1:]
    return {
        section.partition("\n")[0]: [code for language, code in BLOCK.findall(section) if language]
        for section in sections
    }


RECIPES = blocks_by_heading("docs/recipes.md")
