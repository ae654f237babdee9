"""However a job ends early, there is one message, nothing is left running, and -o is as it was."""

import contextlib
import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

from harness import BUILD, TIMEOUT, native_only, need, on_terminal, run, sh, started, write
from samples import large_text, listing

STAGES = ["plaintext", "tokenize", "encode", "pairs", "kmerge"]
RECORD = json.dumps({"text": "red fox"}) + "\n"


@pytest.fixture(autouse=True)
def earlier_result():
    need(BUILD / "bin/plaintext")
    os.mkdir("temp")
    write("result", "earlier")


def assert_untouched():
    assert Path("result").read_text() == "earlier"
    assert listing("temp") == [] and not [name for name in listing() if name.startswith(".")]


def members(session):
    """The living processes of a session, by name."""
    found = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            name, _, rest = path.read_text().partition("(")[2].rpartition(") ")
            state, _, _, own_session = rest.split()[:4]
            if int(own_session) == session and state != "Z":
                found[name] = int(path.parent.name)
    return found


def wait_until(holds):
    deadline = time.monotonic() + TIMEOUT
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@contextlib.contextmanager
def waiting_job(*flags, **options):
    """A job whose stages all run, and wait for more input."""
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with started("cooc", "count", "-f", "text", "-T", "temp", *flags, **pipes, **options) as job:
        job.stdin.write(RECORD.encode())
        job.stdin.flush()
        wait_until(lambda: members(job.pid).keys() >= set(STAGES))
        yield job


def ending_of(job):
    job.wait(TIMEOUT)
    assert members(job.pid) == {}
    return job.returncode, job.stderr.read().decode().splitlines()


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_that_is_killed_is_named(stage, number):
    with waiting_job("-o", "result") as job:
        os.kill(members(job.pid)[stage], number)
        status, (message,) = ending_of(job)
    assert status == 1 and f"{stage} was ended by signal {number}" in message
    assert_untouched()


@pytest.mark.parametrize("stage", ["plaintext", "tokenize"])
def test_text_that_ends_with_its_writer_does_not_pass_for_the_whole(stage):
    with open("counts", "wb") as counts, waiting_job(stdout=counts) as job:
        job.send_signal(signal.SIGSTOP)  # so that the later stages have time to finish
        os.kill(members(job.pid)[stage], signal.SIGKILL)
        time.sleep(0.2)
        assert "kmerge" in members(job.pid)
        job.send_signal(signal.SIGCONT)
        assert ending_of(job)[0] == 1
    assert Path("counts").read_bytes() == b""


@pytest.mark.parametrize("send", [os.kill, os.killpg], ids=["cooc", "all"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupt_ends_every_stage(number, send):
    with waiting_job("-o", "result") as job:
        send(job.pid, number)
        assert ending_of(job) == (-number, ["cooc: interrupted; the job is stopped"])
    assert_untouched()


def test_the_stages_do_not_outlive_a_job_that_is_killed():
    with waiting_job("-o", "result") as job:
        job.kill()
        wait_until(lambda: not members(job.pid))
    assert_untouched()


def test_ignored_signals_neither_end_a_job_nor_hide_a_failure():
    def ignore():
        for number in signal.SIGHUP, signal.SIGCHLD, signal.SIGUSR1:
            signal.signal(number, signal.SIG_IGN)

    with waiting_job("-o", "result", preexec_fn=ignore) as job:
        os.killpg(job.pid, signal.SIGHUP)
        job.stdin.write(b"{broken\n")
        job.stdin.close()
        status, (message,) = ending_of(job)
    assert status == 1 and message.startswith("plaintext: standard input: line 2")
    assert_untouched()


@pytest.mark.parametrize(
    ("flags", "culprit"), [([], "kmerge: result: "), (["-S", "256K"], ": temp: ")]
)
def test_a_full_disk_is_named(flags, culprit):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    write("text", large_text())
    args = "count", "text", "-o", "result", "-T", "temp", *flags
    (message,) = run("cooc", *args, preexec_fn=limit, status=1).err.splitlines()
    assert culprit in message and "ulimit -f" in message
    assert_untouched()


def test_a_closed_pipe_ends_the_job_quietly():
    write("text", large_text() * 20)
    result = sh("cooc text text | head -c 3", status=128 + signal.SIGPIPE)
    assert (result.text, result.err) == ("red", "")


@native_only
def test_too_few_descriptors_are_named():
    write("text", "a b\n")
    outcomes = set()
    for limit in range(5, 16):
        result = sh(f"ulimit -n {limit}; exec cooc count --device cpu text -o new", status=None)
        assert result.status == 0 or "ulimit -n" in result.err
        outcomes.add(result.status)
    assert outcomes == {0, 1}


def test_a_terminal_shows_one_line_of_progress_for_the_whole_job():
    slowly = "for _ in {1..30}; do yes 'red fox' | head -c 600000; sleep 0.1; done"
    script = f"({slowly}) | cooc count --device cpu -o result"
    shown = on_terminal("bash", "-c", script, terminal=("stderr",)).text
    assert " bytes" in shown and "\n" not in shown and shown.endswith("\r\x1b[K")
