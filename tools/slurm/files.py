"""Telling whether a file has changed, and writing one that survives a crash."""

from __future__ import annotations

import os
import re
import time
from pathlib import Path

COARSEST_TICK_SECONDS = 2


def identity(path: str) -> tuple[str, int, int]:
    status = os.stat(path)
    return os.path.abspath(path), status.st_size, status.st_mtime_ns


def named_files(flags: list[str]) -> list[str]:
    """As in `-x FILE` or `--exclude=FILE`."""
    values = (re.sub(r"^(--[^=]*=|-[^-])", "", flag) for flag in flags)
    return [value for value in values if os.path.isfile(value)]


def shell_words(command: str) -> list[str]:
    """Near enough to find the files that a command reads. A log of its messages is not one."""
    word = r"[^\s'\"|&;<>()]+"
    return re.findall(word, re.sub(rf"\s2>>?\s*['\"]?{word}", " ", command))


def await_next_tick(times_ns: list[int]) -> None:
    """Where times are whole seconds, as on Lustre, a file that is written twice in one second keeps
    its time. Once that second is over, any further change shows."""
    now = time.time()
    ends = [ns // 10**9 + COARSEST_TICK_SECONDS for ns in times_ns if ns % 10**9 == 0]
    waits = [end - now for end in ends if 0 < end - now <= 2 * COARSEST_TICK_SECONDS]
    time.sleep(max(waits, default=0))


def write_whole(path: Path, content: bytes) -> None:
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    with open(temporary, "wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    temporary.replace(path)
