"""Collects what the programs of a pipeline write to standard error, and shows their progress."""

from __future__ import annotations

import contextlib
import os
import re
import sys
import threading
import tty

from ._progress import ProgressLine

ERASE = b"\x1b[K"  # ends a progress line, as a newline ends a message
PIECE = re.compile(rb"\r?(.*?)(\n|%s)" % re.escape(ERASE))


def is_warning(line: str) -> bool:
    return ": warning: " in line


class Messages:
    """The programs get `descriptor` as their standard error. Where progress is wanted it is a
    pseudo-terminal, since they draw it on nothing else."""

    def __init__(self, quiet: bool, verbose: bool) -> None:
        self.lines: list[str] = []
        self.verbose = verbose
        self.progress = ProgressLine(quiet)
        if self.progress.is_shown:
            source, self.descriptor = os.openpty()
            tty.setraw(self.descriptor)
        else:
            source, self.descriptor = os.pipe()
        self.reader = threading.Thread(target=self.read, args=[source], daemon=True)
        self.reader.start()

    def read(self, source: int) -> None:
        rest = b""
        # A terminal reports its end as an error.
        with open(source, "rb", buffering=0) as file, contextlib.suppress(OSError):
            while more := file.read(1 << 16):
                rest += more
                while piece := PIECE.match(rest):
                    self.take(piece[1].decode(errors="replace"), is_progress=piece[2] == ERASE)
                    rest = rest[piece.end() :]

    def take(self, line: str, is_progress: bool) -> None:
        if is_progress and line:
            self.progress.show(line)
            return
        self.progress.clear()
        if line:
            self.lines.append(line)
            if self.verbose and not is_warning(line):
                print(line, file=sys.stderr)

    def finish(self) -> None:
        """Call it once the programs have ended."""
        os.close(self.descriptor)
        self.reader.join()
        self.progress.clear()
