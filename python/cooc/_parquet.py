"""cooc-parquet: hands the records of Parquet files to plaintext, which makes the text of them."""

from __future__ import annotations

import argparse
import fcntl
import os
import re
import signal
import stat
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from typing import IO, NoReturn

from ._atomic_file import atomic_file
from ._commands import Command
from ._errors import Error
from ._messages import TAGGED_VARIABLE, Message
from ._progress import ProgressLine
from ._running import Process, lines_from

PROGRAM = "cooc-parquet"
IS_TAGGED = os.environ.get(TAGGED_VARIABLE) == "1"
STOP_SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1  # cooc sends the last


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def say(kind: str, text: str, file: str = "") -> None:
    """Writes a message as the other programs do: for people, or tagged for a program."""
    text, file = printable(text), printable(file)
    if IS_TAGGED:
        line = "\t".join([kind, PROGRAM, file, text])
    else:
        forms = {"warning": f"warning: {text}", "usage": f"{text}; see {PROGRAM} --help"}
        line = str(Message(kind, PROGRAM, file, forms.get(kind, text)))
    sys.stderr.write(line + "\n")


class TaggedProgress(ProgressLine):
    """In a job, the stage that holds a lock on standard error shows the progress of all."""

    def __init__(self, quiet: bool) -> None:
        super().__init__(quiet)
        self.is_shown = not quiet

    def show(self, text: str) -> None:
        if self.is_shown:
            with suppress(OSError):
                fcntl.lockf(sys.stderr, fcntl.LOCK_EX | fcntl.LOCK_NB)
                say("progress", text.removeprefix(f"{PROGRAM}: "))
                self.width = len(text)

    def clear(self) -> None:
        if self.width:
            say("progress", "")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        say("usage", message)
        sys.exit(2)


def name(value: str) -> str:
    if not value:
        raise argparse.ArgumentTypeError("give a name")
    return value


def field_tested_by(condition: str) -> str:
    """The name in a comparison of --where, as plaintext finds it, or "" if that would refuse it."""
    operator = re.search("[!<>]?=", condition) or re.search("[<>]", condition)
    if not operator:
        return ""
    field, value = condition[: operator.start()], condition[operator.end() :]
    if operator[0] in ("=", "!="):
        return field.strip(" \t") if field.endswith(" ") and value.startswith(" ") else field
    return field.strip(" \t") if re.fullmatch(r"""[ \t]*[^ \t<=>"'][^<=>]*""", value) else ""


def condition(value: str) -> str:
    if not field_tested_by(value):
        raise argparse.ArgumentTypeError(
            f"'{value}' is not one comparison, such as lang=en or 'year<1900', "
            "with no quotes round its value"
        )
    return value


def parse_arguments() -> argparse.Namespace:
    parser = Parser(
        prog=PROGRAM,
        usage="%(prog)s [OPTION]... FILE...",
        description="Write the text of each record of Parquet files as one line.",
        epilog=f"See man {PROGRAM}, and man 7 cooc for the whole toolkit.",
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help=argparse.SUPPRESS)
    text = "write this field (default text); may be repeated"
    add("-f", "--field", action="append", type=name, metavar="NAME", help=text)
    text = "keep the records that have it; may be repeated; also takes !=, <, <=, > and >="
    add("--where", action="append", default=[], type=condition, metavar="NAME=VALUE", help=text)
    add("--split-lines", action="store_true", help="line breaks within a field end documents")
    text = "end each file's text with a form feed"
    add("--mark-files", action="store_true", help=text)
    add("-o", "--output", metavar="FILE", help="write FILE, whole or not at all")
    add("-T", "--temp-dir", metavar="DIR", help="has no effect: there are no temporary files")
    add("-q", "--quiet", action="store_true", help="show no warnings and no progress")
    add("--version", action="store_true", help="show the version")

    # Flags may follow files, and argparse mishandles a -- among intermixed arguments.
    words = [*sys.argv[1:], "--"]
    end = words.index("--")
    arguments = parser.parse_intermixed_args(words[:end])
    arguments.files += words[end + 1 : -1]
    arguments.field = arguments.field or ["text"]
    if arguments.output == "-":
        arguments.output = None
    if not arguments.files and not arguments.version:
        parser.error("name a Parquet file")
    return arguments


def through_plaintext(
    command: Command, records: Iterable[bytes], output: IO[bytes] | None
) -> list[Message]:
    """Returns plaintext's warnings."""
    with Process(command, output, stdin=subprocess.PIPE) as plaintext:
        plaintext.listener.progress.is_shown = False  # ours says more
        pipe = plaintext.popen.stdin
        assert pipe
        # If the pipe breaks, plaintext's status says why.
        with suppress(BrokenPipeError), pipe:
            pipe.writelines(records)
        try:
            return plaintext.finish()
        except Error:
            if plaintext.status == -signal.SIGPIPE:
                end_by(signal.SIGPIPE)
            raise


def refuse_input_as_output(files: list[str], output: str | None) -> None:
    try:
        written = os.stat(output or 1)
    except OSError:
        return  # a file that does not exist is no input
    for path in files:
        with suppress(OSError):  # reading it will name the cause
            if stat.S_ISREG(written.st_mode) and os.path.samestat(written, os.stat(path)):
                raise Error("this input is also the output; write to another file", path)


def convert(arguments: argparse.Namespace) -> list[Message]:
    """Returns the warnings."""
    refuse_input_as_output(arguments.files, arguments.output)
    try:
        from ._parquet_records import check_file, json_lines
    except ImportError as error:
        raise Error(f"{error}; install pyarrow, as the package's parquet extra does") from error

    flags = {field_tested_by(test): "--where" for test in arguments.where}
    flags.update(dict.fromkeys(arguments.field, "-f"))
    for path in arguments.files:
        check_file(path, flags)

    is_quiet = arguments.quiet or (not arguments.output and sys.stdout.isatty())
    progress = (TaggedProgress if IS_TAGGED else ProgressLine)(is_quiet)

    def records() -> Iterator[bytes]:
        for number, path in enumerate(arguments.files, 1):
            if arguments.mark_files and number > 1:
                yield b"\f\n"  # plaintext passes this on, and marks the last file itself
            for count, record in enumerate(json_lines(path, flags), 1):
                if progress.is_due():
                    place = f"file {number:,} of {len(arguments.files):,}"
                    progress.show(f"{PROGRAM}: reading record {count:,} in {place}")
                yield record

    command = Command(
        "plaintext",
        field=arguments.field,
        where=arguments.where,
        split_lines=arguments.split_lines,
        mark_files=arguments.mark_files,
        quiet=arguments.quiet,
    )
    # The file is ours to finish, since plaintext would take a failure here for the end of input.
    try:
        with atomic_file(arguments.output) if arguments.output else nullcontext() as output:
            return through_plaintext(command, records(), output)
    finally:
        progress.clear()


def own_name(file: str, arguments: argparse.Namespace) -> str:
    """plaintext's messages become ours, and name our files in place of its pipes."""
    first, *others = arguments.files or [""]
    names = {
        "standard input": f"{first} and {len(others)} more" if others else first,
        "standard output": arguments.output or "standard output",
    }
    return names.get(file, file)


class Interrupt(BaseException):
    """Carries a signal's number past the code that removes a partial file."""


def interrupt(number: int, _: object) -> NoReturn:
    raise Interrupt(number)


def end_by(number: int) -> NoReturn:
    signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)
    sys.exit(128 + number)


def main() -> int:
    arguments = parse_arguments()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)
    try:
        if arguments.version:
            print(lines_from(Command("plaintext", version=True))[0].replace("plaintext", PROGRAM))
            return 0
        for warning in convert(arguments):
            say("warning", warning.text, own_name(warning.file, arguments))
    except Error as error:
        say("error", error.text, own_name(error.file, arguments))
        return 1
    except Interrupt as signalled:
        end_by(signalled.args[0])
    return 0


if __name__ == "__main__":
    sys.exit(main())
