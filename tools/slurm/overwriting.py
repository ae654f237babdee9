"""Refuses a run that would write over a file that it reads, or write one file twice."""

from __future__ import annotations

import argparse
import contextlib
import os
import stat

from .files import named_files, shell_words
from .messages import Failure

STANDARD_OUTPUT = 1


def inputs_of(options: argparse.Namespace, shards: list[str]) -> list[str]:
    flags = [*options.vocab_args, *options.encode_args, *options.pairs_args]
    named = named_files([*flags, *shell_words(options.filter or "")])
    lists = [name for name in (*options.files_from, options.vocab) if name and name != "-"]
    return [*shards, *lists, *named]


def refuse_overwriting(options: argparse.Namespace, shards: list[str]) -> None:
    own_files = [options.work / "state.json"]
    if not options.vocab and not options.has_labels:
        own_files.append(options.work / "vocab.txt")
    if os.path.realpath(options.output) in map(os.path.realpath, own_files):
        raise Failure(f"{options.output}: the run keeps a file of its own here; give -o another")

    cures = dict.fromkeys(own_files, "copy it elsewhere, or choose another --work")
    cures.update(dict.fromkeys([options.output, STANDARD_OUTPUT], "write to another file"))
    written = {}
    for output, cure in cures.items():
        with contextlib.suppress(OSError):  # a file that does not exist is no input
            status = os.stat(output)
            if stat.S_ISREG(status.st_mode):
                written[status.st_dev, status.st_ino] = cure
    for name in inputs_of(options, shards):
        status = os.stat(name)
        if cure := written.get((status.st_dev, status.st_ino), ""):
            raise Failure(f"{name}: this input is also an output; {cure}")
