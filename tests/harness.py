"""Runs the programs for the tests. Every test starts in an empty folder of its own.

COOC_BUILD   the build folder (default: build/ in the checkout); its bin/ leads the PATH
COOC_DEVICE  where the programs that have --device work: cpu (default) or gpu
"""

import contextlib
import fcntl
import importlib
import os
import pty
import re
import select
import shutil
import signal
import struct
import subprocess
import tempfile
import termios
import time
import tty
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("COOC_BUILD", ROOT / "build")).resolve()
DEVICE = os.environ.get("COOC_DEVICE", "cpu")
TIMEOUT = 120  # seconds: only a hang takes this long

WITH_DEVICE = ("pairs", "svd", "train")
WITH_ICU = ("tokenize", "concord", "collocates", "evaluate", "plaintext")  # built only where it is

# Under a sanitizer or an emulator, memory and descriptors are not the program's alone.
INSTRUMENTED = bool(os.environ.get("COOC_INSTRUMENTED"))
native_only = pytest.mark.skipif(INSTRUMENTED, reason="needs a plain native build")


def as_bytes(text):
    return text.encode(errors="surrogateescape") if isinstance(text, str) else text


def as_text(data):
    return data.decode(errors="surrogateescape")


def write(name, content):
    """Writes a file of text or bytes, and returns its name."""
    Path(name).write_bytes(as_bytes(content))
    return name


@dataclass
class Result:
    status: int
    out: bytes
    err: str

    @property
    def text(self):
        return as_text(self.out)

    @property
    def lines(self):
        return self.text.split("\n")[:-1]


def command(program, *args):
    """The argument list. It names the device under test, unless the caller names one."""
    words = [arg if isinstance(arg, bytes) else str(arg) for arg in (program, *args)]
    if program in WITH_ICU:
        need(BUILD / "bin" / program)
    if program == "cooc" and words[1:2] in (["count"], ["vectors"]) and "--device" not in words:
        words[2:2] = ["--device", DEVICE]
    if program in WITH_DEVICE and "--device" not in words:
        words[1:1] = ["--device", DEVICE]
    return words


@contextlib.contextmanager
def started(program, *args, env=None, **options):
    """A running process, which is killed with its children on the way out."""
    environment = {**os.environ, **{key: str(value) for key, value in (env or {}).items()}}
    with subprocess.Popen(
        command(program, *args), env=environment, start_new_session=True, **options
    ) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def run(program, *args, stdin=b"", status=0, timeout=TIMEOUT, **options):
    """Runs a program on text or bytes, and checks its exit status unless that is None.

    `env` adds to the environment; other options go to Popen."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with started(program, *args, **{**pipes, **options}) as process:
        out, err = process.communicate(as_bytes(stdin), timeout)
    result = Result(process.returncode, out or b"", as_text(err or b""))
    assert status in (None, result.status), f"{process.args}: exit {result.status}\n{result.err}"
    return result


def sh(script, **options):
    """Runs a bash script that stops at the first failure, in a pipeline too."""
    return run("bash", "-euo", "pipefail", "-c", script, **options)


def fails(program, *args, saying=(), status=1, **options):
    """Expects a failure whose message names the program and holds the given words."""
    result = run(program, *args, status=status, **options)
    assert re.search(rf"{Path(program).name}( \w+)?: ", result.err)
    for words in [saying] if isinstance(saying, str) else saying:
        assert words in result.err
    return result


def job(name, *args, **options):
    """The result of one of cooc's jobs, which must also be that of its script."""
    result = run("cooc", name, *args, **options)
    script = write(".script", run("cooc", name, "--dry-run", *args, **options).out)
    assert run("/bin/bash", script, env={"PATH": "/nowhere"}, **options).out == result.out
    return result


def ids(text, *args, vocab=None):
    """Encodes text with the given vocabulary, or its own, which is left in vocab.txt."""
    write("vocab.txt", run("vocab", stdin=text).out if vocab is None else vocab)
    return run("encode", *args, stdin=text).out


def runs(text, *args, vocab=None, encode=()):
    """The runs of a text; `args` go to pairs."""
    return run("pairs", *args, stdin=ids(text, *encode, vocab=vocab)).out


def counts(text, *args, vocab=None, encode=()):
    """The counts of a text; `args` go to pairs."""
    return run("kmerge", stdin=runs(text, *args, vocab=vocab, encode=encode)).out


def cells(stream):
    """Counts or scores as {(word, context): value}, in the stream's order."""
    found = {}
    for line in run("decode", stdin=stream).lines:
        word, context, value = line.split("\t")
        assert (word, context) not in found
        found[word, context] = int(value) if value.isdigit() else float(value)
    return found


def info(stream):
    """What `decode --info` says, as a dict of strings."""
    return dict(line.split("\t") for line in run("decode", "--info", stdin=stream).lines)


def on_terminal(program, *args, stdin=b"", terminal=("stdout",), status=0, **options):
    """Like run(), with the named streams on one terminal. `out` is what the terminal showed.

    If standard input is among them, `stdin` is typed there, and then Ctrl-D."""
    screen, line = pty.openpty()
    fcntl.ioctl(line, termios.TIOCSWINSZ, struct.pack("4H", 24, 100, 0, 0))
    modes = termios.tcgetattr(line)
    modes[tty.OFLAG] &= ~termios.OPOST
    modes[tty.LFLAG] &= ~termios.ECHO
    termios.tcsetattr(line, termios.TCSANOW, modes)
    if "stdin" in terminal:
        os.write(screen, as_bytes(stdin) + b"\x04")
    with unnamed_file(stdin) as source, unnamed_file(b"") as errors:
        streams = {"stdin": source, "stdout": subprocess.DEVNULL, "stderr": errors}
        streams.update(dict.fromkeys(terminal, line))
        with started(program, *args, **streams, **options) as process:
            os.close(line)
            shown = read_screen(screen)
            process.wait(TIMEOUT)
        errors.seek(0)
        result = Result(process.returncode, shown, as_text(errors.read()))
    assert status in (None, result.status), f"{process.args}: exit {result.status}\n{result.err}"
    return result


@contextlib.contextmanager
def unnamed_file(content):
    with tempfile.TemporaryFile() as file:
        file.write(as_bytes(content))
        file.seek(0)
        yield file


def read_screen(screen):
    """Reads a terminal until its last writer has gone, and closes it."""
    shown, deadline = b"", time.monotonic() + TIMEOUT
    with open(screen, "rb", buffering=0) as file:
        while select.select([file], [], [], max(0, deadline - time.monotonic()))[0]:
            try:
                more = file.read(1 << 16)
            except OSError:  # Linux reports the end as EIO
                more = b""
            if not more:
                return shown
            shown += more
    pytest.fail(f"still running, after showing {shown[-200:]!r}")


def missing(what):
    """Skips a test for want of something optional. In CI nothing is optional."""
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing; run `make deps`")
    pytest.skip(f"{what} is missing")


def need(*tools):
    """Goes on only if these commands, or absolute paths, are there."""
    for tool in map(str, tools):
        if not (os.path.exists(tool) if os.path.isabs(tool) else shutil.which(tool)):
            missing(tool)


def need_simd(level):
    """The environment in which programs use just that level of base/simd.h. Skips if they can't."""
    env = {"COOC_SIMD": level}
    if run(BUILD / "tests/simd-level", env=env).lines != [level]:
        pytest.skip(f"this processor lacks {level}")
    return env


def need_module(name):
    """Imports an optional module, inside a test."""
    try:
        return importlib.import_module(name)
    except ImportError:
        return missing(name)


def peak_memory(*words):
    """Runs a program and returns the most bytes it had resident."""
    # A child starts out with its parent's peak, so a small parent stands in between.
    need("/usr/bin/time")
    run("/usr/bin/time", "-f", "%M", "-o", "peak", *words)
    return int(Path("peak").read_text()) * 1024
