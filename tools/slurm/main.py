"""Plans a run in the work folder, and submits what is missing."""

from __future__ import annotations

import argparse
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

from . import PROGRAMS, scheduler
from .files import await_next_tick, write_whole
from .messages import Failure, say
from .options import parse_options, try_flags, warn_of_idle_gpus
from .overwriting import refuse_overwriting
from .plan import Plan
from .shards import group, list_shards
from .submission import Submission


def read_state(path: Path) -> tuple[list[str], list[list[str]]]:
    """The last run's jobs, and its groups of shards."""
    if not path.exists():
        return [], []
    try:
        state = json.loads(path.read_bytes())
        return state["jobs"], state["groups"]
    except (ValueError, LookupError, TypeError):
        raise Failure(f"{path}: it is damaged; remove it, once its jobs have ended") from None


def warn_of_unseen_terms(counts: Path) -> None:
    """No task can tell, since each sees only its own shards."""
    listed = subprocess.run(
        [PROGRAMS / "decode", "--to", "vocab", counts], stdout=subprocess.PIPE, check=False
    )
    unseen = [line[:-2] for line in listed.stdout.splitlines() if line.endswith(b" 0")]
    if unseen:
        say(
            f"{counts}: warning: {len(unseen)} of its terms had no match, such as"
            f" {os.fsdecode(unseen[0])!r}; spell them as the text has them, or as tokenize --list"
            " terms does"
        )


def run(options: argparse.Namespace) -> None:
    try_flags(options)
    if not options.quiet:
        warn_of_idle_gpus(options)
    shards = list_shards(options)
    refuse_overwriting(options, shards)
    for folder in "parts", "checksums":
        (options.work / folder).mkdir(parents=True, exist_ok=True)
    if options.output.is_dir() or not os.access(options.output.parent, os.W_OK):
        raise Failure(f"{options.output}: cannot be written; give -o a file in a folder of yours")
    state_file = options.work / "state.json"
    earlier_jobs, earlier_groups = read_state(state_file)
    if jobs := scheduler.queued(earlier_jobs):
        cancel = " ".join(scheduler.cancel_command(jobs))
        raise Failure(f"{options.work}: its jobs are still queued; wait, or run: {cancel}")

    groups = group(shards, earlier_groups)
    plan = Plan(options, groups)
    steps = plan.missing()
    if not steps:
        if not options.quiet:
            say(f"{options.output} is up to date")
        return
    await_next_tick(plan.input_times)
    submission = Submission(options, steps)
    write_whole(state_file, json.dumps({"jobs": submission.jobs, "groups": groups}).encode())
    if not options.quiet:
        submission.list_jobs()
    if options.wait:
        scheduler.wait_for(submission.jobs)
        submission.check()
        if options.terms and not options.quiet:
            warn_of_unseen_terms(options.output)
    elif not options.quiet:
        say(f"the logs will be in {submission.folder}")


def main() -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # if ignored, every command would seem to succeed
    try:
        run(parse_options(sys.argv[1:]))
        return
    except Failure as failure:
        say(str(failure))
    except OSError as error:
        say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        say("interrupted; jobs that were all submitted go on")
    sys.exit(1)
