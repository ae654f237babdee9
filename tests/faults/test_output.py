"""-o: the file appears whole, or is left as it was."""

import os
import signal
import stat
import subprocess
from pathlib import Path

import pytest

from harness import cells, fails, native_only, need, run, sh, started, write
from samples import PROGRAMS, USES, large_text, lay_out, listing


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_full_disk_is_a_failure(program):
    lay_out()
    fails(*USES[program], "-o", "/dev/full", saying=["/dev/full", "No space"])
    with open("/dev/full", "wb") as full:
        fails(*USES[program], stdout=full, saying=["standard output", "No space"])
        fails(program, "--help", stdout=full)


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_closed_standard_output_is_a_failure(program):
    need(program)
    lay_out()
    assert f"{program}: " in sh(" ".join(USES[program]) + " >&-", status=1).err


@native_only  # ThreadSanitizer writes a file of its own at the start
@pytest.mark.parametrize("program", PROGRAMS)
def test_a_file_size_limit_leaves_the_old_file_and_nothing_else(program):
    need(program)
    lay_out()
    write("result", "old")
    before = listing()
    result = sh(f"ulimit -f 0; {' '.join(USES[program])} -o result", status=1)
    assert f"{program}: result: " in result.err
    assert Path("result").read_text() == "old"
    assert listing() == before


@pytest.mark.parametrize("target", ["no-such-folder/result", "."])
def test_a_wrong_output_fails_before_any_input_is_read(target):
    with started("vocab", "-o", target, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.wait(60) == 1
        assert process.stderr.read().startswith(f"vocab: {target}: ".encode())


def test_the_output_may_be_an_input():
    once = cells(lay_out()["counts"])
    run("kmerge", "-o", "counts", "counts", "runs")
    assert cells(Path("counts").read_bytes()) == {cell: 2 * value for cell, value in once.items()}


@pytest.mark.parametrize("exists", [True, False])
def test_symbolic_links_are_followed(exists):
    os.mkdir("store")
    os.symlink("store/link", "result")
    os.symlink("real", "store/link")
    if exists:
        write("store/real", "old")
    run("vocab", "-o", "result", stdin="red\n")
    assert os.readlink("result") == "store/link"
    assert Path("store/real").read_text() == "red 1\n"
    assert listing("store") == ["link", "real"]


def test_a_loop_of_links_is_a_failure():
    os.symlink("result", "result")
    fails("vocab", "-o", "result", stdin="red\n", saying="result")


def test_an_old_file_keeps_its_mode_and_a_new_one_obeys_the_umask():
    os.chmod(write("old", "old"), 0o664)
    sh("umask 027; echo red | vocab -o old; echo red | vocab -o new")
    assert [stat.S_IMODE(os.stat(name).st_mode) for name in ("old", "new")] == [0o664, 0o640]


def test_a_name_may_be_as_long_as_the_system_allows():
    name = "n" * os.pathconf(".", "PC_NAME_MAX")
    run("vocab", "-o", name, stdin="red\n")
    assert listing() == [name]


def test_a_fifo_is_written_and_not_replaced():
    os.mkfifo("fifo")
    assert sh("cat fifo & echo red | vocab -o fifo; wait").text == "red 1\n"
    assert Path("fifo").is_fifo()


def test_the_names_of_descriptors_are_written():
    assert sh("echo red | vocab -o /dev/stdout").text == "red 1\n"
    assert sh("echo red | vocab -o >(cat)").text == "red 1\n"


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_leaves_the_old_file_and_nothing_else(name):
    counts = lay_out(large_text())["counts"]
    write("result", "old")
    before, number = listing(), getattr(signal, name)
    with started(
        "kmerge", "-o", "result", "-S", "64K", "-T", ".", stdin=subprocess.PIPE
    ) as process:
        process.stdin.write(counts * 30)  # more than a pipe holds, so kmerge is at work
        process.stdin.flush()
        process.send_signal(number)
        assert process.wait(60) == -number
    assert Path("result").read_text() == "old"
    assert listing() == before


@pytest.mark.parametrize(("name", "number"), [("/dev/fd/3", 3), ("/dev/stderr", 2), ("link", 1)])
def test_a_file_that_the_shell_opened_is_not_replaced(name, number):
    os.symlink("/dev/stdout", "link")
    write("log", "before\n")
    sh(f"echo red | vocab -o {name} {number}>> log")
    assert Path("log").read_text() == "before\nred 1\n"
