"""A limit on address space, as clusters set, changes no result under the default -S."""

import lzma
import shlex

import pytest

from harness import BUILD, native_only, sh, write
from samples import large_text, lay_out, listing, settled

pytestmark = native_only  # a sanitizer reserves terabytes

LIMIT = "ulimit -v 4000000"
TOKENS = 200_000  # enough cells to give each of 16 threads work
any_threads = pytest.mark.parametrize("threads", ["", "-j 16"])


@any_threads
@pytest.mark.parametrize("reading", ["{words} {name} | cat", "cat {name} | {words}"])
@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("pairs --device cpu", "ids"),
        ("kmerge", "runs"),
        ("tally", "cells"),
        ("svd --device cpu -k 1 --tolerance 0.1", "counts"),
        ("train --device cpu -k 2 --epochs 1", "counts"),
    ],
)
def test_the_programs_that_take_a_budget_give_the_same_bytes(words, name, reading, threads):
    lay_out(large_text(TOKENS))
    script = reading.format(words=f"{words} {threads}", name=name)
    program = words.split()[0]
    assert settled(program, sh(f"{LIMIT}; {script}").out) == settled(program, sh(script).out)


@any_threads
@pytest.mark.parametrize("program", ["vocab", "encode"])
def test_xz_files_with_the_largest_preset_dictionary_are_read(program, threads):
    text = lay_out(large_text())["text"]
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 0, "dict_size": 64 << 20}]  # that of xz -9
    write("text.xz", lzma.compress(text, filters=filters))
    found = sh(f"{LIMIT}; {program} {threads} {'text.xz ' * 16} | cat").out
    assert settled(program, found) == settled(program, sh(f"{program} {'text ' * 16}").out)


def test_the_default_threads_fit_on_a_machine_with_many_processors():
    lay_out(large_text())
    script = f"vocab {'text.gz ' * 256}"
    env = {
        "LD_PRELOAD": BUILD / "tests/inject.so",
        "INJECT": "processors",
        "INJECT_AT": 256,
        "MALLOC_ARENA_MAX": 8 * 256,  # what glibc would allow there
    }
    assert sh(f"{LIMIT}; {script}", env=env).out == sh(script).out
    assert "listed-processors" in listing()


@pytest.mark.parametrize("flag", ["-v", "-d"])
@pytest.mark.parametrize(
    "words", ["svd --device cpu -k 2 counts", "nearest vectors w1", "evaluate vectors analogies"]
)
def test_a_tight_limit_gives_the_result_or_is_named(words, flag):
    lay_out(large_text(2000))
    first = sh("svd --device cpu -k 2 -o vectors counts; decode --to rows vectors").lines[:4]
    write("analogies", " ".join(first) + "\n")
    words = words.replace("w1", shlex.quote(first[0]))
    wanted = sh(words).out
    for kibibytes in range(100_000, 450_000, 50_000):
        result = sh(f"ulimit {flag} {kibibytes}; {words} -j 2", status=None)
        assert result.out == wanted if result.status == 0 else f"ulimit {flag}" in result.err
    assert result.status == 0


def test_a_large_limit_on_the_stack_is_not_taken_for_each_thread():
    files = lay_out(large_text())
    assert sh(f"{LIMIT} -s 2000000; vocab -j 2 text.gz").out == files["vocab.txt"]
