"""Machines that allow no further thread, or have very many processors."""

import pytest

from harness import BUILD, native_only, on_terminal, run, write
from samples import USES, large_text, lay_out, listing, settled

pytestmark = native_only

NO_THREADS = {"LD_PRELOAD": BUILD / "tests/inject.so", "INJECT": "no-threads"}


@pytest.mark.parametrize("program", USES)
def test_one_thread_needs_no_other_for_a_file_or_a_pipe(program):
    files = lay_out(large_text())
    right = settled(program, run(*USES[program]).out)
    name = next(word for word in USES[program][1:] if word in files)
    for words in USES[program], ["-" if word == name else word for word in USES[program]]:
        found = run(*words, "-j", 1, stdin=files[name], env=NO_THREADS).out
        assert settled(program, found) == right
    assert "refused-thread" not in listing()


@pytest.mark.parametrize("program", ["vocab", "encode", "tokenize"])
def test_one_thread_reads_compressed_and_plain_sources_in_order(program):
    lay_out(large_text(150_000))
    sources = "text.gz", write("short", "w1 w2\n"), "-", "text.xz"
    right = run(program, "text", "short", write("piped", "w3 w4\n"), "text").out
    found = run(program, "-j", 1, *sources, stdin="w3 w4\n", env=NO_THREADS).out
    assert settled(program, found) == settled(program, right)


def test_the_progress_line_is_left_out_where_its_thread_cannot_start():
    files = lay_out()
    on_terminal("vocab", "-j", 1, "-o", "result", "text", terminal=["stderr"], env=NO_THREADS)
    assert "refused-thread" in listing()
    assert run("cat", "result").out == files["vocab.txt"]


def test_the_default_is_the_processors_allowed_though_the_machine_has_over_1024():
    lay_out()
    env = {**NO_THREADS, "INJECT": "processors", "INJECT_AT": 1}
    assert "with 1 thread:" in run(*USES["pairs"], "-v", env=env).err
    assert "listed-processors" in listing()
