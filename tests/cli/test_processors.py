"""The loops that have forms for AVX2 and AVX-512 give the bytes of their portable twins."""

import json

import pytest

from harness import need_simd, run, sh
from samples import large_text, lay_out

PORTABLE = {"COOC_SIMD": "none"}
each_level = pytest.mark.parametrize("level", ["avx2", "avx512", "vbmi2"])


@each_level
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
        "train --device cpu -k 37 --epochs 1 counts",
    ],
)
def test_a_result_does_not_depend_on_the_processor(command, level):
    env = need_simd(level)
    lay_out(large_text(9000))
    assert sh(command, env=env).out == sh(command, env=PORTABLE).out


@each_level
def test_fields_of_every_length_are_flattened_alike(level):
    env = need_simd(level)
    texts = ["a" * size + odd + "b" * size for size in range(1, 140) for odd in "\t\0\n\r"]
    records = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    found = run("plaintext", stdin=records, env=env)
    assert len(found.lines) == len(texts)
    assert found.out == run("plaintext", stdin=records, env=PORTABLE).out
