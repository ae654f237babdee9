"""Which files are counted, and which of them share a task."""

from __future__ import annotations

import argparse
import os
import stat

from .messages import Failure

WANTED_TASKS = 100  # small files are grouped until there are about this many tasks,
MAX_GROUP_BYTES = 1 << 30  # but no further than this,
MAX_GROUP_FILES = 1000  # and a group must fit on a command line


def read_list(name: str) -> list[str]:
    with open(0 if name == "-" else name, encoding="utf-8-sig", errors="surrogateescape") as file:
        text = file.read()
    if "\0" in text:
        raise Failure(
            f"{name}: it holds NUL, which no file name does;"
            " list the shards one a line, in UTF-8 and without -print0"
        )
    return [line for line in text.split("\n") if line]


def list_shards(options: argparse.Namespace) -> list[str]:
    names = list(options.shards)
    for list_name in options.files_from:
        names += read_list(list_name)
    if not names:
        raise Failure(f"{options.files_from[0]}: it names no file; list the shards, one a line")
    shards: dict[str, None] = {}
    for name in names:
        if not stat.S_ISREG(os.stat(name).st_mode) or not os.access(name, os.R_OK):
            raise Failure(f"{name}: not a readable file; name the shards themselves")
        if (path := os.path.realpath(name)) in shards:
            raise Failure(f"{name}: this file is named twice; name it once")
        shards[path] = None
    return list(shards)


def group(shards: list[str], earlier: list[list[str]]) -> list[list[str]]:
    """Groups of shards, a task each. Earlier groups stay, so that their results can be used."""
    sizes = {shard: os.path.getsize(shard) for shard in shards}
    limit = min(sum(sizes.values()) // WANTED_TASKS, MAX_GROUP_BYTES)
    groups = [[shard for shard in old if sizes.pop(shard, None) is not None] for old in earlier]
    room = -1
    for shard, size in sizes.items():
        if size > room or len(groups[-1]) == MAX_GROUP_FILES:
            groups.append([])
            room = limit
        groups[-1].append(shard)
        room -= size
    return [members for members in groups if members]
