"""What the fuzzers have found, at the programs' real sizes."""

import pytest

from harness import run, write

BLOCK_BYTES = 256 * 1024


@pytest.mark.parametrize("length", [600, 601, 2000, BLOCK_BYTES + 600, BLOCK_BYTES + 601])
def test_a_line_may_end_with_a_long_token_that_crosses_a_block_border(length):
    write("vocab.txt", "a\nb\n")
    text = "a ".rjust(BLOCK_BYTES - 600) + "x" * length + "\nb\n"
    for ids in (run("encode", write("text", text)).out, run("encode", stdin=text).out):
        assert run("decode", stdin=ids).lines == ["a <gap>", "b"]
