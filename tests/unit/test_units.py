"""Runs each C unit test of this folder."""

from pathlib import Path

import pytest

from harness import BUILD, run


@pytest.mark.parametrize("name", sorted(c.stem for c in Path(__file__).parent.glob("test_*.c")))
def test_unit(name):
    run(BUILD / "tests" / name)
