"""The loops that have a form for AVX-512 give the same bytes without it."""

from pathlib import Path

import pytest

from harness import sh
from samples import large_text, lay_out

pytestmark = pytest.mark.skipif(
    "avx512_vbmi2" not in Path("/proc/cpuinfo").read_text(), reason="needs AVX-512 with VBMI2"
)


@pytest.mark.parametrize(
    "command",
    [
        "vocab text",
        "encode text",
        "pairs --device cpu ids",
        "kmerge counts counts",
        "head -n 50 text | encode | pairs -w 2 | kmerge > part && kmerge counts --subtract part",
        "pmi -p --cds 0.75 counts",
        "pmi --measure llr counts",
    ],
)
def test_a_result_is_the_same_without_avx512(command):
    lay_out(large_text())
    assert sh(command, env={"COOC_NO_AVX512": 1}).out == sh(command).out
