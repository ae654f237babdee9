"""Runs a program, and turns its messages into exceptions and warnings."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
from collections.abc import Iterator
from typing import IO, cast

from ._commands import Command
from ._errors import Error, errors_named, warn
from ._files import OpenFile, Path, TemporaryFile
from ._messages import TAGGED_VARIABLE, Listener, Message
from ._text import decoded

STOPPING_SECONDS = 10  # after which a program that has not ended is killed

# A process that ignores or handles SIGCHLD may never learn how its children ended. A program is
# then started by this parent, which passes its arguments on as they are and reports its status.
REPORTING_PARENT = [b"/bin/sh", b"-c", rb'"$@"; printf "status\t\t\t%s\n" $? >&2', b"sh"]
SHELLS_SIGNAL_OFFSET = 128


class Process:
    """A running command. Leaving its `with` block ends the program, if that is still running."""

    def __init__(
        self,
        command: Command,
        stdout: int | IO[bytes] | None,
        stdin: int = subprocess.DEVNULL,
        output_name: str = "standard output",
    ) -> None:
        self.command, self.output_name = command, output_name
        self.status: int | None = None  # once it has ended, and as Popen gives it
        self.has_parent = signal.getsignal(signal.SIGCHLD) != signal.SIG_DFL
        program = os.fsdecode(command.arguments[0])
        with errors_named(program, "run", "install cooc with pip, or set COOC_BIN"):
            self.popen = subprocess.Popen(
                REPORTING_PARENT * self.has_parent + command.arguments,
                stdin=stdin,
                stdout=stdout,
                stderr=subprocess.PIPE,
                pass_fds=[file.descriptor for file in command.files],
                env={**os.environ, TAGGED_VARIABLE: "1"},
                start_new_session=self.has_parent,
            )
        self.listener = Listener(cast(IO[bytes], self.popen.stderr), command.is_quiet)

    def __enter__(self) -> Process:
        self.listener.start()
        return self

    def __exit__(self, *_: object) -> None:
        """SIGTERM lets a job end its stages first."""
        send = os.killpg if self.has_parent else os.kill
        for number in signal.SIGTERM, signal.SIGKILL:
            if not self.listener.has_finished.is_set():
                with contextlib.suppress(ProcessLookupError):
                    send(self.popen.pid, number)
                self.listener.has_finished.wait(STOPPING_SECONDS)
        self.popen.wait()
        if self.popen.stdout:
            self.popen.stdout.close()

    def messages(self, *kinds: str) -> list[Message]:
        def own_name(file: str) -> str:
            return self.output_name if file == "standard output" else self.command.with_names(file)

        return [
            Message(kind, program, own_name(file), self.command.with_names(text))
            for kind, program, file, text in self.listener.messages
            if kind in kinds
        ]

    def exit_status(self) -> int | None:
        """None if it was lost, for which Popen would give 0."""
        if self.has_parent:
            for report in self.messages("status"):
                status = int(report.text)
                return SHELLS_SIGNAL_OFFSET - status if status > SHELLS_SIGNAL_OFFSET else status
            return None
        try:
            os.waitid(os.P_PID, self.popen.pid, os.WEXITED | os.WNOWAIT)
        except ChildProcessError:
            return None
        return self.popen.wait()

    def cause_of_failure(self) -> str:
        """For a program that gave no message of its own."""
        if self.status is None:
            return "it may have failed, but its exit status was lost; set SIGCHLD to SIG_DFL"
        if self.status > 0:
            return "\n".join([f"ended with status {self.status}", *map(str, self.messages(""))])
        if self.status == -signal.SIGKILL:
            return "ended by SIGKILL; if memory ran out, lower memory= or threads="
        return f"ended by signal {-self.status} ({signal.strsignal(-self.status)})"

    def finish(self) -> list[Message]:
        """Waits for the program to succeed, and returns its warnings."""
        self.listener.has_finished.wait()
        self.status = self.exit_status()
        for error in self.messages("error", "usage"):
            raise Error(error.text, error.file, error.program)
        if self.status != 0:
            raise Error(f"{self.command.name}: {self.cause_of_failure()}")
        return self.messages("warning")


@contextlib.contextmanager
def output_of(command: Command) -> Iterator[IO[bytes]]:
    """A pipe, to be read to its end. Leaving the block reports on the program."""
    with Process(command, subprocess.PIPE) as process:
        yield cast(IO[bytes], process.popen.stdout)
        warnings = process.finish()
    for warning in warnings:
        warn(str(warning))


def file_from(name: str, command: Command, temp_dir: Path | None = None) -> OpenFile:
    """What a command writes, in a temporary file that messages call `name`."""
    file = TemporaryFile(name, temp_dir)
    place = f"{name}, in {os.fspath(file.folder)}"
    with file.closed_on_failure(), Process(command, file.descriptor, output_name=place) as process:
        for warning in process.finish():
            warn(str(warning))
    return file


def lines_from(command: Command) -> list[str]:
    with output_of(command) as output:
        text = decoded(output.read())
    return text.split("\n")[:-1]  # splitlines() would also split within words


def table_from(command: Command) -> list[list[str]]:
    return [line.split("\t") for line in lines_from(command)]
