"""kmerge writes a lone run to a file as it arrives. That draft must never pass for a result."""

import signal
import subprocess
import time
from pathlib import Path

import pytest

from harness import TIMEOUT, fails, run, sh, started, write
from samples import large_text, lay_out


@pytest.fixture
def files():
    return lay_out(large_text())


def wait_for_draft(process, run_bytes):
    process.stdin.write(run_bytes)
    process.stdin.flush()
    deadline = time.monotonic() + TIMEOUT
    while Path("result").stat().st_size <= len("kept"):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def drafting(output):
    output.write(b"kept")
    output.flush()
    return started(
        "kmerge",
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=subprocess.PIPE,
    )


@pytest.mark.parametrize("more", [None, "counts", "runs"])
def test_the_result_replaces_the_draft(files, more):
    rest = files.get(more, b"")
    with open("result", "wb") as output, drafting(output) as process:
        wait_for_draft(process, files["counts"])
        process.communicate(rest, TIMEOUT)
    assert process.returncode == 0
    assert Path("result").read_bytes() == b"kept" + run("kmerge", stdin=files["counts"] + rest).out


@pytest.mark.parametrize("end", [b"junk", signal.SIGINT, signal.SIGTERM])
def test_a_failure_removes_the_draft_and_nothing_before_it(files, end):
    with open("result", "wb") as output, drafting(output) as process:
        wait_for_draft(process, files["counts"])
        if isinstance(end, bytes):
            process.communicate(end, TIMEOUT)
        else:
            process.send_signal(end)
            assert process.stderr.read() == b""
        assert process.wait(TIMEOUT) == (1 if isinstance(end, bytes) else -end)
    assert Path("result").read_bytes() == b"kept"


def test_the_draft_of_a_killed_kmerge_is_refused(files):
    with open("result", "wb") as output, drafting(output) as process:
        wait_for_draft(process, files["counts"])
    draft = Path("result").read_bytes().removeprefix(b"kept")
    assert draft
    fails("decode", "--check", stdin=draft, saying="cut short")


def test_a_message_outlives_the_draft_in_a_file_that_they_share(files):
    sh("head -c -1 counts | kmerge > result 2>&1", status=1)
    assert Path("result").read_text().startswith("kmerge: standard input: ")


@pytest.mark.parametrize("redirection", [">>", "1<>"])
def test_a_file_with_other_content_is_never_cut(files, redirection):
    old = b"x" * 3 * len(files["counts"])
    write("result", old)
    sh(f"head -c -1 counts | kmerge {redirection} result", status=1)
    assert Path("result").read_bytes() == old
    sh(f"cat runs | kmerge {redirection} result")
    new = files["counts"]
    assert Path("result").read_bytes() == (
        old + new if redirection == ">>" else new + old[len(new) :]
    )
