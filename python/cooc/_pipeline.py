"""Runs the programs, with no shell, and turns their messages into exceptions and warnings."""

from __future__ import annotations

import contextlib
import os
import re
import signal
import subprocess
from collections.abc import Iterator, Sequence
from typing import IO, cast

from cooc_programs import path_of

from ._errors import Error, warn
from ._files import OpenFile, Path, TemporaryFile, errors_named
from ._messages import Messages, is_warning
from ._text import decoded, encoded


class Command:
    """A program, its operands and its long flags. A flag that is None or False is left out, and
    one that is a list is repeated. No value or operand can be taken for a flag."""

    def __init__(self, program: str, *operands: object, **flags: object) -> None:
        self.program = program
        self.flags = flags
        self.files: list[OpenFile] = []
        self.arguments = [os.fsencode(path_of(program))]
        for keyword, given in flags.items():
            flag = b"--" + keyword.replace("_", "-").encode()
            for value in given if isinstance(given, list) else [given]:
                if value is True:
                    self.arguments.append(flag)
                elif value is not None and value is not False:
                    self.arguments.append(flag + b"=" + self.argument(value))
        self.arguments += [b"--", *map(self.argument, operands)]

    def argument(self, value: object) -> bytes:
        if isinstance(value, OpenFile):
            value.check_unchanged()
            self.files.append(value)
            return value.path.encode()
        argument = os.fsencode(value) if isinstance(value, os.PathLike) else encoded(str(value))
        if b"\0" in argument:
            raise Error(f"{self.program}: {value!r} holds NUL, as no word or name can; remove it")
        return argument

    def start(
        self, stdin: int | IO[bytes], stdout: int | IO[bytes] | None, stderr: int
    ) -> subprocess.Popen[bytes]:
        inherited = [file.descriptor for file in self.files]
        with errors_named(path_of(self.program), "run", "install cooc with pip, or set COOC_BIN"):
            return subprocess.Popen(
                self.arguments, stdin=stdin, stdout=stdout, stderr=stderr, pass_fds=inherited
            )


def with_names(message: str, commands: Sequence[Command]) -> str:
    names = {file.path: file.name for command in commands for file in command.files}
    return re.sub(r"/dev/fd/\d+", lambda path: names.get(path[0], path[0]), message)


def cause_of_failure(program: str, status: int, lines: list[str]) -> str:
    if status < 0:
        cure = "; if memory ran out, lower memory= or threads=" if -status == signal.SIGKILL else ""
        return f"{program}: ended by {signal.Signals(-status).name}{cure}"
    own = [line for line in lines if line.startswith(f"{program}: ")]
    return own[-1] if own else "\n".join([f"{program}: ended with status {status}", *lines])


def report(commands: Sequence[Command], statuses: list[int], lines: list[str]) -> None:
    """A failure makes the later stages fail, and ends the earlier ones by SIGPIPE."""
    lines = [with_names(line, commands) for line in lines]
    failed = [(command.program, status) for command, status in zip(commands, statuses) if status]
    if failed:
        program, status = min(failed, key=lambda failure: failure[1] == -signal.SIGPIPE)
        raise Error(cause_of_failure(program, status, lines))
    for line in filter(is_warning, lines):
        warn(line.replace(": warning: ", ": ", 1))


@contextlib.contextmanager
def running(*commands: Command, stdout: int) -> Iterator[IO[bytes]]:
    """Runs a pipeline, and gives its output if `stdout` is PIPE. Leaving the block waits for the
    programs and reports on them; an exception ends them."""
    flags = commands[0].flags
    messages = Messages(quiet=bool(flags.get("quiet")), verbose=bool(flags.get("verbose")))
    processes: list[subprocess.Popen[bytes]] = []
    try:
        source = None
        for command in commands:
            target = stdout if command is commands[-1] else subprocess.PIPE
            process = command.start(source or subprocess.DEVNULL, target, messages.descriptor)
            processes.append(process)
            if source:
                source.close()
            source = process.stdout
        yield cast(IO[bytes], source)
        statuses = [process.wait() for process in processes]
    finally:
        for process in processes:
            process.kill()
        for process in processes:
            process.wait()
            if process.stdout:
                process.stdout.close()
        messages.finish()
    report(commands, statuses, messages.lines)


def file_from(name: str, *commands: Command, temp_dir: Path | None = None) -> OpenFile:
    """What a pipeline writes, in a temporary file that messages call `name`."""
    file = TemporaryFile(name, temp_dir)
    try:
        with running(*commands, stdout=file.descriptor):
            pass
    except BaseException as error:
        file.close()  # or a notebook, which keeps the traceback, would keep the disk space too
        if isinstance(error, Error) and ": standard output: " in str(error):
            place = f": {name}, in {os.fspath(file.folder)}: "
            raise Error(str(error).replace(": standard output: ", place, 1)) from None
        raise
    return file


def lines_from(command: Command) -> list[str]:
    with running(command, stdout=subprocess.PIPE) as output:
        text = decoded(output.read())
    return text.split("\n")[:-1]  # splitlines() would also split within words


def table_from(command: Command) -> list[list[str]]:
    return [line.split("\t") for line in lines_from(command)]
