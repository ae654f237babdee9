"""The tagged lines that a program writes to standard error under COOC_TAGGED=1; see cooc(7)."""

from __future__ import annotations

import sys
import threading
from typing import IO, NamedTuple

from ._progress import ProgressLine

TAGGED_VARIABLE = "COOC_TAGGED"


class Message(NamedTuple):
    kind: str  # error, usage, warning, note or progress; empty for a line that has no tag
    program: str
    file: str
    text: str

    def __str__(self) -> str:
        return ": ".join(filter(None, self[1:]))


def parsed(line: bytes) -> Message:
    text = line.decode(errors="replace").removesuffix("\n")
    fields = text.split("\t")
    return Message(*fields) if len(fields) == len(Message._fields) else Message("", "", "", text)


class Listener(threading.Thread):
    """Reads a pipe of messages to its end, and closes it. It shows progress and notes as they
    come, and keeps the other messages."""

    def __init__(self, pipe: IO[bytes], quiet: bool) -> None:
        super().__init__(daemon=True)
        self.pipe = pipe
        self.progress = ProgressLine(quiet)
        self.messages: list[Message] = []
        self.has_finished = threading.Event()  # an interrupt makes join() think that it has

    def run(self) -> None:
        try:
            with self.pipe:
                for line in self.pipe:
                    self.take(parsed(line))
            self.progress.clear()
        finally:
            self.has_finished.set()

    def take(self, message: Message) -> None:
        if message.kind == "progress" and message.text:
            self.progress.show(str(message))
            return
        self.progress.clear()
        if message.kind == "note":
            print(message, file=sys.stderr)
        elif message.kind != "progress":
            self.messages.append(message)
