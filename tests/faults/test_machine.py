"""Scarce memory, descriptors and disk, other processes, and stages that die."""

import contextlib
import fcntl
import os
import subprocess
from pathlib import Path

import pytest

from harness import BUILD, fails, info, native_only, peak_memory, run, sh, started, write
from samples import LEAST_MEMORY, USES, large_text, lay_out, listing, settled

SPILLERS = ["vocab", "kmerge"]
MIB = 1 << 20


def spilling_command(program):
    """It needs its temporary folder. It reads a pipe: a file can be read in place."""
    return f"cat {USES[program][-1]} | {program} -S {LEAST_MEMORY[program]} -T ."


@pytest.mark.parametrize(
    ("script", "flag"),
    [
        ("cat counts | decode --to npz", "-T"),
        (f"decode --to glove counts | '{BUILD}/glove/shuffle' -array-size 1", "-temp-file"),
    ],
)
def test_the_cure_for_a_temporary_folder_is_a_flag_that_the_program_has(script, flag):
    lay_out(large_text())
    error = sh(script, env={"TMPDIR": "/dev/full"}, status=1).err
    assert f"choose a folder with room, with {flag}\n" in error
    sh(f"{script} {flag} .", env={"TMPDIR": "/dev/full"})


@pytest.mark.parametrize("program", SPILLERS)
def test_a_temporary_file_that_cannot_grow_is_a_failure(program):
    lay_out(large_text(150_000))
    write("result", "old")
    before = listing()
    script = f"ulimit -f 8; {spilling_command(program)}"
    assert "temporary file" in sh(script, status=1).err
    # Given a file, kmerge writes its first run there, so that may be the one to fail.
    assert "File too large" in sh(f"{script} -o result", status=1).err
    assert Path("result").read_text() == "old"
    assert listing() == before


def test_the_temporary_folder_comes_from_the_flag_or_else_from_tmpdir():
    text = large_text(150_000)
    fails("vocab", "-S", "256K", stdin=text, env={"TMPDIR": "absent"}, saying=["absent", "-T"])
    run("vocab", "-S", "256K", "-T", ".", stdin=text, env={"TMPDIR": "absent"})


@pytest.mark.parametrize("program", SPILLERS)
def test_spills_need_few_descriptors(program):
    lay_out(large_text(150_000))
    found = sh(f"ulimit -n 16; {spilling_command(program)}").out
    assert settled(program, found) == settled(program, run(*USES[program]).out)


def test_hundreds_of_runs_need_few_descriptors():
    files = lay_out(large_text())
    script = "COOC_SEGMENT=100 pairs --device cpu -w 2 ids | tee many | kmerge -S 64K -T ."
    assert sh(f"ulimit -n 16; {script}").out == files["counts"]
    assert int(info(Path("many").read_bytes())["runs"]) >= 300


@pytest.mark.parametrize("program", ["vocab", "encode", "pairs", "kmerge", "tally"])
def test_a_thousand_operands_need_few_descriptors(program):
    *words, name = USES[program]
    content = lay_out()[name]
    for number in range(1000):
        write(f"part{number}", content)
    found = sh(f"ulimit -n 16; {' '.join(words)} -j 16 part*").out
    assert settled(program, found) == settled(program, run(*words, stdin=content * 1000).out)


@native_only
@pytest.mark.parametrize("program", LEAST_MEMORY)
def test_a_vast_budget_is_not_taken(program):
    lay_out()
    assert peak_memory(*USES[program], "-S", "4T", "-o", "result") < 64 * MIB
    found = Path("result").read_bytes()
    assert settled(program, found) == settled(program, run(*USES[program]).out)


@native_only
def test_a_small_budget_holds_on_a_large_input():
    # Six million tokens of 60,000 words, which at this window make over 100 MB of runs.
    sh("""awk 'BEGIN { srand(1); for (i = 0; i < 6e6; i++) printf "%x ", rand() * 6e4 }' > text""")
    small = ["-S", "16M", "-T", ".", "-j", 16]
    promise = (16 + 64 + 2) * MIB  # the last is for the word list
    assert peak_memory("vocab", *small, "-o", "vocab.txt", "text") < promise
    run("encode", "-o", "ids", "text")
    assert peak_memory("pairs", "--device", "cpu", *small, "-o", "runs", "ids") < promise
    assert os.path.getsize("runs") > promise
    assert peak_memory("kmerge", *small, "-o", "counts", "runs") < promise
    sh("vocab text | cmp - vocab.txt; pairs --device cpu ids | kmerge | cmp - counts")
    sh("rm ids runs counts text")


def test_two_pipelines_share_a_folder():
    lay_out(large_text())
    os.mkdir("temp")
    pipeline = "encode text | pairs -S 64K -w {0} | kmerge -S 64K -T temp -o {1}{0}"
    sh(f"{pipeline.format(1, 'both')} & {pipeline.format(3, 'both')}; wait $!")
    for window in (1, 3):
        sh(f"encode text | pairs -w {window} | kmerge | cmp - both{window}")
    assert listing("temp") == []


@pytest.mark.parametrize(
    ("stage", "source", "rest"),
    [
        ("encode", "text", "pairs | kmerge"),
        ("pairs --device cpu -S 1M", "ids", "kmerge"),
        ("pairs --device cpu -S 1M", "ids", "kmerge | pmi | decode"),
    ],
)
def test_a_killed_stage_fails_the_last_one_even_without_pipefail(stage, source, rest):
    content = lay_out(large_text())[source]
    with (
        open("partial", "wb") as partial,
        started(*stage.split(), stdin=subprocess.PIPE, stdout=partial) as process,
    ):
        while os.path.getsize("partial") < MIB:
            process.stdin.write(content)
        process.stdin.flush()
        process.kill()
    result = run("sh", "-c", f"cat partial | {rest}", status=1)
    assert result.out == b""
    assert "cut short" in result.err


def test_a_wrong_temporary_folder_is_refused_before_it_is_needed():
    fails("vocab", "-T", "absent", stdin="red\n", saying=["absent: ", "-T"])


@native_only
def test_inherited_descriptors_leave_room_to_spill():
    counts = lay_out(large_text(150_000))["counts"]
    script = f"exec 12<text 13<text 14<text 15<text; ulimit -n 16; kmerge -S 64K {'counts ' * 12}"
    assert sh(script).out == run("kmerge", stdin=counts * 12).out


@native_only
def test_many_pipelines_take_at_most_half_of_a_users_pipe_memory():
    """Linux allows a user 64 MiB of pipes, and then gives only tiny ones."""
    write("vocab.txt", "a 1\n")
    with contextlib.ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        writers = [stack.enter_context(started("encode", "-j", 1, **pipes)) for _ in range(70)]
        for writer in writers:
            writer.stdin.write(b"a " * 4096)
            writer.stdin.flush()
            assert writer.stdout.read(1)
        sizes = [fcntl.fcntl(writer.stdout, fcntl.F_GETPIPE_SZ) for writer in writers]
    assert 0 < sizes.count(2**20) <= 32
