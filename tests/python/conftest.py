"""Has the package run the programs under test, and keep its files in the test's folder."""

import pytest

from harness import BUILD, INSTRUMENTED, need_module


@pytest.fixture(autouse=True)
def package_settings(tmp_path, monkeypatch):
    if INSTRUMENTED:
        pytest.skip("the package adds no C code")
    need_module("scipy")
    monkeypatch.setenv("COOC_BIN", str(BUILD / "bin"))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
