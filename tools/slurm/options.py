"""The command line, and the wrong usage that can be found before anything is queued."""

from __future__ import annotations

import argparse
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from . import PROGRAMS, VERSION
from .messages import Failure, say
from .tasks import STEP_KINDS

SUMMARY = "Counts a sharded corpus on a Slurm cluster with a shared file system."
PASSED_ON = "--vocab-args", "--encode-args", "--pairs-args", "--sbatch-args"
OUTPUT_FLAG = re.compile("-[qv]*o|--ou")
LABEL_FLAG = re.compile("--ter|--si")  # with --terms or --size, encode needs no vocabulary
GPU_REQUEST = re.compile(r"-G|--gpus|(--gres=)?(.*,)?gpu:|--gres=gpu$")


def parse_options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "cooc-slurm", description=SUMMARY, usage="%(prog)s --work DIR [OPTION]... FILE..."
    )
    add = parser.add_argument
    add("shards", nargs="*", metavar="FILE", help="text, which may be compressed")
    add("--work", metavar="DIR", required=True, help="a folder that every node sees")
    add("-o", "--output", metavar="FILE", help="the counts (default DIR/counts.cooc)")
    add("-V", "--vocab", metavar="FILE", help="use this vocabulary, and count no words")
    add("--terms", metavar="FILE", help="count these terms, in place of words")
    add(
        "--files-from",
        metavar="FILE",
        action="append",
        default=[],
        help="further inputs, one a line",
    )
    for flag in PASSED_ON:
        about = f"flags for {flag[2:-5]}"
        add(flag, metavar="ARGS", type=shlex.split, action="extend", default=[], help=about)
    add(
        "--step-args",
        metavar="ARGS",
        type=shlex.split,
        action="append",
        default=[],
        help="a step, and flags for its sbatch, as in 'count -p gpu'",
    )
    add("--filter", metavar="COMMAND", help="count what this shell command makes of each shard")
    add("--gpus", action="store_true", help="ask for a GPU for each counting task")
    add("--fan-in", metavar="N", type=int, default=16, help="inputs of one merge (default 16)")
    add("-T", "--temp-dir", dest="temp", metavar="DIR", help="where tasks spill, on their node")
    add("--wait", action="store_true", help="wait for the result, and exit 1 if a step failed")
    add("-q", "--quiet", action="store_true", help="do not list the jobs")
    add("--version", action="version", version=f"%(prog)s (cooc) {VERSION}")

    # argparse would take the value in `--pairs-args --positional` for a flag.
    rest = iter(arguments)
    joined = [
        f"{word}={next(rest, '')}" if word in (*PASSED_ON, "--step-args") else word for word in rest
    ]
    options = parser.parse_args(joined) if "--" in joined else parser.parse_intermixed_args(joined)
    if options.fan_in < 2:
        parser.error("--fan-in needs a number from 2 up")
    if options.filter is not None and not options.filter.strip():
        parser.error("--filter needs a command, such as 'plaintext | tokenize'")
    if options.terms:
        options.encode_args.append(f"--terms={options.terms}")
    options.has_labels = any(map(LABEL_FLAG.match, options.encode_args))
    if options.has_labels and (options.vocab or options.vocab_args):
        parser.error("--terms and --size give all the labels; leave out -V and --vocab-args")
    if options.vocab and options.vocab_args:
        parser.error("-V takes the vocabulary as it is; leave out --vocab-args")
    if any(map(OUTPUT_FLAG.match, options.vocab_args + options.encode_args + options.pairs_args)):
        parser.error("a stage cannot have a -o of its own; leave it out")
    if not options.shards and not options.files_from:
        parser.error("name the files to count; the nodes cannot read standard input")
    given, options.step_args = options.step_args, {kind: [] for kind in STEP_KINDS}
    for words in given:
        if not words or words[0] not in STEP_KINDS:
            parser.error(f"--step-args must start with a step: {', '.join(STEP_KINDS)}")
        options.step_args[words[0]] += words[1:]
    options.work = Path(options.work).absolute()
    if "\\" in str(options.work):
        parser.error("Slurm cannot write logs to a path with a backslash; choose another --work")
    options.output = Path(options.output or options.work / "counts.cooc").absolute()
    return options


def warn_of_idle_gpus(options: argparse.Namespace) -> None:
    if any(map(GPU_REQUEST.match, options.sbatch_args)):
        say(
            "warning: --sbatch-args asks for a GPU in every step, and only counting can use one;"
            " give --gpus, and any kind or partition in --step-args 'count ...'"
        )


def try_flags(options: argparse.Namespace) -> None:
    """Finds mistakes now, by a run on no input, and not after hours in the queue."""
    vocabulary = [] if options.has_labels else ["-V", os.devnull]
    for program, *flags in (
        ["vocab", "--merge", *options.vocab_args],
        ["encode", *vocabulary, *options.encode_args],
        ["pairs", *options.pairs_args],
    ):
        command = [str(PROGRAMS / program), *flags]
        done = subprocess.run(command, input=b"", capture_output=True, check=False)
        if done.returncode == 2:
            say(f"--{program}-args: {done.stderr.decode(errors='replace').strip()}")
            sys.exit(2)
        if done.returncode and program == "encode" and options.has_labels:
            raise Failure(done.stderr.decode(errors="replace").strip().removeprefix("encode: "))
    if options.filter:
        done = subprocess.run(["bash", "-nc", options.filter], capture_output=True, check=False)
        if done.returncode:
            say(f"--filter: {done.stderr.decode(errors='replace').strip()}")
            sys.exit(2)
