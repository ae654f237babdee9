"""A task: its script, and whether its output can be trusted."""

from __future__ import annotations

import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import PROGRAMS

STEP_KINDS = {
    "words": ["words"],
    "vocabulary": ["word-merge", "vocabulary", "copy"],
    "count": ["count"],
    "merge": ["merge", "result"],
}


def quoted(*items: object) -> str:
    return shlex.join(map(str, items))


@dataclass(eq=False)
class Task:
    part: Path  # its name, and its output unless it has a `target`, which is a file of the user's
    command: str = ""
    sources: Sequence[Task] = ()
    shards: Sequence[str] = ()
    target: Path | None = None

    @property
    def output(self) -> Path:
        return self.target or self.part

    @property
    def checksum_file(self) -> Path:
        return self.part.parents[1] / "checksums" / self.part.name

    def script(self) -> str:
        """The task must not succeed while its output is only in the memory of a node."""
        output = quoted(self.output)
        return f"{self.command}\nsync {output}\ncksum < {output} > {quoted(self.checksum_file)}\n"

    def is_done(self) -> bool:
        """Reads the whole output."""
        if not self.output.is_file():
            return False
        with open(self.output, "rb") as output:
            if self.checksum_file.exists():
                return (
                    subprocess.check_output("cksum", stdin=output)
                    == self.checksum_file.read_bytes()
                )
            if self.target:
                return False
            # Counts have checksums within them. A list of words has none, and so is made again.
            check = [str(PROGRAMS / "kmerge"), "-j", "1"]
            nowhere = subprocess.DEVNULL
            return subprocess.call(check, stdin=output, stdout=nowhere, stderr=nowhere) == 0


@dataclass
class Step:
    name: str
    tasks: list[Task]

    @property
    def kind(self) -> str:
        """The name by which --step-args knows it."""
        name = self.name.rstrip("0123456789")  # the level of a merge
        return next(kind for kind, names in STEP_KINDS.items() if name in names)
