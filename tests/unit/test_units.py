"""Runs each C unit test of this folder."""

from pathlib import Path

import pytest

from harness import BUILD, need_simd, run

# The tests of loops that have several forms, and the level of base/simd.h that chooses each form.
FORMS = {
    "test_bitpack": "none avx2",
    "test_eigen": "none avx2 avx512",
    "test_lexicon": "none avx2 vbmi2",
    "test_logarithm": "none avx2 vbmi2",
    "test_measure": "none avx2 vbmi2",
    "test_nonzero_bytes": "none avx2 vbmi2",
    "test_products": "none avx2 avx512",
    "test_selection": "none avx2",
    "test_sum_check": "none vbmi2",
    "test_suspect_bytes": "none avx2",
    "test_tokenizer": "none avx2",
    "test_word_splitter": "none avx2",
}
NAMES = sorted(source.stem for source in Path(__file__).parent.glob("test_*.c"))


@pytest.mark.parametrize("name", [name for name in NAMES if name not in FORMS])
def test_unit(name):
    run(BUILD / "tests" / name)


@pytest.mark.parametrize(
    ("name", "level"), [(name, level) for name in FORMS for level in FORMS[name].split()]
)
def test_unit_in_each_form(name, level):
    run(BUILD / "tests" / name, env=need_simd(level))
